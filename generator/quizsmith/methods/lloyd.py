"""Lloyd's algorithm for k-means, on arrays. Rows and clusters count from 0 here.

It stops at the first round in which no row moves. A tie goes to the lowest-numbered centre, as in
R; `follow_ties` finds out whether that mattered.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from quizsmith.working.arrays import Array
from quizsmith.working.numbers import Degenerate

Indexes = NDArray[np.intp]

MOST_ROUNDS = 2000
_NOISE = 1e-12
_MOST_WAYS = 256
_TIE_EFFORT = 50_000_000
"""How many distances may be worked out in following ties."""
_MOST_TIE_ROUNDS = 5000


class Emptied(Degenerate):
    """A cluster has no members, and so no mean."""


@dataclass(frozen=True)
class Assignment:
    clusters: Indexes
    squares: Array
    """Each row's squared distance to its centre."""
    nearest: NDArray[np.bool_]
    """For each centre and row, whether no other centre is nearer."""

    @property
    def tied(self) -> Indexes:
        return np.flatnonzero(self.nearest.sum(axis=0) > 1)


@dataclass(frozen=True)
class Round:
    centres: Array
    """As they stood when the rows were assigned."""
    moved: int
    within: float
    has_ties: bool


@dataclass(frozen=True)
class Fit:
    rounds: list[Round]
    last: Assignment


def assign(points: Array, centres: Array) -> Assignment:
    # Differences come first: expanding the square would lose the digits of distant data.
    squares = np.zeros((len(centres), len(points)))
    for column, coordinates in zip(points.T, centres.T, strict=True):
        squares += (column - coordinates[:, None]) ** 2
    least = squares.min(axis=0)
    reach = np.sqrt(least)
    nearest = squares <= (reach + _NOISE * (reach + np.abs(points).max(axis=1))) ** 2
    return Assignment(nearest.argmax(axis=0), least, nearest)


def means(points: Array, clusters: Indexes, k: int) -> Array:
    sizes = np.bincount(clusters, minlength=k)
    if not sizes.all():
        raise Emptied(f"cluster {sizes.argmin() + 1} loses all its rows")
    totals = [np.bincount(clusters, column, k) for column in points.T]
    return np.asarray(np.transpose(totals) / sizes[:, None])


def fit(points: Array, start: Sequence[int]) -> Fit:
    """Cluster j grows from row `start[j]`."""
    centres, before = points[list(start)], np.full(len(points), -1)
    rounds: list[Round] = []
    for number in range(1, MOST_ROUNDS + 1):
        now = assign(points, centres)
        moved = int((now.clusters != before).sum())
        rounds.append(Round(centres, moved, float(now.squares.sum()), bool(now.tied.size)))
        if not moved:
            return Fit(rounds, now)
        try:
            centres, before = means(points, now.clusters, len(start)), now.clusters
        except Emptied as fault:
            raise Emptied(
                f"{fault} in round {number}, so it has no mean. Start from other rows"
            ) from None
    raise Degenerate(f"rows still move after {MOST_ROUNDS:,} rounds. Start from other rows")


def best_start(
    points: Array, k: int, rng: np.random.Generator, tries: int
) -> tuple[list[int], Fit]:
    """Of several k-means++ starts, the one that ends with the least sum of squares."""
    found = []
    for _ in range(tries):
        start = _spread_rows(points, k, rng)
        try:
            found.append((start, fit(points, start)))
        except Emptied:
            continue
    if not found:
        raise Degenerate(f"every start tried leaves one of {k} clusters empty. Ask for fewer")
    return min(found, key=lambda pair: pair[1].rounds[-1].within)


def follow_ties(points: Array, result: Fit) -> tuple[int | None, bool]:
    """The round, if any, whose ties can change the clusters; and whether every way was tried."""
    k = len(result.rounds[0].centres)
    effort = min(_MOST_TIE_ROUNDS, _TIE_EFFORT // (len(points) * k)) + 3 * len(result.rounds)
    seen = {hash(result.last.clusters.tobytes())}
    is_complete = True
    # Later ties go first: they are the quickest to follow to the end.
    for index in reversed([i for i, each in enumerate(result.rounds) if each.has_ties]):
        ways, is_all = _ways(points, assign(points, result.rounds[index].centres))
        stack = [ways]
        is_complete &= is_all
        while stack and effort:
            clusters = next(stack[-1], None)
            if clusters is None:
                stack.pop()
            elif (key := hash(clusters.tobytes())) not in seen:
                seen.add(key)
                effort -= 1
                try:
                    after = assign(points, means(points, clusters, k))
                except Emptied:
                    return index, True
                if after.nearest[clusters, np.arange(len(points))].all():
                    return index, True
                ways, is_all = _ways(points, after)
                stack.append(ways)
                is_complete &= is_all
        is_complete &= not stack
    return None, is_complete


def _ways(points: Array, now: Assignment) -> tuple[Iterator[Indexes], bool]:
    """Ways to break the ties, equal rows alike; and whether they are all, or just the extremes."""
    tied, usual = now.tied, now.clusters.astype(np.int16)
    _, firsts, groups = np.unique(points[tied], axis=0, return_index=True, return_inverse=True)
    options = [np.flatnonzero(now.nearest[:, row]) for row in tied[firsts]]
    is_all = math.prod(map(len, options[:_MOST_WAYS])) <= _MOST_WAYS
    extremes = [tuple(centres[end] for centres in options) for end in (0, -1)]

    def broken(picks: Sequence[int]) -> Indexes:
        clusters = usual.astype(np.intp)
        clusters[tied] = np.array(picks, dtype=np.intp)[groups.ravel()]
        return clusters

    return map(broken, product(*options) if is_all else extremes), is_all


def _spread_rows(points: Array, k: int, rng: np.random.Generator) -> list[int]:
    """Each row is drawn with odds of its squared distance from those already drawn."""
    rows = [int(rng.integers(len(points)))]
    odds = np.full(len(points), np.inf)
    while len(rows) < k:
        odds = np.minimum(odds, ((points - points[rows[-1]]) ** 2).sum(axis=1))
        if not odds.any():
            raise Degenerate(f"{k} clusters need {k} different rows, and there are {len(rows)}")
        rows.append(int(rng.choice(len(points), p=odds / odds.sum())))
    return rows
