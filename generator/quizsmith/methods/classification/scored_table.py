"""How `solve` reads a classifier's scores beside the true classes."""

from quizsmith.methods.classification import Scores
from quizsmith.methods.solving.entry import Option
from quizsmith.methods.solving.options import positive_rows
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

ACTUAL = Option("actual", "The true classes.", "COLUMN", required=True)
SCORE = Option("score", "Higher for a likelier positive.", "COLUMN", required=True)


def read_scores(
    work: Working, table: Table, actual: str, score: str, positive: str | None
) -> Scores:
    """The working says which classes count as positive."""
    if table.name(actual) == table.name(score):
        raise InputError(
            f'{setting("actual")} and {setting("score")} both name "{table.name(score)}".',
            "Name two columns.",
        )
    flags = positive_rows(work, table, actual, positive)
    values = list(map(float, table.numbers(score)))
    return Scores(
        [value for value, flag in zip(values, flags, strict=True) if flag],
        [value for value, flag in zip(values, flags, strict=True) if not flag],
    )
