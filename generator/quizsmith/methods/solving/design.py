"""The predictors of every method that fits a model."""

from typing import TYPE_CHECKING

from quizsmith.methods.solving.entry import Option
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working

if TYPE_CHECKING:
    from quizsmith.tables.terms import Design

RESPONSE = Option("y", "The response.", "COLUMN", required=True)
TERMS = Option("x", "[default: every other column but an id]", "TERMS", many=True)


def stated_design(work: Working, table: Table, y: str, x: Listed | None) -> "Design":
    """The working says how any text columns were coded."""
    from quizsmith.tables.terms import read_design

    design = read_design(table, x, response=y)
    if design.baselines:
        work.say(design.account())
    return design
