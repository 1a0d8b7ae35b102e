"""Agglomerative clustering, written out on a table of distances.

Average linkage is the mean over all pairs of rows, one from each cluster. A merge's height is the
linkage distance itself; Ward's is that of R's `ward.D2`. `neighbour_chain` finds the same merges in
large tables.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from quizsmith.methods import distance
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Cell

Linkage = Literal["single", "complete", "average", "ward"]
Cluster = tuple[int, ...]
"""Its rows, counted from 0, in order."""
Pair = tuple[Cluster, Cluster]
Join = tuple[int, int, Number]
"""Two clusters, each known by its first row, and the height at which they merge."""

LINKAGES: tuple[Linkage, ...] = ("single", "complete", "average")
"""Those that summarise the distances between members. Ward's does not."""
MEANINGS: Mapping[Linkage, str] = {"single": "smallest", "complete": "largest", "average": "mean"}
_MOST_NAMED = 4

_PAIRS = {"x": "d_{ij}"}
_ACROSS = {"x": "the distance from member $i$ of one cluster to member $j$ of the other"}
_PARTS = {"u": "d_1", "v": "d_2", "m": "n_1", "n": "n_2"}

BETWEEN: Mapping[Linkage, Formula] = {
    "single": Formula(
        "Single linkage",
        "D = min(x)",
        symbols=_PAIRS,
        where=_ACROSS,
        mistakes=[
            Mistake("swapped single and complete linkage", "max(x)"),
            Mistake("took the closest pair within a cluster", "inside"),
        ],
    ),
    "complete": Formula(
        "Complete linkage",
        "D = max(x)",
        symbols=_PAIRS,
        where=_ACROSS,
        mistakes=[
            Mistake("swapped single and complete linkage", "min(x)"),
            Mistake("added all the distances between the clusters", "sum(x)"),
        ],
    ),
    "average": Formula(
        "Average linkage",
        "D = sum(x) / m",
        symbols=_PAIRS,
        where=_ACROSS | {"m": "the number of such pairs"},
        mistakes=[
            Mistake("divided by the number of members, not of pairs", "sum(x) / n"),
            Mistake("averaged only the smallest and largest distances", "(min(x) + max(x)) / 2"),
        ],
    ),
}
AFTER_MERGE: Mapping[Linkage, Formula] = {
    "single": Formula("Single linkage", "d = min(u, v)", symbols=_PARTS),
    "complete": Formula("Complete linkage", "d = max(u, v)", symbols=_PARTS),
    "average": Formula(
        "Average linkage",
        "d = (m * u + n * v) / (m + n)",
        symbols=_PARTS,
        mistakes=[Mistake("averaged two distances without weighting by size", "(u + v) / 2")],
    ),
    "ward": Formula(
        "Ward's linkage",
        "d = sqrt(((m + o) * u^2 + (n + o) * v^2 - o * h^2) / (m + n + o))",
        symbols=_PARTS | {"o": "n_3"},
    ),
}


@dataclass(frozen=True)
class Stage:
    """The clusters so far, and the distance between each two, the earlier cluster first."""

    labels: Sequence[str]
    clusters: Sequence[Cluster]
    apart: Mapping[Pair, Number]

    def between(self, first: Cluster, second: Cluster) -> Number:
        return self.apart[min(first, second), max(first, second)]

    def name(self, cluster: Cluster) -> str:
        if 1 < len(cluster) <= _MOST_NAMED:
            return "{" + ", ".join(self.labels[row] for row in cluster) + "}"
        return short_name(self.labels[cluster[0]], len(cluster))


def short_name(first: str, size: int) -> str:
    return f"{{{first} + {size - 1:,} more}}" if size > 1 else first


def singletons(labels: Sequence[str], apart: Callable[[int, int], Number]) -> Stage:
    rows = range(len(labels))
    pairs: dict[Pair, Number] = {((i,), (j,)): apart(i, j) for i, j in combinations(rows, 2)}
    return Stage(labels, [(row,) for row in rows], pairs)


def triangle(stage: Stage) -> tuple[list[str], list[list[Cell]]]:
    """The header and rows of the distance table, with each pair once."""
    across, down = stage.clusters[:-1], stage.clusters[1:]
    rows: list[list[Cell]] = [
        [stage.name(row), *(stage.apart.get((column, row), "") for column in across)]
        for row in down
    ]
    return ["", *map(stage.name, across)], rows


def state_rule(work: Working, linkage: Linkage) -> None:
    if linkage == "ward":
        work.say(
            "Merge the closest two clusters each time. Ward's distance is the square root of twice "
            "the rise in the within-cluster sum of squares that a merge would bring. When parts of "
            "sizes $n_1$ and $n_2$ merge at height $h$, their distances $d_1$ and $d_2$ to a "
            "cluster of size $n_3$ give the new one."
        )
        return
    rule = {
        "single": "the smaller of",
        "complete": "the larger of",
        "average": "the mean, weighted by its parts' sizes $n_1$ and $n_2$, of",
    }[linkage]
    work.say(
        f"Merge the closest two clusters each time. The new cluster's distance to any other is "
        f"{rule} its two parts' distances, $d_1$ and $d_2$."
    )


def merge(work: Working, stage: Stage, pair: Pair, linkage: Linkage) -> Stage:
    """Step `height:N` for the Nth merge, and the distance table after it."""
    first, second = pair
    number = len(stage.labels) - len(stage.clusters) + 1
    work.find(
        f"height:{number}",
        stage.between(first, second),
        label=f"Merge {number}",
        how=f"{stage.name(first)} and {stage.name(second)} join. Height",
    )
    joined = tuple(sorted(first + second))
    others = [cluster for cluster in stage.clusters if cluster not in pair]
    apart = {two: stage.apart[two] for two in combinations(others, 2)}
    for other in others:
        apart[min(joined, other), max(joined, other)] = work.step(
            AFTER_MERGE[linkage],
            of=f"{number}:{other[0]}",
            label=f"{stage.name(joined)} to {stage.name(other)}",
            shown=other is others[0],
            u=stage.between(first, other),
            v=stage.between(second, other),
            m=len(first),
            n=len(second),
            o=len(other),
            h=stage.between(first, second),
        )
    after = Stage(stage.labels, sorted([joined, *others]), apart)
    if len(others) > 1:
        work.table(*triangle(after), caption=f"Distances after merge {number}")
    return after


def closest_pair(stage: Stage) -> Pair:
    """A tie raises `Tie`."""
    pairs = {f"{stage.name(a)} with {stage.name(b)}": (a, b) for a, b in stage.apart}
    heights = {name: stage.apart[pair] for name, pair in pairs.items()}
    return pairs[distance.nearest(Working(), "pair", heights, label="the next merge")]


def numbered(count: int, joins: Sequence[Join]) -> list[tuple[int, int, Number]]:
    """The merges, with their clusters numbered as `dendrogram` takes them."""
    latest = list(range(count))
    merges = []
    for number, (first, second, height) in enumerate(joins, start=count):
        merges.append((latest[first], latest[second], height))
        latest[first] = number
    return merges


def cut(count: int, joins: Sequence[Join], k: int) -> list[Cluster]:
    """The `k` clusters that the first merges leave."""
    members = {row: [row] for row in range(count)}
    for first, second, _ in joins[: count - k]:
        members[first] += members.pop(second)
    return [tuple(sorted(rows)) for rows in members.values()]
