"""Hierarchical clustering of a user's table, with its ties looked into and its merges shown."""

from collections.abc import Callable, Sequence
from itertools import combinations, islice

import numpy as np

from quizsmith import axis, dendrogram
from quizsmith.methods import distance, hierarchical
from quizsmith.methods.hierarchical import Cluster, Linkage, Pair, Stage
from quizsmith.methods.hierarchical.neighbour_chain import NOISE, Fork, Tree, grow, other_trees
from quizsmith.runtime.errors import setting
from quizsmith.working.arrays import Array
from quizsmith.working.numbers import Degenerate, Number, show
from quizsmith.working.sheet import Tie, Working
from quizsmith.working.text import first_few, listed

_MOST_WORKED = 10
_LAST_CLUSTERS = 5
_TIE_EFFORT = 10_000
"""How many merges may be made in following ties."""
_REMEDY = f"add {setting('break_ties', True)} to take one of the equally good choices"


def cluster(
    work: Working,
    labels: Sequence[str],
    rows: Sequence[distance.Point],
    linkage: Linkage,
    metric: distance.Metric,
    *,
    k: int | None,
    break_ties: bool,
    row_numbers: Sequence[int] = (),
) -> tuple[Array, list[int] | None]:
    """The heights of the merges; and given `k`, each row's cluster, numbered as first met."""
    points, _ = distance.near_origin(rows)

    def regrow(picks: Sequence[int]) -> Tree:
        try:
            return grow(distance.pairwise(points.tolist(), metric), linkage, picks)
        except MemoryError:
            raise Degenerate(
                f"the distances between {len(rows):,} rows need {8e-6 * len(rows) ** 2:,.0f} MB, "
                "which is more memory than is free. Use a sample of them"
            ) from None

    tree = regrow(())
    if k and not break_ties:
        _require_clear_cut(tree, k)
    note = _on_ties(labels, tree, linkage, regrow, k, break_ties)
    if len(rows) <= _MOST_WORKED:
        stage = _from_rows(work, labels, rows, points, metric)
    else:
        stage = _from_last_clusters(work, labels, points, tree, linkage, metric)
    hierarchical.state_rule(work, linkage)
    for first, second, _ in tree.joins[len(rows) - len(stage.clusters) :]:
        by_first_row = {members[0]: members for members in stage.clusters}
        pair = by_first_row[first], by_first_row[second]
        stage = hierarchical.merge(work, stage, pair, linkage)
    if note:
        work.say(note)
    if len(rows) <= _MOST_WORKED:
        _draw(work, tree, row_numbers or range(1, len(rows) + 1))
    return tree.heights, _show_cut(work, labels, tree, k) if k else None


def _require_clear_cut(tree: Tree, k: int) -> None:
    made, heights = len(tree.joins) + 1 - k, tree.heights
    if 0 < made < len(heights) and heights[made] <= heights[made - 1] * (1 + NOISE):
        raise Tie(
            f"merges {made} and {made + 1} tie at height {show(float(heights[made]))}, so no cut "
            f"leaves exactly {k} clusters. Choose another {setting('k')}, or {_REMEDY}"
        )


def _on_ties(
    labels: Sequence[str],
    tree: Tree,
    linkage: Linkage,
    regrow: Callable[[Sequence[int]], Tree],
    k: int | None,
    break_ties: bool,
) -> str:
    """A note on the ties, if there are any. One that changes the results raises `Tie`."""
    count, heights = len(labels), tree.heights
    level = np.flatnonzero(heights[1:] <= heights[:-1] * (1 + NOISE))
    if tree.forks:
        note = f"There is a tie: {_described(labels, tree.forks[0])}."
    elif level.size:
        first = int(level[0])
        note = f"Merges {first + 1} and {first + 2} tie at height {show(float(heights[first]))}."
    else:
        return ""
    if break_ties and (tree.forks or k):
        return f"{note} Ties were broken one way; another may give other results."
    if not tree.forks:
        why = "Under single linkage" if linkage == "single" else "Here"
        return f"{note} {why} the order of tied merges changes no height."

    def require_same(other: Tree, ties: str, where: str) -> None:
        is_level = np.allclose(other.heights, heights, rtol=10 * NOISE, atol=0)
        cuts = (hierarchical.cut(count, each.joins, k or 1) for each in (tree, other))
        if not is_level or next(cuts) != next(cuts):
            changed = "clusters" if is_level else "heights"
            raise Tie(
                f"{ties} the {changed}: {where}. Use another {setting('linkage')}, or {_REMEDY}"
            )

    most, tried = max(2, _TIE_EFFORT // count), 0
    for fork, other in islice(other_trees(regrow, tree), most):
        require_same(other, "there is a tie that changes", _described(labels, fork))
        tried += 1
    if tried < most:
        return f"{note} Every way of breaking the ties gives the same results."
    example = _described(labels, tree.forks[0])
    require_same(regrow([-1] * count), "there are ties that change", f"for one, {example}")
    return f"{note} There are too many ways of breaking ties to try all; those tried agree."


def _described(labels: Sequence[str], fork: Fork) -> str:
    (first, second), (shared, rival) = fork.pairs[:2]
    other = second if shared == first else first
    return (
        f"at height {show(fork.height)}, the cluster of row {labels[shared]} is equally near "
        f"those of rows {labels[other]} and {labels[rival]}"
    )


def _from_rows(
    work: Working,
    labels: Sequence[str],
    rows: Sequence[distance.Point],
    points: Array,
    metric: distance.Metric,
) -> Stage:
    apart = distance.pairwise(points.tolist(), metric).tolist()
    apart[0][1] = distance.between(work, rows[0], rows[1], metric, of=" to ".join(labels[:2]))
    stage = hierarchical.singletons(labels, lambda i, j: apart[i][j])
    work.table(*hierarchical.triangle(stage), caption=f"{metric.formula.title}s")
    return stage


def _from_last_clusters(
    work: Working,
    labels: Sequence[str],
    points: Array,
    tree: Tree,
    linkage: Linkage,
    metric: distance.Metric,
) -> Stage:
    """Lists the early merges, and measures the distances between the clusters that they leave."""
    early = tree.joins[: len(points) - _LAST_CLUSTERS]
    sizes = [1] * len(points)
    lines: list[list[Number | str]] = []
    for number, (first, second, height) in enumerate(early, start=1):
        names = [hierarchical.short_name(labels[row], sizes[row]) for row in (first, second)]
        lines.append([number, *names, height])
        sizes[first] += sizes[second]
    caption = f"The first {len(early):,} merges, by {metric.formula.title}"
    caption += " and Ward's linkage" * (linkage == "ward")
    work.table(["Merge", "Joins", "With", "Height"], lines, caption=caption)

    reduce: Callable[[Array], np.floating] = np.mean
    if linkage != "average":
        reduce = np.min if linkage == "single" else np.max

    def measured(pair: Sequence[Cluster]) -> float:
        few, many = (np.asfortranarray(points[list(rows)]) for rows in sorted(pair, key=len))
        if linkage == "ward":
            weight = 2 * len(few) * len(many) / (len(few) + len(many))
            return float(np.sqrt(weight) * np.linalg.norm(few.mean(axis=0) - many.mean(axis=0)))
        return float(reduce(np.array([reduce(distance.to_each(p, many, metric)) for p in few])))

    clusters = hierarchical.cut(len(points), tree.joins, _LAST_CLUSTERS)
    apart: dict[Pair, Number] = {pair: measured(pair) for pair in combinations(clusters, 2)}
    stage = Stage(labels, clusters, apart)
    work.table(*hierarchical.triangle(stage), caption=f"Distances after merge {len(early)}")
    return stage


def _draw(work: Working, tree: Tree, row_numbers: Sequence[int]) -> None:
    count, top = len(tree.joins) + 1, tree.joins[-1][2]
    # Beyond this range the ticks would be too long to read.
    if 1e-4 < top < 1e9:
        work.figure(
            lambda: dendrogram(
                "A dendrogram of these merges, with the rows numbered from 1.",
                list(map(str, row_numbers)),
                hierarchical.numbered(count, tree.joins),
                axis("Height", 0, 1.05 * top),
            )
        )


def _show_cut(work: Working, labels: Sequence[str], tree: Tree, k: int) -> list[int]:
    numbers = [0] * len(labels)
    lines: list[list[Number | str]] = []
    for number, members in enumerate(hierarchical.cut(len(labels), tree.joins, k), start=1):
        for row in members:
            numbers[row] = number
        names = first_few([labels[row] for row in members], _MOST_WORKED)
        lines.append([number, len(members), listed(names)])
    work.table(["Cluster", "Rows", "Members"], lines, caption="The clusters after the cut")
    return numbers
