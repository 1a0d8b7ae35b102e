"""A straight line by least squares, worked by hand. A residual is observed minus predicted."""

from collections.abc import Sequence

from quizsmith.methods import regression
from quizsmith.methods.regression_summary import RESIDUAL_DF, RSE, SLOPE
from quizsmith.methods.scaling import DEVIATION, MEAN, SQUARE
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Calculation

PRODUCT = Formula("Product of deviations", "product = dx * dy")
TOTAL = Formula("Total", "S = sum(term)")
LINE_INTERCEPT = Formula(
    "Intercept of a line",
    "b0 = ybar - b1 * xbar",
    symbols={"ybar": r"\bar{y}", "xbar": r"\bar{x}"},
    where={"b0": "intercept", "ybar": "mean response", "xbar": "mean"},
    mistakes=[
        Mistake("added the slope's term to the mean", "ybar + b1 * xbar"),
        Mistake("swapped the two means", "xbar - b1 * ybar"),
    ],
)
RSS = Formula(
    "Residual sum of squares",
    "RSS = sum(e^2)",
    where={"RSS": "residual sum of squares", "e": "residual"},
    mistakes=[
        Mistake("added the sizes of the residuals, not their squares", "sum(abs(e))"),
        Mistake("averaged the squared residuals", "mean(e^2)"),
    ],
)
TSS = Formula(
    "Total sum of squares",
    "TSS = sum((y - ybar)^2)",
    symbols={"ybar": r"\bar{y}"},
    where={"TSS": "total sum of squares", "ybar": "mean of $y$"},
    mistakes=[
        Mistake("did not subtract the mean", "sum(y^2)"),
        Mistake("divided by n − 1, so gave the variance", "sum((y - ybar)^2) / (n - 1)"),
    ],
)

_SLOPE_SLIPS = (
    Mistake("turned the ratio upside down", "S_xx / S_xy"),
    Mistake("divided by the sum of squares of y, not of x", "S_xy / sum(dy^2)"),
    Mistake("did not subtract the means", "sum(x * y) / sum(x^2)"),
)
_RSE_SLIPS = (
    Mistake("divided by n, not the degrees of freedom", "sqrt(RSS / n)"),
    Mistake("left out the square root", "RSS / df"),
)


def mean_of(work: Working, values: Sequence[Number], letter: str) -> Number:
    """Step `mean:x`, for the variable with that `letter`. It is worked out only once."""
    if isinstance(earlier := work.named.get(f"mean:{letter}"), Calculation):
        return earlier.value
    return work.step(
        MEAN,
        of=letter,
        label=f"Mean of ${letter}$",
        symbols={"mean": rf"\bar{{{letter}}}", "x": f"{letter}_i"},
        x=values,
        n=len(values),
    )


def fit_line(work: Working, x: Sequence[Number], y: Sequence[Number]) -> tuple[Number, Number]:
    """Steps `b1` and `b0`, with the table of deviations. Gives the intercept first."""
    xbar, ybar = mean_of(work, x, "x"), mean_of(work, y, "y")
    dx = work.column(DEVIATION, of="x", x=x, mean=xbar)
    dy = work.column(DEVIATION, of="y", x=y, mean=ybar)
    squares, products = work.column(SQUARE, deviation=dx), work.column(PRODUCT, dx=dx, dy=dy)
    sxx = work.step(TOTAL, of="xx", term=squares, shown=False)
    sxy = work.step(TOTAL, of="xy", term=products, shown=False)
    work.table(
        [r"$x - \bar{x}$", r"$y - \bar{y}$", r"$(x - \bar{x})^2$", r"$(x - \bar{x})(y - \bar{y})$"],
        zip(dx, dy, squares, products, strict=True),
        footer=["Totals, $S_{xx}$ and $S_{xy}$", "", sxx, sxy],
    )
    b1 = work.step(SLOPE, S_xy=sxy, S_xx=sxx, x=x, y=y, dy=dy, mistakes=_SLOPE_SLIPS)
    return work.step(LINE_INTERCEPT, ybar=ybar, b1=b1, xbar=xbar), b1


def residual_sum(
    work: Working, line: Sequence[Number], x: Sequence[Number], y: Sequence[Number]
) -> Number:
    """Step `RSS`, with the table of residuals. `line` is the intercept, then the slope."""
    fitted = work.column(regression.linear_equation(1), b0=line[0], b1=line[1], x1=x)
    residuals = work.column(regression.RESIDUAL, y=y, yhat=fitted)
    work.table(
        ["$x$", "$y$", r"$\hat{y}$", r"$e = y - \hat{y}$"],
        zip(x, y, fitted, residuals, strict=True),
    )
    return work.step(RSS, e=residuals)


def goodness(work: Working, y: Sequence[Number], rss: Number, p: int) -> None:
    """Steps `TSS`, `r2`, `df` and `RSE`, for a fit with an intercept and `p` slopes."""
    tss = work.step(TSS, y=y, ybar=mean_of(work, y, "y"), n=len(y))
    work.step(regression.R_SQUARED, RSS=rss, TSS=tss)
    df = work.step(RESIDUAL_DF, n=len(y), p=p)
    work.step(RSE, RSS=rss, df=df, n=len(y), mistakes=_RSE_SLIPS)
