"""`quizsmith solve regress`."""

import click

from quizsmith.cli.methods._design import stated_design
from quizsmith.cli.solving import Results, table_method
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@table_method("regress", "Linear regression", fewest_rows=3)
@click.option("--y", required=True, metavar="COLUMN", help="The response.")
@click.option("--x", metavar="TERMS", help="[default: every other column but an id]")
def command(work: Working, table: Table, y: str, x: str | None) -> Results:
    """Fit a linear model by least squares, with its tests.

    A term is a column (a), a whole power (a^2) or a product (a:b). A text column becomes
    dummies, with its alphabetically first level as the baseline.

    \b
    Example:
      quizsmith solve regress cars.csv --y mpg --x "wt,wt^2,am,wt:am"
    """
    from quizsmith.methods.regression_summary import regress

    observed = table.numbers(y)
    design = stated_design(work, table, y, x)
    return vars(regress(work, plain(table.name(y)), observed, design.columns))
