"""The "hclust" entry of `solve`."""

from typing import Unpack

from quizsmith.methods import distance, hierarchical
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import METRIC, SCALING, Scaling, chosen_metric, scaled_rows
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

MOST_ROWS = 10_000


@on_table(
    "Hierarchical clustering",
    Option("linkage", choices=(*hierarchical.LINKAGES, "ward"), default="complete"),
    Option("k", "Also cut the tree into this many clusters.", kind=int, within=(1, None)),
    Option("break_ties", "Go on where a tie changes the results.", kind=bool),
    *METRIC,
    *SCALING,
    most_rows=MOST_ROWS,
)
def entry(
    work: Working,
    table: Table,
    linkage: hierarchical.Linkage,
    k: int | None,
    break_ties: bool,
    metric: distance.MetricName,
    p: float | None,
    **scaling: Unpack[Scaling],
) -> Results:
    """Merge the closest clusters until one is left.

    It takes up to 10,000 rows, which need 800 MB. The working has the distance table at every
    merge for up to 10 rows, and at the last few merges for more. Ward's heights are those of
    R's ward.D2.

    Example: customers.csv `columns='spend,visits'` `linkage='average'` `k=2`
    """
    from quizsmith.methods.hierarchical.table import cluster

    how = chosen_metric(metric, p)
    if linkage == "ward" and how.p != 2:
        raise InputError(
            f"{setting('linkage', 'ward')} needs Euclidean distance.",
            f"Leave {setting('metric')} out, or use another linkage.",
        )
    if k and k > len(table):
        raise InputError(f"{setting('k', k)}: {len(table):,} rows cannot make that many clusters.")
    rows = scaled_rows(work, table, **scaling)
    heights, clusters = cluster(
        work,
        table.labels(),
        rows,
        linkage,
        how,
        k=k,
        break_ties=break_ties,
        row_numbers=table.row_numbers,
    )
    return {"heights": heights} | ({"clusters": clusters} if clusters else {})
