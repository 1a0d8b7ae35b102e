"""`quizsmith solve standardize`, and the options of every method that scales its columns first."""

import click

from quizsmith.cli.solving import Method, Results, one_of, table_method
from quizsmith.exchange.table import Table
from quizsmith.methods import scaling
from quizsmith.solver.numbers import Number
from quizsmith.solver.text import plain
from quizsmith.solver.working import Working

_columns = click.option(
    "--columns", metavar="A,B", help="[default: every column of numbers but an id]"
)
_scale = click.option(
    "--scale",
    type=one_of("none", "z", "minmax"),
    default="none",
    show_default=True,
    help="How to scale each column first.",
)
_sd = click.option(
    "--sd",
    type=one_of("sample", "population"),
    default="sample",
    show_default=True,
    help="Whether the SD of a z-score divides by n − 1 or by n.",
)


def scale_options(solve: Method) -> Method:
    """Add `--columns`, `--scale` and `--sd`, to be passed to `scaled_rows`."""
    return _columns(_scale(_sd(solve)))


def scaled_rows(
    work: Working, table: Table, columns: str | None, scale: scaling.Scale, sd: scaling.Convention
) -> list[tuple[Number, ...]]:
    """The rows of the chosen columns, with the working of any scaling."""
    raw = {plain(name): table.numbers(name) for name in table.columns(columns, numeric=True)}
    return scaling.standardize_table(work, table.labels(), raw, scale, sd=sd)


@table_method("standardize", "Standardising")
@_columns
@click.option("--method", type=one_of("z", "minmax"), default="z", show_default=True)
@_sd
def command(
    work: Working, table: Table, columns: str | None, method: scaling.Method, sd: scaling.Convention
) -> Results:
    """Put columns on one scale.

    \b
    Example:
      quizsmith solve standardize customers.csv --columns spend,visits --method minmax
    """
    return {"values": scaled_rows(work, table, columns, method, sd)}
