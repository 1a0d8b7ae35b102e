"""Splitting prediction error where the truth is known: y = f(x) + ε, with ε independent of x.

Predictions from repeated training sets are taken as equally likely, so their variance divides by
their number.
"""

from collections.abc import Sequence

from quizsmith.methods.scaling import sum_of_squares
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

_SYMBOLS = {
    "f": "f(x)",
    "yhat": r"\hat{y}",
    "mean": r"\bar{p}",
    "epsilon": r"\varepsilon",
    "noise": r"\text{Var}(\varepsilon)",
    "bias2": r"\text{Bias}^2",
    "variance": r"\text{Variance}",
    "expected": r"\text{Expected MSE}",
}
_NO_NOISE = "left out the irreducible error"
_SWAPPED = "took the prediction's distance from f(x) to be irreducible"

TRUE_MEAN = Formula("True mean", "f = beta0 + beta1 * x", symbols=_SYMBOLS)
FITTED = Formula("Prediction", "yhat = b0 + b1 * x", symbols=_SYMBOLS)
REDUCIBLE = Formula(
    "Reducible part",
    "r = f - yhat",
    symbols=_SYMBOLS,
    mistakes=[
        Mistake("gave the whole prediction error", "y - yhat"),
        Mistake("swapped the reducible and irreducible parts", "y - f"),
        Mistake("subtracted the other way round", "yhat - f"),
    ],
)
ERROR_TERM = Formula(
    "Error term",
    "epsilon = y - f",
    symbols=_SYMBOLS,
    mistakes=[
        Mistake("took ε to be the residual, y − ŷ", "y - yhat"),
        Mistake(_SWAPPED, "f - yhat"),
    ],
)
NOISE = Formula(
    "Irreducible error",
    "noise = sigma^2",
    symbols=_SYMBOLS,
    mistakes=[Mistake("used the SD of ε, not its variance", "sigma")],
)
ONE_FIT = Formula(
    "Expected squared error of one fit",
    "expected = r^2 + noise",
    symbols=_SYMBOLS | {"expected": r"E(y - \hat{y})^2"},
    where={
        "expected": "expected squared error",
        "r": r"true mean $f(x)$ − prediction $\hat{y}$",
        "noise": r"noise variance, $\sigma^2$",
    },
    mistakes=[
        Mistake(_NO_NOISE, "r^2"),
        Mistake("did not square the reducible part", "r + noise"),
        Mistake("squared this one observation's error", "(y - yhat)^2"),
    ],
)
MEAN_PREDICTION = Formula("Mean of the $m$ predictions $p$", "mean = sum(p) / m", symbols=_SYMBOLS)
SQUARED_BIAS = Formula(
    "Squared bias",
    "bias2 = (mean - f)^2",
    symbols=_SYMBOLS,
    where={"mean": "mean of the fits' predictions $p$", "f": "true mean"},
    mistakes=[
        Mistake("gave the size of the bias, unsquared", "abs(mean - f)"),
        Mistake("squared each miss before averaging", "mean((p - f)^2)"),
    ],
)
VARIANCE = Formula(
    "Spread of the predictions",
    "variance = SS / m",
    symbols=_SYMBOLS,
    where={"SS": r"$\sum (p - \bar{p})^2$", "m": "number of fits"},
    mistakes=[
        Mistake("divided by one less than the number of fits", "SS / (m - 1)"),
        Mistake("measured the spread about f(x), not the mean prediction", "mean((p - f)^2)"),
    ],
)
EXPECTED_MSE = Formula(
    "Bias-variance decomposition",
    "expected = bias2 + variance + noise",
    symbols=_SYMBOLS,
    where={"noise": r"noise variance, $\sigma^2$"},
    mistakes=[
        Mistake(_NO_NOISE, "bias2 + variance"),
        Mistake("added just the unsquared bias and the variance", "mean - f + variance"),
    ],
)


def split_error(
    work: Working,
    truth: Sequence[Number],
    fitted: Sequence[Number],
    point: Sequence[Number],
    sigma: Number,
) -> None:
    """Steps `r`, `epsilon`, `noise` and `expected`. Each line is an intercept and a slope."""
    x, y = point
    f = work.step(TRUE_MEAN, beta0=truth[0], beta1=truth[1], x=x)
    yhat = work.step(FITTED, b0=fitted[0], b1=fitted[1], x=x)
    gap = work.step(REDUCIBLE, f=f, yhat=yhat, y=y)
    work.step(ERROR_TERM, y=y, f=f, yhat=yhat)
    noise = work.step(NOISE, sigma=sigma, r=gap, mistakes=[Mistake(_SWAPPED, "r^2")])
    work.step(ONE_FIT, r=gap, noise=noise, y=y, yhat=yhat)


def bias_and_variance(
    work: Working, predictions: Sequence[Number], f: Number, sigma: Number
) -> None:
    """Steps `bias2`, `variance` and `expected`, at one value of x."""
    m = len(predictions)
    mean = work.step(MEAN_PREDICTION, p=predictions, m=m)
    bias2 = work.step(SQUARED_BIAS, mean=mean, f=f, p=predictions)
    header = ["$p$", r"$p - \bar{p}$", r"$(p - \bar{p})^2$"]
    total = sum_of_squares(work, predictions, mean, header)
    variance = work.step(VARIANCE, SS=total, m=m, p=predictions, f=f)
    noise = work.step(NOISE, sigma=sigma)
    work.step(EXPECTED_MSE, bias2=bias2, variance=variance, noise=noise, mean=mean, f=f)
