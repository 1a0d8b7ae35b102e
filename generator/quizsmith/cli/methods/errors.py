"""`quizsmith solve errors`."""

import click

from quizsmith.cli.solving import Results, table_method
from quizsmith.methods.errors import error_measures
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working


@table_method("errors", "Prediction errors", fewest_rows=1)
@click.option("--actual", metavar="COLUMN", required=True, help="The observed values.")
@click.option("--predicted", metavar="COLUMN", required=True, help="The model's predictions.")
def command(work: Working, table: Table, actual: str, predicted: str) -> Results:
    """Score predictions by MSE, RMSE and MAE.

    Each mean divides by the number of rows.

    \b
    Example:
      quizsmith solve errors customers.csv --actual spend --predicted forecast
    """
    if table.name(actual) == table.name(predicted):
        raise InputError(
            f'--actual and --predicted both name "{table.name(actual)}". Give two columns.'
        )
    mse, rmse, mae = error_measures(
        work, table.numbers(actual), table.numbers(predicted), table.labels()
    )
    return {"mse": mse, "rmse": rmse, "mae": mae}
