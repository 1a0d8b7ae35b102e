"""Checks on a fit's predictors and points: variance inflation, leverage and influence."""

from collections.abc import Mapping, Sequence

from quizsmith.methods.fitting import Column, least_squares
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, fixed, show, size
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Scores

Point = tuple[Number, Number]

VIF = Formula(
    "Variance inflation factor",
    "VIF = 1 / (1 - r2)",
    symbols={"r2": "R_j^2"},
    where={"VIF": "variance inflation factor", "r2": "$R^2$ of $x_j$ on the other predictors"},
    mistakes=[
        Mistake("squared R² again", "1 / (1 - r2^2)"),
        Mistake("gave the tolerance, 1 − R², and not its reciprocal", "1 - r2"),
        Mistake("divided by R², not 1 − R²", "1 / r2"),
    ],
)
SE_INFLATION = Formula(
    "Inflation of the standard error",
    "factor = sqrt(VIF)",
    symbols={"factor": r"\text{factor}"},
    where={"factor": "how many times as large the SE is"},
    mistakes=[
        Mistake("gave the factor for the variance, not the standard error", "VIF"),
        Mistake("squared the VIF in place of taking its root", "VIF^2"),
    ],
)
LEVERAGE = Formula(
    "Leverage",
    "h = 1 / n + (x - xbar)^2 / S_xx",
    symbols={"xbar": r"\bar{x}", "S_xx": "S_{xx}"},
    where={
        "h": "leverage",
        "n": "rows",
        "x": "the point's predictor",
        "xbar": "its mean",
        "S_xx": r"$\sum (x - \bar{x})^2$",
    },
    mistakes=[
        Mistake("left out 1/n", "(x - xbar)^2 / S_xx"),
        Mistake("did not square the distance from the mean", "1 / n + abs(x - xbar) / S_xx"),
    ],
)

_WHOLE_MODEL = Mistake("used the R² of the model for the response", "1 / (1 - whole)")
_BY_RESIDUAL = Mistake("went by the distance from the line, not from the mean of x")
_LARGEST_X = Mistake("took the largest x, not the one furthest from the mean")
_BY_LEVERAGE = Mistake("took a point far from the others in x to be far from the line")
_ONLY_ABOVE = Mistake("looked only at the points above the line")
_LEVERAGE_ALONE = Mistake("went by the leverage alone")
_RESIDUAL_ALONE = Mistake("went by the residual alone")


def shares_explained(predictors: Mapping[str, Column]) -> dict[str, float]:
    """The R² of each predictor, when it is regressed on all the others."""
    shares = {}
    for name, values in predictors.items():
        fit = least_squares(values, {n: column for n, column in predictors.items() if n != name})
        shares[name] = 1 - fit.rss / fit.tss
    return shares


def inflation(
    work: Working, shares: Mapping[str, Number], whole: Number, first: str, limit: Number
) -> None:
    """Steps `VIF:first` and `factor`, then decision `high`: those whose VIF is over `limit`.

    `shares` are from `shares_explained`. `whole` is the R² of the model for the response.
    """
    vif = work.step(VIF, of=first, r2=shares[first], whole=whole, mistakes=[_WHOLE_MODEL])
    work.say("The VIF multiplies the slope's variance, and the standard error is the root of that.")
    work.step(SE_INFLATION, VIF=vif)
    vifs = {
        name: vif if name == first else work.step(VIF, of=name, r2=share)
        for name, share in shares.items()
    }
    work.decide(
        "high",
        frozenset(name for name in vifs if vifs[name] > limit),
        among=vifs,
        label="Over the limit",
        because=f"a predictor counts if its own VIF is over {show(limit)}",
        compares=Scores("over", vifs, threshold=limit),
    )


def unusual_points(work: Working, marked: Mapping[str, Point], rest: Sequence[Point]) -> None:
    """Among the `marked` points of a straight-line fit, decisions `leverage`, `outlier` and `pull`.

    They are the highest leverage, which is step `h`; the largest residual in size; and the point
    whose removal changes the slope most.
    """
    xs = [x for x, _ in (*marked.values(), *rest)]
    xbar = sum(xs) / len(xs)
    b0, b1 = line_through([*marked.values(), *rest])
    residuals = {name: y - b0 - b1 * x for name, (x, y) in marked.items()}
    furthest = max(marked, key=lambda name: size(marked[name][0] - xbar))
    outlier = max(marked, key=lambda name: size(residuals[name]))
    name = work.decide(
        "leverage",
        furthest,
        among=marked,
        label="Highest leverage",
        because="its $x$ is furthest from the mean of $x$, on either side",
        mistakes={_BY_RESIDUAL: outlier, _LARGEST_X: max(marked, key=lambda name: marked[name][0])},
    )
    x = work.find("x", marked[name][0], label="Its $x$, from the plot", symbol="x")
    work.step(LEVERAGE, n=len(xs), x=x, xbar=xbar, S_xx=sum((x - xbar) ** 2 for x in xs))
    work.decide(
        "outlier",
        outlier,
        among=marked,
        label="Largest residual",
        because="its vertical distance from the line is the greatest",
        mistakes={_BY_LEVERAGE: furthest, _ONLY_ABOVE: max(marked, key=residuals.__getitem__)},
    )
    slopes = slopes_without(marked, rest)
    refits = ", ".join(f"{fixed(slope, 2)} without {name}" for name, slope in slopes.items())
    work.decide(
        "pull",
        max(slopes, key=lambda name: abs(slopes[name] - b1)),
        among=marked,
        label="Most pull on the slope",
        because="it is both far from the mean of $x$ and off the trend of the other points. "
        f"Refitting bears this out: the slope of {fixed(b1, 2)} becomes {refits}",
        mistakes={_LEVERAGE_ALONE: furthest, _RESIDUAL_ALONE: outlier},
    )


def line_through(points: Sequence[Point]) -> tuple[float, float]:
    """The least-squares intercept and slope."""
    from statistics import linear_regression

    line = linear_regression([float(x) for x, _ in points], [float(y) for _, y in points])
    return line.intercept, line.slope


def slopes_without(marked: Mapping[str, Point], rest: Sequence[Point]) -> dict[str, float]:
    """The slope when each marked point in turn is left out."""
    return {
        name: line_through([*(p for other, p in marked.items() if other != name), *rest])[1]
        for name in marked
    }
