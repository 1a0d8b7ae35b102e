"""`quizsmith solve standardize`."""

import click

from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.exchange.table import Table
from quizsmith.methods import scaling
from quizsmith.solver.text import plain
from quizsmith.solver.working import Working


@table_method("standardize", "Standardising")
@click.option("--columns", metavar="A,B", help="[default: every column of numbers but an id]")
@click.option("--method", type=one_of("z", "minmax"), default="z", show_default=True)
@click.option("--sd", type=one_of("sample", "population"), default="sample", show_default=True)
def command(
    work: Working, table: Table, columns: str | None, method: scaling.Method, sd: scaling.Convention
) -> Results:
    """Put columns on one scale.

    \b
    Example:
      quizsmith solve standardize customers.csv --columns spend,visits --method minmax
    """
    raw = {plain(name): table.numbers(name) for name in table.columns(columns, numeric=True)}
    return {"values": scaling.standardize_table(work, table.labels(), raw, method, sd=sd)}
