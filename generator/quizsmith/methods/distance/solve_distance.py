"""The "distance" entry of `solve`."""

from typing import Unpack

from quizsmith.methods import distance
from quizsmith.methods.solving.entry import Results, on_table
from quizsmith.methods.solving.options import METRIC, SCALING, Scaling, chosen_metric, scaled_rows
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

MOST_ROWS = 3000


@on_table("Distances", *METRIC, *SCALING, most_rows=MOST_ROWS)
def entry(
    work: Working,
    table: Table,
    metric: distance.MetricName,
    p: float | None,
    **scaling: Unpack[Scaling],
) -> Results:
    """Find the distance between every two rows.

    It takes up to 3,000 rows. The working shows a corner of a large matrix; `json=` has it all.

    Example: customers.csv `columns='spend,visits'` `metric='manhattan'` `scale='z'`
    """
    how = chosen_metric(metric, p)
    rows = scaled_rows(work, table, **scaling)
    return {"matrix": distance.matrix(work, table.labels(), rows, how)}
