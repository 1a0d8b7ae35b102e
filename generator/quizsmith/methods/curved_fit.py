"""Regression equations that bend: a quadratic, and logged variables.

Logarithms are natural. A logged response is undone by `exp` alone, with no correction for bias.
"""

from collections.abc import Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

_SYMBOLS = {
    "yhat": r"\hat{y}",
    "change": r"\Delta\hat{y}",
    "logged": r"\ln \hat{y}",
    "start": r"x_{\text{old}}",
    "end": r"x_{\text{new}}",
}
_NO_SQUARE = "left out the squared term"

QUADRATIC = Formula(
    "Prediction from a quadratic",
    "yhat = b0 + b1 * x + b2 * x^2",
    symbols=_SYMBOLS,
    mistakes=[
        Mistake(_NO_SQUARE, "b0 + b1 * x"),
        Mistake("did not square x", "b0 + b1 * x + b2 * x"),
        Mistake("squared the coefficient along with x", "b0 + b1 * x + sign(b2) * (b2 * x)^2"),
    ],
)
QUADRATIC_CHANGE = Formula(
    "Change in the prediction",
    "change = b1 * (end - start) + b2 * (end^2 - start^2)",
    symbols=_SYMBOLS,
    mistakes=[
        Mistake(_NO_SQUARE, "b1 * (end - start)"),
        Mistake("squared the change in x", "b1 * (end - start) + b2 * (end - start)^2"),
    ],
)
TURNING_POINT = Formula(
    "Turning point of a quadratic",
    "turn = -b1 / (2 * b2)",
    symbols={"turn": r"x_{\text{turn}}"},
    where={"turn": r"where $\hat{y} = b_0 + b_1 x + b_2 x^2$ turns"},
    mistakes=[
        Mistake("left out the 2", "-b1 / b2"),
        Mistake("lost a minus sign", "b1 / (2 * b2)"),
    ],
)

_BASE_TEN = "used base 10, not base e"
_NOT_LOGGED = Mistake("did not take the logarithm of x", "b0 + b1 * x")
_COMMON_LOG = Mistake(_BASE_TEN, "b0 + b1 * log10(x)")
_SHORTCUT = "used the shortcut that holds only for small changes"
_NEW_LEVEL = "gave the new value as a percentage of the old, not the change"

LOG_X = Formula(
    "Prediction", "yhat = b0 + b1 * ln(x)", symbols=_SYMBOLS, mistakes=[_NOT_LOGGED, _COMMON_LOG]
)
LOG_Y = Formula("On the log scale", "logged = b0 + b1 * x", symbols=_SYMBOLS)
LOG_BOTH = Formula(
    "On the log scale", "logged = b0 + b1 * ln(x)", symbols=_SYMBOLS, mistakes=[_COMMON_LOG]
)
UNDO_LOG = Formula(
    "Undo the logarithm",
    "yhat = exp(logged)",
    symbols=_SYMBOLS,
    mistakes=[
        Mistake("left the prediction on the log scale", "logged"),
        Mistake(_BASE_TEN, "10^logged"),
    ],
)
LOG_X_CHANGE = Formula(
    "Change in the prediction",
    "change = b1 * ln(k)",
    symbols=_SYMBOLS,
    mistakes=[
        Mistake(_SHORTCUT, "b1 * (k - 1)"),
        Mistake("multiplied the slope by the factor, not its logarithm", "b1 * k"),
        Mistake(_BASE_TEN, "b1 * log10(k)"),
    ],
)
LOG_Y_CHANGE = Formula(
    "In per cent",
    "change = 100 * (exp(b1 * d) - 1)",
    symbols={"change": r"\text{change}"},
    mistakes=[
        Mistake(_SHORTCUT, "100 * b1 * d"),
        Mistake(_NEW_LEVEL, "100 * exp(b1 * d)"),
        Mistake("added the percentages for each unit, which compound", "100 * d * (exp(b1) - 1)"),
    ],
)
LOG_BOTH_CHANGE = Formula(
    "In per cent",
    "change = 100 * (k^b1 - 1)",
    symbols=LOG_Y_CHANGE.symbols,
    mistakes=[Mistake(_SHORTCUT, "100 * b1 * (k - 1)"), Mistake(_NEW_LEVEL, "100 * k^b1")],
)


def quadratic(
    work: Working, coefficients: Sequence[Number], x: Number, start: Number, end: Number
) -> None:
    """Steps `yhat` at `x`, `change` from `start` to `end`, and `turn`."""
    b0, b1, b2 = coefficients
    work.step(QUADRATIC, label="Prediction", b0=b0, b1=b1, b2=b2, x=x)
    work.step(QUADRATIC_CHANGE, b1=b1, b2=b2, start=start, end=end)
    work.say("The curve turns where its slope, $b_1 + 2 b_2 x$, is zero.")
    work.step(TURNING_POINT, b1=b1, b2=b2)


def logged_predictor(work: Working, b0: Number, b1: Number, x: Number, k: Number) -> None:
    """ŷ = b₀ + b₁ ln x. Steps `yhat`, and `change` when x is multiplied by `k`."""
    work.step(LOG_X, b0=b0, b1=b1, x=x)
    work.say(rf"The rise multiplies $x$ by $k = {show(k)}$, which adds $\ln k$ to $\ln x$.")
    work.step(LOG_X_CHANGE, b1=b1, k=k)


def logged_response(work: Working, b0: Number, b1: Number, x: Number, d: Number) -> None:
    """ln ŷ = b₀ + b₁x. Steps `yhat`, and `change` in per cent when x rises by `d`."""
    work.step(UNDO_LOG, logged=work.step(LOG_Y, b0=b0, b1=b1, x=x))
    work.say(
        r"Adding $d$ to $x$ adds $b_1 d$ to $\ln \hat{y}$, so it multiplies $\hat{y}$ by "
        r"$e^{b_1 d}$."
    )
    work.step(LOG_Y_CHANGE, b1=b1, d=d)


def logged_both(work: Working, b0: Number, b1: Number, x: Number, k: Number) -> None:
    """ln ŷ = b₀ + b₁ ln x. Steps `yhat`, and `change` in per cent when x is multiplied by `k`."""
    work.step(UNDO_LOG, logged=work.step(LOG_BOTH, b0=b0, b1=b1, x=x))
    work.say(
        f"The rise multiplies $x$ by $k = {show(k)}$. "
        r"That adds $b_1 \ln k$ to $\ln \hat{y}$, so it multiplies $\hat{y}$ by $k^{b_1}$."
    )
    work.step(LOG_BOTH_CHANGE, b1=b1, k=k)
