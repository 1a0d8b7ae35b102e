"""The options of every method that scales its columns first."""

import click

from quizsmith.cli.solving import Method, one_of
from quizsmith.methods import scaling
from quizsmith.tables.table import Table
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

columns_option = click.option(
    "--columns", metavar="A,B", help="[default: every column of numbers but an id]"
)
_scale = click.option(
    "--scale",
    type=one_of("none", "z", "minmax"),
    default="none",
    show_default=True,
    help="How to scale each column first.",
)
sd_option = click.option(
    "--sd",
    type=one_of("sample", "population"),
    default="sample",
    show_default=True,
    help="Whether the SD of a z-score divides by n − 1 or by n.",
)


def scale_options(solve: Method) -> Method:
    """Add `--columns`, `--scale` and `--sd`, to be passed to `scaled_rows`."""
    return columns_option(_scale(sd_option(solve)))


def scaled_rows(
    work: Working, table: Table, columns: str | None, scale: scaling.Scale, sd: scaling.Convention
) -> list[tuple[Number, ...]]:
    """The rows of the chosen columns, with the working of any scaling."""
    raw = {plain(name): table.numbers(name) for name in table.columns(columns, numeric=True)}
    return scaling.standardize_table(work, table.labels(), raw, scale, sd=sd)
