"""`quizsmith solve cv`."""

import click

from quizsmith.cli.methods._design import stated_design
from quizsmith.cli.solving import Results, table_method
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_USUAL_FOLDS = 10


@table_method("cv", "Cross-validation", fewest_rows=3)
@click.option("--y", required=True, metavar="COLUMN", help="The response.")
@click.option("--x", metavar="TERMS", help="[default: every other column but an id]")
@click.option(
    "--folds", metavar="K|loo", help=f"How many; loo is one a row. [default: up to {_USUAL_FOLDS}]"
)
def command(work: Working, table: Table, y: str, x: str | None, folds: str | None) -> Results:
    """Estimate a linear model's test MSE by cross-validation.

    Folds are consecutive blocks of rows, so shuffle a sorted file first. If they cannot be equal,
    the first ones have one row more. The MSE is the mean over all rows. Terms are as for regress.

    \b
    Example:
      quizsmith solve cv cars.csv --y mpg --x wt,hp --folds 4
    """
    from quizsmith.methods.cross_validation import cross_validate

    k = _fold_count(folds, len(table))
    observed = table.numbers(y)
    predictors = stated_design(work, table, y, x).columns
    response = plain(table.name(y))
    return vars(cross_validate(work, response, table.labels(), observed, predictors, k))


def _fold_count(typed: str | None, rows: int) -> int:
    if typed is None:
        return min(_USUAL_FOLDS, rows)
    try:
        return rows if typed.casefold() == "loo" else int(typed)
    except ValueError:
        raise InputError(f'--folds takes a whole number or "loo", not "{typed[:40]}".') from None
