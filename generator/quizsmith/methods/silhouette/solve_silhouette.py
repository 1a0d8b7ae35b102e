"""The "silhouette" entry of `solve`."""

from collections.abc import Sequence
from typing import Unpack

from quizsmith.methods import distance
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import METRIC, SCALING, Scaling, chosen_metric, scaled_rows
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Table
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

_MOST_ROWS = 10_000
_MOST_CLUSTERS = 100


@on_table(
    "Silhouettes",
    Option("cluster", "The column that gives each row's cluster.", "COLUMN"),
    Option("k", "Or find this many clusters by k-means.", kind=int, within=(2, _MOST_CLUSTERS)),
    *METRIC,
    *SCALING,
    fewest_rows=3,
    most_rows=_MOST_ROWS,
)
def entry(
    work: Working,
    table: Table,
    cluster: str | None,
    k: int | None,
    metric: distance.MetricName,
    p: float | None,
    **scaling: Unpack[Scaling],
) -> Results:
    """Score how well each row sits in its cluster.

    To choose a number of clusters, try each `k=` and take the highest mean. A row that is alone
    in its cluster scores 0. It takes up to 10,000 rows.

    Example: customers.csv `columns='spend,visits'` `k=2` `scale='z'`
    """
    from quizsmith.methods.silhouette.table import score

    how = chosen_metric(metric, p)
    if cluster is not None and k is None:
        name = table.name(cluster)
        variables = table.columns(scaling["columns"], numeric=True, besides=[name])
        if name in variables:
            raise InputError(f'"{name}" holds the clusters, so it cannot also be a variable.')
        scaling["columns"] = variables
        rows, members = scaled_rows(work, table, **scaling), _as_given(table, name)
    elif cluster is None and k is not None:
        rows = scaled_rows(work, table, **scaling)
        members = _by_kmeans(work, rows, k)
    else:
        raise InputError(
            f"give either the column of clusters as {setting('cluster')}, or a number of them as "
            f"{setting('k')}."
        )
    return score(work, table.labels(), rows, members, how)


def _as_given(table: Table, name: str) -> dict[str, list[int]]:
    """Each cluster's rows, in alphabetical or numerical order."""
    cells = table.levels(name)
    is_numbered = all(cell.lstrip("-").isdecimal() for cell in cells)
    keys: Sequence[Number | str] = table.numbers(name) if is_numbered else cells
    found: dict[Number | str, list[int]] = {}
    for row, key in enumerate(keys):
        found.setdefault(key, []).append(row)
    if len(found) > _MOST_CLUSTERS:
        raise InputError(
            f'"{name}" has {len(found):,} different values, over the limit of {_MOST_CLUSTERS}.',
            f"Give {setting('cluster')} a column of clusters.",
            file=table.source,
        )
    return {cells[found[key][0]]: found[key] for key in sorted(found)}


def _by_kmeans(work: Working, rows: Sequence[distance.Point], k: int) -> dict[str, list[int]]:
    from quizsmith.methods import lloyd
    from quizsmith.methods.kmeans.table import choose_start

    work.say(f"The rows are put into {k} clusters by k-means.")
    fit = lloyd.fit(distance.near_origin(rows)[0], choose_start(work, rows, k))
    if any(each.has_ties for each in fit.rounds):
        work.say("A row that was equally near two centres went to the lowest-numbered one.")
    return {str(j + 1): (fit.last.clusters == j).nonzero()[0].tolist() for j in range(k)}
