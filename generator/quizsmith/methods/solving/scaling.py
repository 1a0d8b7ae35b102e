"""The options of every method that scales its columns first."""

from typing import TypedDict, Unpack

from quizsmith.methods import scaling
from quizsmith.methods.solving.entry import Option
from quizsmith.tables.table import Listed, Table
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

COLUMNS = Option("columns", "[default: every column of numbers but an id]", "A,B", many=True)
SD = Option(
    "sd",
    "Whether the SD of a z-score divides by n − 1 or by n.",
    choices=("sample", "population"),
    default="sample",
)
SCALING = (
    COLUMNS,
    Option(
        "scale", "How to scale each column first.", choices=("none", "z", "minmax"), default="none"
    ),
    SD,
)


class Scaling(TypedDict):
    columns: Listed | None
    scale: scaling.Scale
    sd: scaling.Convention


def scaled_rows(work: Working, table: Table, **how: Unpack[Scaling]) -> list[tuple[Number, ...]]:
    """The rows of the chosen columns, with the working of any scaling."""
    raw = {plain(name): table.numbers(name) for name in table.columns(how["columns"], numeric=True)}
    return scaling.standardize_table(work, table.labels(), raw, how["scale"], sd=how["sd"])
