"""`quizsmith solve standardize`."""

import click

from quizsmith.cli.methods._scaling import columns_option, scaled_rows, sd_option
from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods import scaling
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working


@table_method("standardize", "Standardising")
@columns_option
@click.option("--method", type=one_of("z", "minmax"), default="z", show_default=True)
@sd_option
def command(
    work: Working, table: Table, columns: str | None, method: scaling.Method, sd: scaling.Convention
) -> Results:
    """Put columns on one scale.

    \b
    Example:
      quizsmith solve standardize customers.csv --columns spend,visits --method minmax
    """
    return {"values": scaled_rows(work, table, columns, method, sd)}
