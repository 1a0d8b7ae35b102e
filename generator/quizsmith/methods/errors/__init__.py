"""How far predictions miss. An error is actual minus predicted, and each mean divides by n."""

from collections.abc import Sequence

from quizsmith.methods.regression import RESIDUAL
from quizsmith.methods.scaling import SQUARE
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

_NOT_AVERAGED = "did not divide by n"

ABSOLUTE = Formula("Absolute error", "absolute = abs(e)")
TOTAL_SQUARED = Formula("Sum of squared errors", "SSE = sum(square)")
TOTAL_ABSOLUTE = Formula("Sum of absolute errors", "SAE = sum(absolute)")
MSE = Formula(
    "Mean squared error",
    "MSE = SSE / n",
    where={
        "MSE": "mean squared error",
        "SSE": r"$\sum (\text{actual} - \text{predicted})^2$",
        "n": "number of predictions",
    },
    mistakes=[
        Mistake(_NOT_AVERAGED, "SSE"),
        Mistake("divided by n − 1, not n", "SSE / (n - 1)"),
    ],
)
RMSE = Formula(
    "Root mean squared error",
    "RMSE = sqrt(MSE)",
    where={"RMSE": "root MSE", "MSE": "mean squared error"},
)
MAE = Formula(
    "Mean absolute error",
    "MAE = SAE / n",
    where={
        "MAE": "mean absolute error",
        "SAE": r"$\sum |\text{actual} - \text{predicted}|$",
        "n": "number of predictions",
    },
    mistakes=[Mistake(_NOT_AVERAGED, "SAE")],
)

_ROOT_FIRST = Mistake("took the root before dividing by n", "sqrt(SSE) / n")
_KEEPS_SIGNS = Mistake("averaged the errors with their signs", "sum(e) / n")


def error_measures(
    work: Working, actual: Sequence[Number], predicted: Sequence[Number], labels: Sequence[str]
) -> tuple[Number, Number, Number]:
    """Steps `MSE`, `RMSE` and `MAE`, after the table of errors. `labels` name its rows."""
    n = len(actual)
    errors = work.column(RESIDUAL, y=actual, yhat=predicted)
    squares = work.column(SQUARE, deviation=errors)
    sizes = work.column(ABSOLUTE, e=errors)
    sse = work.step(TOTAL_SQUARED, square=squares, shown=False)
    sae = work.step(TOTAL_ABSOLUTE, absolute=sizes, shown=False)
    work.table(
        ["", "Actual $y$", r"Predicted $\hat{y}$", r"$e = y - \hat{y}$", "$e^2$", "$|e|$"],
        zip(labels, actual, predicted, errors, squares, sizes, strict=True),
        footer=["Totals, SSE and SAE", "", "", "", sse, sae],
    )
    mse = work.step(MSE, SSE=sse, n=n)
    rmse = work.step(RMSE, MSE=mse, SSE=sse, n=n, mistakes=[_ROOT_FIRST])
    return mse, rmse, work.step(MAE, SAE=sae, e=errors, n=n, mistakes=[_KEEPS_SIGNS])
