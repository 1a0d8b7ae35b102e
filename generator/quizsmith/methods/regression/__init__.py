"""Linear regression with an intercept. `p` counts the slopes, so the residual df is n − p − 1."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

TWO_PREDICTORS = {
    "b0": "intercept",
    "b1": "slopes",
    "b2": "slopes",
    "x1": "predictors",
    "x2": "predictors",
}
_HAT = {"yhat": r"\hat{y}"}
_SUMS = {"RSS": "residual sum of squares", "TSS": "total sum of squares"}
_SIZES = {"n": "rows", "p": "number of slopes"}

R_SQUARED = Formula(
    "Share of variation explained",
    "r2 = 1 - RSS / TSS",
    symbols={"r2": "R^2"},
    where={"r2": "share of variation explained"} | _SUMS,
    mistakes=[
        Mistake("gave the share left unexplained", "RSS / TSS"),
        Mistake("divided by RSS, not TSS", "(TSS - RSS) / RSS"),
    ],
)
ADJUSTED_R_SQUARED = Formula(
    "Share explained, adjusted for model size",
    "adj_r2 = 1 - (RSS / (n - p - 1)) / (TSS / (n - 1))",
    symbols={"adj_r2": r"R^2_{\text{adj}}"},
    where={"adj_r2": "adjusted $R^2$"} | _SUMS | _SIZES,
    mistakes=[
        Mistake("gave R², with no adjustment", "1 - RSS / TSS"),
        Mistake("used n − p, not n − p − 1", "1 - (RSS / (n - p)) / (TSS / (n - 1))"),
        Mistake("did not subtract the ratio from 1", "(RSS / (n - p - 1)) / (TSS / (n - 1))"),
    ],
)
RESIDUAL = Formula(
    "Residual",
    "e = y - yhat",
    symbols=_HAT,
    where={"e": "residual", "y": "actual", "yhat": "prediction"},
    mistakes=[Mistake("subtracted the observed value from the prediction", "yhat - y")],
)
OBSERVED = Formula(
    "Observed value",
    "y = yhat + e",
    symbols=_HAT,
    mistakes=[
        Mistake("subtracted the residual", "yhat - e"),
        Mistake("gave the fitted value", "yhat"),
    ],
)
DIFFERENCE = Formula(
    "Difference in the prediction",
    "difference = b1 * d1 + b2 * d2",
    symbols={"difference": r"\Delta\hat{y}", "d1": r"\Delta x_1", "d2": r"\Delta x_2"},
    mistakes=[
        Mistake("added the intercept, which cancels", "b0 + b1 * d1 + b2 * d2"),
        Mistake("left out the second predictor", "b1 * d1"),
        Mistake("gave the second term the wrong sign", "b1 * d1 - b2 * d2"),
    ],
)
_UNCHANGED = Mistake("left the coefficient as it was", "b")
PER_LARGER_UNIT = Formula(
    "Coefficient per larger unit",
    "rescaled = b * k",
    symbols={"rescaled": "b'"},
    mistakes=[Mistake("divided by the conversion factor", "b / k"), _UNCHANGED],
)
PER_SMALLER_UNIT = Formula(
    "Coefficient per smaller unit",
    "rescaled = b / k",
    symbols=PER_LARGER_UNIT.symbols,
    mistakes=[Mistake("multiplied by the conversion factor", "b * k"), _UNCHANGED],
)
LEVEL_GAP = Formula(
    "Difference between two levels",
    "gap = first - second",
    mistakes=[
        Mistake("compared the first level with the baseline", "first"),
        Mistake("subtracted the other way round", "second - first"),
        Mistake("added the two coefficients", "first + second"),
    ],
)
DUMMIES = Formula(
    "Dummies needed",
    "columns = sum(needed)",
    symbols={"needed": "(k - 1)"},
    mistakes=[
        Mistake("gave every level a column", "sum(k)"),
        Mistake("dropped one level in all, not one for each predictor", "sum(k) - 1"),
    ],
)

_NO_DUMMY = Mistake("left out the level's coefficient", "b0 + b1 * x1")
_NO_INTERACTION = "left out the interaction term"
_NO_INTERCEPT = "left out the intercept"
INTERACTION = Formula(
    "Prediction with an interaction",
    "yhat = b0 + b1 * x1 + b2 * x2 + b3 * x1 * x2",
    symbols=_HAT,
    where={"yhat": "prediction", **TWO_PREDICTORS, "b3": "interaction"},
    mistakes=[
        Mistake(_NO_INTERACTION, "b0 + b1 * x1 + b2 * x2"),
        Mistake(_NO_INTERCEPT, "b1 * x1 + b2 * x2 + b3 * x1 * x2"),
    ],
)
CONDITIONAL_SLOPE = Formula(
    "Slope with an interaction",
    "slope = b + b3 * other",
    mistakes=[
        Mistake(_NO_INTERACTION, "b"),
        Mistake("used only the interaction term", "b3 * other"),
    ],
)


@cache
def linear_equation(p: int) -> Formula:
    """ŷ = b₀ + b₁x₁ + …, written out for `p` predictors."""
    terms = " + ".join(f"b{j} * x{j}" for j in range(1, p + 1))
    unsigned = " + ".join(f"abs(b{j}) * x{j}" for j in range(1, p + 1))
    return Formula(
        "Prediction",
        f"yhat = b0 + {terms}",
        symbols=_HAT,
        where={"yhat": "prediction", **TWO_PREDICTORS} if p == 2 else {},
        mistakes=[
            Mistake(_NO_INTERCEPT, terms),
            Mistake("took every slope as positive", f"b0 + {unsigned}"),
        ],
    )


def predict(
    work: Working,
    coefficients: Sequence[Number],
    x: Sequence[Number],
    *,
    of: str = "",
    symbols: Mapping[str, str] | None = None,
    mistakes: Sequence[Mistake] = (),
) -> Number:
    """Step `yhat`. The coefficients come intercept first."""
    inputs: dict[str, Any] = {f"b{j}": b for j, b in enumerate(coefficients)}
    inputs |= {f"x{j}": value for j, value in enumerate(x, start=1)}
    return work.step(linear_equation(len(x)), of=of, symbols=symbols, mistakes=mistakes, **inputs)


def residual(
    work: Working, coefficients: Sequence[Number], x: Sequence[Number], y: Number
) -> Number:
    """Steps `yhat` and `e`."""
    return work.step(RESIDUAL, y=y, yhat=predict(work, coefficients, x))


def with_interaction(
    work: Working, coefficients: Sequence[Number], x: Sequence[Number], at: Sequence[Number]
) -> None:
    """Steps `yhat` at `x`, then `slope:1` and `slope:2`, each with the other predictor `at`."""
    b0, b1, b2, b3 = coefficients
    work.step(INTERACTION, b0=b0, b1=b1, b2=b2, b3=b3, x1=x[0], x2=x[1])
    for own, other, b in ((1, 2, b1), (2, 1, b2)):
        work.step(
            CONDITIONAL_SLOPE,
            of=str(own),
            label=f"Collect the terms in $x_{own}$",
            symbols={"b": f"b_{own}", "other": f"x_{other}", "slope": r"\Delta\hat{y}"},
            b=b,
            b3=b3,
            other=at[other - 1],
        )


def observed(work: Working, fitted: Number, residual: Number) -> None:
    """Step `y`, for a point P that is read from a residual plot."""
    yhat = work.find("yhat", fitted, label="P's fitted value, from the plot", symbol=_HAT["yhat"])
    e = work.find("e", residual, label="P's residual, from the plot", symbol="e")
    work.step(OBSERVED, yhat=yhat, e=e)


def compare_and_rescale(
    work: Working, b: Sequence[Number], gaps: Sequence[Number], factor: Number, is_larger: bool
) -> None:
    """Steps `difference`, for cases `gaps` apart, and `rescaled`: b₁ in another unit of x₁."""
    work.step(DIFFERENCE, b0=b[0], b1=b[1], b2=b[2], d1=gaps[0], d2=gaps[1])
    formula = PER_LARGER_UNIT if is_larger else PER_SMALLER_UNIT
    work.step(formula, symbols={"b": "b_1"}, b=b[1], k=factor)


def read_dummies(
    work: Working,
    line: Sequence[Number],
    shifts: Mapping[str, Number],
    x: Number,
    levels: Sequence[str],
    counts: Sequence[int],
) -> None:
    """Steps `yhat`, `gap` and `columns`. `levels` are one to predict for, then two to compare."""
    own, first, second = levels
    work.say(f"The dummy for {own}, $x_2$, is 1. The other dummies are 0, so they drop out.")
    predict(work, [*line, shifts[own]], [x, 1], mistakes=[_NO_DUMMY])
    symbols = {"first": rf"b_{{\text{{{first}}}}}", "second": rf"b_{{\text{{{second}}}}}"}
    work.step(LEVEL_GAP, symbols=symbols, first=shifts[first], second=shifts[second])
    work.say("A predictor with $k$ levels needs $k - 1$ dummies. Add these over the predictors.")
    work.step(DUMMIES, k=counts, needed=[k - 1 for k in counts])


def check_ranges(
    work: Working,
    coefficients: Sequence[Number],
    ranges: Sequence[tuple[Number, Number]],
    cases: Mapping[str, Sequence[int]],
    chosen: str,
) -> None:
    """Step `yhat` for the `chosen` case, then decision `outside`: those beyond either range."""
    predict(work, coefficients, cases[chosen])
    sides = {
        name: [(x > high) - (x < low) for x, (low, high) in zip(values, ranges, strict=True)]
        for name, values in cases.items()
    }
    words = ([("below", "within", "above")[side + 1] for side in both] for both in sides.values())
    work.matrix(["$x_1$ against its range", "$x_2$ against its range"], sides, words, "")
    outside = frozenset(name for name, both in sides.items() if any(both))
    wrong = {
        Mistake("checked only the first predictor"): frozenset(c for c in cases if sides[c][0]),
        Mistake("looked only for values above the range"): frozenset(
            c for c in cases if 1 in sides[c]
        ),
        Mistake("picked the cases that lie within the data"): frozenset(cases) - outside,
    }
    work.decide(
        "outside",
        outside,
        among=cases,
        label="Extrapolation",
        because="each case counts if even one of its predictors is below or above the training "
        "range",
        mistakes={mistake: pick for mistake, pick in wrong.items() if pick},
    )
