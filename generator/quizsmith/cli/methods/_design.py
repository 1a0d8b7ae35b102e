"""The predictors of every method that fits a model."""

from typing import TYPE_CHECKING

from quizsmith.exchange.table import Table
from quizsmith.solver.working import Working

if TYPE_CHECKING:
    from quizsmith.exchange.terms import Design


def stated_design(work: Working, table: Table, y: str, x: str | None) -> "Design":
    """The working says how any text columns were coded."""
    from quizsmith.exchange.terms import read_design

    design = read_design(table, x, response=y)
    if design.baselines:
        work.say(design.account())
    return design
