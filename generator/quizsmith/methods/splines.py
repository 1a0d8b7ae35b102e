"""Regression splines in the truncated power basis. A count of coefficients has the intercept."""

from collections.abc import Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

_KNOTS = {"K": "number of knots"}

HINGE = Formula(
    "Distance past a knot",
    "h = max(x - k, 0)",
    where={"h": "$(x - k)_+$", "x": "predictor", "k": "knot"},
    mistakes=[
        Mistake("kept a negative bracket, which should be 0", "x - k"),
        Mistake("used x itself past a knot, not x minus the knot", "x * max(sign(x - k), 0)"),
    ],
)
LINEAR_SPLINE = Formula(
    "Prediction",
    "yhat = b0 + b1 * x + b2 * h1 + b3 * h2",
    symbols={"yhat": r"\hat{y}"},
    mistakes=[Mistake("left out the knots' terms", "b0 + b1 * x")],
)
LAST_SLOPE = Formula(
    "Slope past the last knot",
    "slope = b1 + b2 + b3",
    mistakes=[
        Mistake("took the last coefficient for the slope, not the change in slope", "b3"),
        Mistake("switched off the first knot's term at the second knot", "b1 + b3"),
        Mistake("left out the coefficient of x", "b2 + b3"),
    ],
)
SEPARATE_CUBICS = Formula(
    "Coefficients of separate cubics",
    "separate = 4 * (K + 1)",
    symbols={"separate": r"\text{separate}"},
    where={"separate": "coefficients of unjoined cubics", **_KNOTS},
    mistakes=[
        Mistake("counted one piece for each knot", "4 * K"),
        Mistake("left out each piece's intercept", "3 * (K + 1)"),
    ],
)
CUBIC_SPLINE = Formula(
    "Coefficients of a cubic spline",
    "spline = 4 + K",
    symbols={"spline": r"\text{spline}"},
    where={"spline": "those of a cubic spline", **_KNOTS},
    mistakes=[
        Mistake("left out the intercept", "3 + K"),
        Mistake("made only the values agree at each knot", "4 + 3 * K"),
        Mistake("gave the count for a natural spline", "K"),
    ],
)


def read_linear(
    work: Working, coefficients: Sequence[Number], knots: Sequence[Number], x: Number
) -> None:
    """Steps `yhat` at `x`, and `slope` past the second of two knots."""
    b0, b1, b2, b3 = coefficients
    h1, h2 = (
        work.step(
            HINGE, of=str(j), label=f"Past the knot at {show(k)}", symbols={"h": f"h_{j}"}, x=x, k=k
        )
        for j, k in enumerate(knots, start=1)
    )
    work.step(LINEAR_SPLINE, b0=b0, b1=b1, b2=b2, b3=b3, x=x, h1=h1, h2=h2)
    work.say("Past the last knot, both brackets rise in step with $x$, so the coefficients add.")
    work.step(LAST_SLOPE, b1=b1, b2=b2, b3=b3)


def count_cubic(work: Working, knots: int) -> None:
    """Steps `separate`, for cubics that need not meet, and `spline`."""
    work.say("$K$ knots make $K + 1$ pieces, and a cubic has four coefficients.")
    work.step(SEPARATE_CUBICS, K=knots)
    work.say("Each knot brings four new coefficients and three constraints, so it adds one.")
    work.step(CUBIC_SPLINE, K=knots)
