"""The silhouette of every row of a user's table."""

from collections.abc import Mapping, Sequence

import numpy as np

from quizsmith.methods import distance, silhouette
from quizsmith.methods.solving.entry import Results
from quizsmith.working.arrays import Array
from quizsmith.working.numbers import Degenerate
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_MOST_WORKED = 15


def score(
    work: Working,
    labels: Sequence[str],
    rows: Sequence[distance.Point],
    members: Mapping[str, Sequence[int]],
    metric: distance.Metric,
) -> Results:
    """`members` gives each cluster's rows, counted from 0."""
    n, names = len(rows), [plain(name) for name in members]
    if not 2 <= len(members) < n:
        fault = "in one cluster" if len(members) == 1 else "alone in its cluster"
        raise Degenerate(f"every row is {fault}, so there are no silhouettes")
    points = np.asfortranarray(distance.near_origin(rows)[0])
    clusters = np.zeros(n, dtype=int)
    for number, own in enumerate(members.values()):
        clusters[list(own)] = number
    sizes = np.bincount(clusters)
    sums = np.array([np.bincount(clusters, distance.to_each(p, points, metric)) for p in points])
    has_fellows = sizes[clusters] > 1
    a = sums[range(n), clusters] / np.maximum(sizes[clusters] - 1, 1)
    means = sums / sizes
    means[range(n), clusters] = np.inf
    b, nearest = means.min(axis=1), means.argmin(axis=1)
    is_defined = has_fellows & (np.maximum(a, b) > 0)
    widths = np.divide(b - a, np.maximum(a, b), out=np.zeros(n), where=is_defined)

    work.say(
        f"By {metric.formula.title}, $a$ is a row's mean distance to the rest of its cluster, and "
        "$b$ is its least mean distance to another cluster."
        + " A row that is alone in its cluster scores 0."
        * (not has_fellows.all())
    )
    if is_defined.any():
        row = int(is_defined.argmax())
        if n <= _MOST_WORKED:
            work.say(f"Take row {labels[row]}, in cluster {names[clusters[row]]}.")
            _work_out(work, distance.to_each(points[row], points, metric), row, clusters, names)
        else:
            label = f"Silhouette of row {labels[row]}"
            work.step(silhouette.SILHOUETTE, label=label, a=float(a[row]), b=float(b[row]))
    columns = (
        labels,
        [names[j] for j in clusters],
        [mean if has else "" for mean, has in zip(a.tolist(), has_fellows, strict=True)],
        [names[j] for j in nearest],
        b.tolist(),
        widths.tolist(),
    )
    work.table(["Row", "Cluster", "$a$", "Nearest other", "$b$", "$s$"], zip(*columns, strict=True))
    cluster_means = (np.bincount(clusters, widths) / sizes).tolist()
    work.table(
        ["Cluster", "Rows", "Mean $s$"], zip(names, sizes.tolist(), cluster_means, strict=True)
    )
    mean = work.find(
        "mean", float(widths.mean()), label="Mean silhouette", how="Average $s$ over all the rows"
    )
    work.say(
        "Near 1, a row lies well inside its cluster. Near 0 it lies between two, and below 0 it is "
        "nearer, on average, to another."
    )
    spelt = list(members)
    return {
        "clusters": [spelt[j] for j in clusters],
        "silhouettes": widths,
        "cluster_means": dict(zip(spelt, cluster_means, strict=True)),
        "mean": mean,
    }


def _work_out(work: Working, apart: Array, row: int, clusters: Array, names: Sequence[str]) -> None:
    is_other = np.arange(len(apart)) != row
    to = {name: apart[is_other & (clusters == j)].tolist() for j, name in enumerate(names)}
    silhouette.of_row(work, to.pop(names[clusters[row]]), to)
