"""Mean error and MAPE. An error is actual minus forecast, and a percentage is of the actual."""

from collections.abc import Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, size
from quizsmith.working.sheet import Working

TOO_LOW, TOO_HIGH = "Too low", "Too high"

_SYMBOLS = {"yhat": r"\hat{y}"}
_NOT_AVERAGED = "did not divide by n"

ERROR = Formula(
    "Error",
    "e = y - yhat",
    symbols=_SYMBOLS,
    mistakes=[Mistake("subtracted the actual value from the forecast", "yhat - y")],
)
MEAN_ERROR = Formula(
    "Mean error",
    "ME = sum(e) / n",
    where={"e": "actual − forecast", "n": "number of forecasts"},
    mistakes=[
        Mistake("dropped the signs of the errors", "sum(abs(e)) / n"),
        Mistake(_NOT_AVERAGED, "sum(e)"),
    ],
)
PERCENTAGE = Formula(
    "Absolute percentage error",
    "APE = 100 * abs(e) / y",
    where={"e": "actual − forecast", "y": "actual"},
    mistakes=[
        Mistake("divided by the forecast, not the actual value", "100 * abs(e) / yhat"),
        Mistake("kept the signs of the percentages", "100 * e / y"),
    ],
)
MAPE = Formula(
    "Mean absolute percentage error",
    "MAPE = sum(APE) / n",
    where={"n": "number of forecasts"},
    mistakes=[
        Mistake("divided the total miss by the total actual value", "100 * sum(abs(e)) / sum(y)"),
        Mistake(_NOT_AVERAGED, "sum(APE)"),
    ],
)


def score_forecasts(
    work: Working, actual: Sequence[Number], forecast: Sequence[Number], labels: Sequence[str]
) -> None:
    """Step `ME` and its `direction`; step `MAPE`, and the row that adds `most` to it."""
    if min(actual) <= 0:
        raise Degenerate("a percentage error needs actual values above 0")
    n, errors = len(actual), work.column(ERROR, y=actual, yhat=forecast)
    work.table(
        ["", "Actual, $y$", r"Forecast, $\hat{y}$", r"$e = y - \hat{y}$"],
        zip(labels, actual, forecast, errors, strict=True),
    )
    mean = work.step(MEAN_ERROR, e=errors, n=n)
    work.compare(
        "direction",
        mean,
        0,
        above=TOO_LOW,
        below=TOO_HIGH,
        label="The forecasts",
        because=f"the actual values tend to be {'above' if mean > 0 else 'below'} the forecasts",
        mistakes={
            Mistake("read the sign of the mean error backwards"): TOO_HIGH if mean > 0 else TOO_LOW
        },
    )
    percentages = work.column(PERCENTAGE, e=errors, y=actual, yhat=forecast)
    work.table(
        ["", "$|e|$", "$y$", r"$\text{APE} = 100\,|e| / y$"],
        zip(labels, map(size, errors), actual, percentages, strict=True),
    )
    work.step(MAPE, APE=percentages, n=n, e=errors, y=actual)
    by_miss = work.makes(Mistake("picked the largest miss, not the largest percentage"))
    work.best(
        "most",
        dict(zip(labels, map(size, errors) if by_miss else percentages, strict=True)),
        max,
        label="Adds most",
        because="its miss is the largest share of its actual value",
    )
