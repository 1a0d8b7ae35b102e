"""The "errors" entry of `solve`."""

from quizsmith.methods.errors import error_measures
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working


@on_table(
    "Prediction errors",
    Option("actual", "The observed values.", "COLUMN", required=True),
    Option("predicted", "The model's predictions.", "COLUMN", required=True),
    fewest_rows=1,
)
def entry(work: Working, table: Table, actual: str, predicted: str) -> Results:
    """Score predictions by MSE, RMSE and MAE.

    Each mean divides by the number of rows.

    Example: customers.csv `actual='spend'` `predicted='forecast'`
    """
    if table.name(actual) == table.name(predicted):
        raise InputError(
            f'{setting("actual")} and {setting("predicted")} both name "{table.name(actual)}".',
            "Give two columns.",
        )
    mse, rmse, mae = error_measures(
        work, table.numbers(actual), table.numbers(predicted), table.labels()
    )
    return {"mse": mse, "rmse": rmse, "mae": mae}
