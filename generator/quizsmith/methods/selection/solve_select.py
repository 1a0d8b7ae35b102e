"""The "select" entry of `solve`."""

import re

from quizsmith.methods.criteria import Criterion
from quizsmith.methods.selection import MOST_FOR_BEST, Model, Search, require_few
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import RESPONSE, TERMS, stated_design
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working


@on_table(
    "Variable selection",
    RESPONSE,
    TERMS,
    Option(
        "method",
        f"Best subset selection takes at most {MOST_FOR_BEST} predictors.",
        choices=("forward", "backward", "best"),
        default="forward",
    ),
    Option("criterion", choices=("aic", "bic", "cp", "adjr2"), default="aic"),
    fewest_rows=3,
)
def entry(
    work: Working, table: Table, y: str, x: Listed | None, method: Search, criterion: Criterion
) -> Results:
    """Choose the predictors of a linear model.

    The search finds one model of each size by RSS, and the criterion chooses among them. A text
    column enters or leaves with all its dummies. A term such as a^2 or a:b may enter without a.
    Forward selection also works with more predictors than rows.

    Example: cars.csv `y='mpg'` `x='disp,hp,wt'` `method='best'` `criterion='bic'`
    """
    from quizsmith.methods.selection.table import select

    if x:
        # Refuse before the time is spent on reading the columns.
        require_few(method, len(x.split(",") if isinstance(x, str) else x))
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
