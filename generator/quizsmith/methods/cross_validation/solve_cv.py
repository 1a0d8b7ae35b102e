"""The "cv" entry of `solve`."""

from quizsmith.methods.cross_validation import cross_validate
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import RESPONSE, TERMS, stated_design
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_USUAL_FOLDS = 10


@on_table(
    "Cross-validation",
    RESPONSE,
    TERMS,
    Option("folds", f"How many; loo is one a row. [default: up to {_USUAL_FOLDS}]", "K|loo"),
    fewest_rows=3,
)
def entry(work: Working, table: Table, y: str, x: Listed | None, folds: str | None) -> Results:
    """Estimate a linear model's test MSE by cross-validation.

    Folds are consecutive blocks of rows, so shuffle a sorted file first. If they cannot be equal,
    the first ones have one row more. The MSE is the mean over all rows. Terms are as for regress.

    Example: cars.csv `y='mpg'` `x='wt,hp'` `folds=4`
    """
    k = _fold_count(folds, len(table))
    observed = table.numbers(y)
    predictors = stated_design(work, table, y, x).columns
    response = plain(table.name(y))
    labels, numbers = table.labels(), table.row_numbers
    return vars(cross_validate(work, response, labels, observed, predictors, k, numbers))


def _fold_count(typed: str | None, rows: int) -> int:
    if typed is None:
        return min(_USUAL_FOLDS, rows)
    try:
        return rows if typed.casefold() == "loo" else int(typed)
    except ValueError:
        raise InputError(
            f'{setting("folds")} takes a whole number or "loo", not "{typed[:40]}".'
        ) from None
