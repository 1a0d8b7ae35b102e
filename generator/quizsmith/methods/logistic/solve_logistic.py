"""The "logistic" entry of `solve`."""

from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import POSITIVE, TERMS, positive_rows, stated_design
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working


@on_table(
    "Logistic regression",
    Option("y", "The classes.", "COLUMN", required=True),
    TERMS,
    POSITIVE,
    fewest_rows=3,
)
def entry(work: Working, table: Table, y: str, x: Listed | None, positive: str | None) -> Results:
    """Fit a logistic regression by maximum likelihood.

    It models the log-odds of the positive class against all the others. Terms are as for
    regress. If the terms separate the classes, no estimates exist, and it says so.

    Example: cars.csv `y='am'` `x='wt,hp'` `positive='manual'`
    """
    from quizsmith.methods.logistic.fit import summarise

    flags = positive_rows(work, table, y, positive)
    if len(set(flags)) == 1:
        raise InputError(
            f'"{table.name(y)}" has one class only, and a logistic fit needs two.',
            file=table.source,
        )
    return summarise(work, flags, stated_design(work, table, y, x).columns, table.row_numbers)
