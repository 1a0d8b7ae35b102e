"""The predictors of every method that fits a model."""

from typing import TYPE_CHECKING

from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

if TYPE_CHECKING:
    from quizsmith.tables.terms import Design


def stated_design(work: Working, table: Table, y: str, x: str | None) -> "Design":
    """The working says how any text columns were coded."""
    from quizsmith.tables.terms import read_design

    design = read_design(table, x, response=y)
    if design.baselines:
        work.say(design.account())
    return design
