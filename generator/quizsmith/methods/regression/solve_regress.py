"""The "regress" entry of `solve`."""

from quizsmith.methods.regression_summary import regress
from quizsmith.methods.solving.entry import Results, on_table
from quizsmith.methods.solving.options import RESPONSE, TERMS, stated_design
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@on_table("Linear regression", RESPONSE, TERMS, fewest_rows=3)
def entry(work: Working, table: Table, y: str, x: Listed | None) -> Results:
    """Fit a linear model by least squares, with its tests.

    A term is a column (a), a whole power (a^2) or a product (a:b). A text column becomes
    dummies, with its alphabetically first level as the baseline.

    Example: cars.csv `y='mpg'` `x='wt,wt^2,am,wt:am'`
    """
    observed = table.numbers(y)
    design = stated_design(work, table, y, x)
    return vars(regress(work, plain(table.name(y)), observed, design.columns, table.row_numbers))
