"""`quizsmith solve logistic`."""

import click

from quizsmith.cli.methods._design import stated_design
from quizsmith.cli.methods._positive import positive_option, positive_rows
from quizsmith.cli.solving import Results, table_method
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working


@table_method("logistic", "Logistic regression", fewest_rows=3)
@click.option("--y", required=True, metavar="COLUMN", help="The classes.")
@click.option("--x", metavar="TERMS", help="[default: every other column but an id]")
@positive_option
def command(work: Working, table: Table, y: str, x: str | None, positive: str | None) -> Results:
    """Fit a logistic regression by maximum likelihood.

    It models the log-odds of the positive class against all the others. Terms are as for
    regress. If the terms separate the classes, no estimates exist, and it says so.

    \b
    Example:
      quizsmith solve logistic cars.csv --y am --x wt,hp --positive manual
    """
    from quizsmith.methods.logistic.fit import summarise

    flags = positive_rows(work, table, y, positive)
    if len(set(flags)) == 1:
        raise InputError(
            f'{table.source}: "{table.name(y)}" has one class only, and a logistic fit needs two.'
        )
    return summarise(work, flags, stated_design(work, table, y, x).columns)
