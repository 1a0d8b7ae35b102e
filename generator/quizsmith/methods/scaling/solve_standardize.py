"""The "standardize" entry of `solve`."""

from quizsmith.methods import scaling
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import COLUMNS, SD, scaled_rows
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working


@on_table("Standardising", COLUMNS, Option("method", choices=("z", "minmax"), default="z"), SD)
def entry(
    work: Working,
    table: Table,
    columns: Listed | None,
    method: scaling.Method,
    sd: scaling.Convention,
) -> Results:
    """Put columns on one scale.

    Example: customers.csv `columns='spend,visits'` `method='minmax'`
    """
    return {"values": scaled_rows(work, table, columns=columns, scale=method, sd=sd)}
