"""k-means on a user's table: `lloyd` finds the clusters, and `kmeans` writes its rounds out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, compress

import numpy as np

from quizsmith.methods import kmeans, lloyd
from quizsmith.methods.distance import Point, near_origin
from quizsmith.methods.solving.entry import Results
from quizsmith.runtime.errors import setting
from quizsmith.working.arrays import Array
from quizsmith.working.numbers import Degenerate, Number
from quizsmith.working.sheet import LONGEST_COLUMN, Tie, Working
from quizsmith.working.text import listed

_FIRST_ROUNDS = 3
_ROWS_SHOWN = 6
_MOST_CENTRES_SHOWN = 8
_MOST_SUMMED = 12
_TRIES = 10
_SAMPLE = 2000
_WIDEST = 1e140


@dataclass(frozen=True)
class Data:
    labels: Sequence[str]
    variables: Sequence[str]
    rows: Sequence[Point]
    numbers: Sequence[int] = ()
    """The user's numbers for the rows, if they are not 1, 2, 3…"""


def choose_start(work: Working, rows: Sequence[Point], k: int) -> list[int]:
    """Good rows to start from, the same on every run."""
    points, _ = _checked(rows)
    rng = np.random.default_rng(0)
    sample = np.sort(rng.permutation(len(points))[:_SAMPLE])
    if len(np.unique(points[sample], axis=0)) < k:
        sample = np.arange(len(points))
    start, _ = lloyd.best_start(points[sample], k, rng, _TRIES)
    where = f", tried on {len(sample):,} of the rows" * (len(sample) < len(points))
    work.say(f"The start is the best of {_TRIES} by k-means++{where}. Others may end differently.")
    return sorted(sample[start].tolist())


def cluster(work: Working, data: Data, start: Sequence[int], *, break_ties: bool) -> Results:
    """Cluster j grows from row `start[j - 1]`, counted from 0."""
    points, origin = _checked(data.rows)
    numbers = data.numbers or range(1, len(points) + 1)
    for first, second in combinations(start, 2):
        if (points[first] == points[second]).all():
            raise Degenerate(
                f"the starting rows {numbers[first]} and {numbers[second]} have the same values, "
                "so their centres cannot be told apart. Start from rows that differ"
            )
    result = lloyd.fit(points, start)
    note = _on_ties(data, points, result, break_ties)
    centres = [data.rows[row] for row in start]
    caption = f"Start from row{'s' * (len(start) > 1)} {listed(str(numbers[row]) for row in start)}"
    kmeans.show_centres(work, data.variables, centres, caption)
    squares = _show_rounds(work, data, points, origin, result, centres)
    if note:
        work.say(note)
    _show_within(work, result, squares)
    last, clusters = result.rounds[-1], result.last.clusters + 1
    return {"clusters": clusters, "centers": last.centres + origin, "within_ss": last.within}


def _checked(rows: Sequence[Point]) -> tuple[Array, Array]:
    points, origin = near_origin(rows)
    largest = np.abs(points).max()
    if largest and not 1 / _WIDEST < largest < _WIDEST:
        raise Degenerate("the squared distances are too large or too small. Rescale the columns")
    return points, origin


def _on_ties(data: Data, points: Array, result: lloyd.Fit, break_ties: bool) -> str:
    """A note on the ties, if there are any. One that changes the clusters raises `Tie`."""
    first = next((index for index, each in enumerate(result.rounds) if each.has_ties), None)
    if first is None:
        return ""

    def described(index: int) -> str:
        now = lloyd.assign(points, result.rounds[index].centres)
        row, others = now.tied[0], len(now.tied) - 1
        centres = listed((np.flatnonzero(now.nearest[:, row]) + 1).tolist())
        more = f" (one of {others + 1:,} tied rows)" * bool(others)
        return f"round {index + 1}, row {data.labels[row]}{more} is equally near centres {centres}"

    note = f"In {described(first)}. A tie goes to the lowest-numbered centre."
    if break_ties:
        return f"{note} Another rule may give other clusters."
    decisive, is_complete = lloyd.follow_ties(points, result)
    if decisive is not None:
        raise Tie(
            f"there is a tie that changes the clusters: in {described(decisive)}. Start from "
            f"other rows, or add {setting('break_ties', True)} to take the lowest-numbered centre"
        )
    if is_complete:
        return f"{note} Every other choice ends in the same clusters."
    return f"{note} There are too many other choices to try all; those tried end the same."


def _show_rounds(
    work: Working,
    data: Data,
    points: Array,
    origin: Array,
    result: lloyd.Fit,
    centres: Sequence[Point],
) -> list[Number]:
    """Both steps of the first rounds and the last. Gives the final squares of the rows shown."""
    is_short = len(points) <= LONGEST_COLUMN
    shown = len(points) if is_short else _ROWS_SHOWN
    rows = dict(zip(data.labels[:shown], data.rows[:shown], strict=True))
    part = "" if is_short else f" (first {shown} of {len(points):,} rows)"
    last = len(result.rounds)
    own: list[Number] = []
    for number in sorted({*range(1, min(last, _FIRST_ROUNDS) + 1), last}):
        this = result.rounds[number - 1]
        if number > _FIRST_ROUNDS + 1:
            centres = (this.centres + origin).tolist()
            caption = f"The same two steps repeat. Centres after round {number - 1}"
            kmeans.show_centres(work, data.variables, centres, caption)
        now = lloyd.assign(points, this.centres)
        clusters = (now.clusters[:shown] + 1).tolist()
        caption = f"Round {number}, assign: each row goes to its nearest centre{part}"
        if len(centres) <= _MOST_CENTRES_SHOWN:
            squares = kmeans.squared_distances(
                work, rows, centres, of=str(number), worked=number == 1
            )
            kmeans.show_assignment(work, squares, clusters, caption)
            own = [row[j - 1] for row, j in zip(squares.values(), clusters, strict=True)]
        else:
            own = now.squares[:shown].tolist()
            cells = zip(rows, clusters, own, strict=True)
            work.table(["", "Cluster", "$d^2$ to its centre"], cells, caption=caption)
        if number == last:
            work.say(f"No row changes cluster in round {last}, so the centres are final.")
        elif is_short:
            centres = kmeans.update(
                work, data.variables, data.rows, clusters, centres, of=str(number)
            )
        else:
            centres = (result.rounds[number].centres + origin).tolist()
            caption = f"Round {number}, update: each centre moves to its members' mean"
            kmeans.show_centres(work, data.variables, centres, caption)
    if last > _FIRST_ROUNDS + 1:
        work.table(
            ["Round", "Rows that moved", "Sum of squares after assigning"],
            ([n, r.moved if n > 1 else "", r.within] for n, r in enumerate(result.rounds, start=1)),
        )
    return own


def _show_within(work: Working, result: lloyd.Fit, squares: Sequence[Number]) -> None:
    clusters = result.last.clusters
    sizes = np.bincount(clusters).tolist()
    sums: list[Number] = np.bincount(clusters, result.last.squares).tolist()
    if len(squares) == len(clusters) <= _MOST_SUMMED:
        sums = [
            kmeans.sum_within(work, list(compress(squares, clusters == j)), j + 1)
            for j in range(len(sizes))
        ]
    else:
        rows = zip(range(1, len(sizes) + 1), sizes, sums, strict=True)
        work.table(["Cluster", "Rows", "Sum of squares, $W_j$"], rows)
    work.step(kmeans.TOTAL_WITHIN, W=sums)
