"""`quizsmith solve select`."""

import re
from typing import TYPE_CHECKING

import click

from quizsmith.cli.methods._design import stated_design
from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods.selection import MOST_FOR_BEST, Model, Search, require_few
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

if TYPE_CHECKING:
    from quizsmith.methods.criteria import Criterion


@table_method("select", "Variable selection", fewest_rows=3)
@click.option("--y", required=True, metavar="COLUMN", help="The response.")
@click.option("--x", metavar="TERMS", help="[default: every other column but an id]")
@click.option(
    "--method",
    type=one_of("forward", "backward", "best"),
    default="forward",
    show_default=True,
    help=f"Best subset selection takes at most {MOST_FOR_BEST} predictors.",
)
@click.option(
    "--criterion", type=one_of("aic", "bic", "cp", "adjr2"), default="aic", show_default=True
)
def command(
    work: Working, table: Table, y: str, x: str | None, method: Search, criterion: "Criterion"
) -> Results:
    """Choose the predictors of a linear model.

    The search finds one model of each size by RSS, and the criterion chooses among them. A text
    column enters or leaves with all its dummies. A term such as a^2 or a:b may enter without a.
    Forward selection also works with more predictors than rows.

    \b
    Example:
      quizsmith solve select cars.csv --y mpg --x disp,hp,wt --method best --criterion bic
    """
    from quizsmith.methods.selection.table import select

    if x:
        # Refuse before the time is spent on reading the columns.
        require_few(method, len(x.split(",")))
    observed = table.numbers(y)
    design = stated_design(work, table, y, x)
    found = select(work, observed, design.terms, method, criterion)

    def unescaped(model: Model) -> list[str]:
        return [re.sub(r"\\(.)", r"\1", name) for name in design.terms if name in model]

    return {
        "models": [unescaped(model) for model in found.path],
        "rss": found.rss,
        "chosen": unescaped(found.chosen),
    }
