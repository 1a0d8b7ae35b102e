"""Agglomerative clustering by the nearest-neighbour chain, in time and memory of order n².

A cluster is known by its first row, counted from 0. Two clusters may merge as soon as each is the
other's nearest, since no later merge brings anything closer to them.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from quizsmith.methods.hierarchical import Linkage
from quizsmith.working.arrays import Array

NOISE = 1e-10


@dataclass(frozen=True)
class Fork:
    """Pairs that tie for a merge and overlap, so that merging one rules out another."""

    height: float
    pairs: list[tuple[int, int]]


@dataclass(frozen=True)
class Tree:
    joins: list[tuple[int, int, float]]
    """From the lowest to the highest."""
    forks: list[Fork]
    """As they were met. Single linkage and equal rows make none: no height depends on them."""

    @property
    def heights(self) -> Array:
        return np.array([height for _, _, height in self.joins])


def grow(apart: Array, linkage: Linkage, picks: Sequence[int] = ()) -> Tree:
    """Overwrites the matrix `apart`. At each fork it takes the next of `picks`, or else pair 0."""
    np.fill_diagonal(apart, np.inf)
    sizes, levels = np.ones(len(apart)), np.zeros(len(apart))
    joins: list[tuple[int, int, float]] = []
    forks: list[Fork] = []
    chain = [0]
    while len(joins) < len(apart) - 1:
        if not sizes[chain[-1]]:
            chain.pop()
            continue
        top = chain[-1]
        nearest = int(apart[top].argmin())
        height = float(apart[top, nearest])
        pairs = [(top, nearest)]
        if height and linkage != "single":
            pairs += [
                (end, other)
                for end in (top, nearest)
                for other in np.flatnonzero(apart[end] <= height * (1 + NOISE)).tolist()
                if other not in (top, nearest)
            ]
        # A rival with a nearer neighbour of its own merges first, which may undo the tie.
        busy = next((c for _, c in pairs if apart[c].min() < height * (1 - NOISE)), None)
        if busy is not None:
            chain.append(busy)
            continue
        pick = 0
        if len(pairs) > 1:
            pick = picks[len(forks)] if len(forks) < len(picks) else 0
            forks.append(Fork(height, pairs))
        first, second = sorted(pairs[pick])
        # Rounding must not put a merge below one that it contains.
        levels[first] = max(apart[first, second], levels[first], levels[second])
        joins.append((first, second, float(levels[first])))
        _merge(apart, sizes, first, second, linkage)
    return Tree(sorted(joins, key=lambda join: join[2]), forks)


def other_trees(regrow: Callable[[Sequence[int]], Tree], tree: Tree) -> Iterator[tuple[Fork, Tree]]:
    """The tree for every other way through the forks, each with the last fork taken otherwise."""
    queue: deque[tuple[list[int], Tree]] = deque([([], tree)])
    while queue:
        picks, known = queue.popleft()
        for index, fork in enumerate(known.forks[len(picks) :], start=len(picks)):
            for pick in range(1, len(fork.pairs)):
                changed = [*picks, *[0] * (index - len(picks)), pick]
                queue.append((changed, regrow(changed)))
                yield fork, queue[-1][1]


def _merge(apart: Array, sizes: Array, first: int, second: int, linkage: Linkage) -> None:
    if linkage == "average":
        share = sizes[first] / (sizes[first] + sizes[second])
        row = share * apart[first] + (1 - share) * apart[second]
    elif linkage == "ward":
        parts = sum((sizes[part] + sizes) * apart[part] ** 2 for part in (first, second))
        total = sizes[first] + sizes[second] + sizes
        row = np.sqrt((parts - sizes * apart[first, second] ** 2) / total)
    else:
        row = (np.minimum if linkage == "single" else np.maximum)(apart[first], apart[second])
    row[[first, second]] = np.inf
    sizes[first] += sizes[second]
    sizes[second] = 0
    alive = np.flatnonzero(sizes)
    apart[first] = row
    apart[alive, first] = row[alive]
    apart[alive, second] = np.inf
