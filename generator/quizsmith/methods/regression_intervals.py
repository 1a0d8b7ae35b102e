"""Intervals about a fitted value: for the mean response, and for one new response."""

from collections.abc import Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

_SYMBOLS = {
    "yhat": r"\hat{y}",
    "fit": r"\text{SE}_{\text{fit}}",
    "new": r"\text{SE}_{\text{new}}",
    "critical": "t^*",
    "mean_limit": r"U_{\text{mean}}",
    "new_limit": r"U_{\text{new}}",
}
_SHARED = {"yhat": "fitted value", "fit": "its standard error", "critical": "critical value"}
_NO_CRITICAL = "left out the critical value"

MEAN_LIMIT = Formula(
    "Upper confidence limit",
    "mean_limit = yhat + critical * fit",
    symbols=_SYMBOLS,
    where={"mean_limit": "upper confidence limit", **_SHARED},
    mistakes=[
        Mistake(_NO_CRITICAL, "yhat + fit"),
        Mistake("used the RSE, not the fitted value's standard error", "yhat + critical * RSE"),
        Mistake("divided the standard error by √n again", "yhat + critical * fit / sqrt(n)"),
    ],
)
NEW_ERROR = Formula(
    "Standard error for one new case",
    "new = sqrt(fit^2 + RSE^2)",
    symbols=_SYMBOLS,
    where={"new": "standard error for one new case", "RSE": "residual standard error"},
    mistakes=[
        Mistake("added the standard errors, not their squares", "fit + RSE"),
        Mistake("left out the uncertainty in the line", "RSE"),
        Mistake("left out the scatter of single cases about the line", "fit"),
    ],
)
NEW_LIMIT = Formula(
    "Upper prediction limit",
    "new_limit = yhat + critical * new",
    symbols=_SYMBOLS,
    where={"new_limit": "upper prediction limit"},
    mistakes=[Mistake(_NO_CRITICAL, "yhat + new")],
)
_DISTANCE = Formula(
    "Distance from the mean",
    "distance = abs(x - xbar)",
    symbols={"distance": "d", "xbar": r"\bar{x}"},
)
_FURTHEST = Mistake("picked the value at which they are widest")
_LARGEST_X = Mistake("took the intervals to widen as x grows")


def upper_limits(
    work: Working, yhat: Number, se: Number, rse: Number, critical: Number, n: int
) -> None:
    """Steps `mean_limit`, `new` and `new_limit`. `se` is the standard error of `yhat`."""
    work.step(MEAN_LIMIT, yhat=yhat, critical=critical, fit=se, RSE=rse, n=n)
    work.say("One new case also scatters about the line, so the two variances add.")
    new = work.step(NEW_ERROR, fit=se, RSE=rse)
    work.step(NEW_LIMIT, yhat=yhat, critical=critical, new=new)


def narrowest(work: Working, values: Sequence[Number], xbar: Number) -> None:
    """Decision `narrowest`: at which of `values` a straight line's intervals are narrowest."""
    distances = {
        show(x): work.step(_DISTANCE, of=show(x), x=x, xbar=xbar, shown=False) for x in values
    }
    work.table(["$x$", *distances], [[r"$|x - \bar{x}|$", *distances.values()]])
    work.best(
        "narrowest",
        {show(x): x for x in values} if work.makes(_LARGEST_X) else distances,
        min,
        label="Narrowest",
        because="it is nearest to the mean of $x$, where the line is known best",
        reversed_by=_FURTHEST,
    )
