"""A least-squares fit, worked through and tested. Tests are two-sided, and intervals are 95%."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.methods.fitting import Column, Fit, least_squares
from quizsmith.methods.regression import ADJUSTED_R_SQUARED, R_SQUARED
from quizsmith.methods.significance import decide_significant, kept_sign
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, fixed, show
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Cell

INTERCEPT_NAME = "(Intercept)"

_MOST_EQUATIONS_SHOWN = 5
_SMALLEST_P = 1e-300
_ESTIMATE = {"b": "estimate", "SE": "its standard error"}

KEPT_SIGN = kept_sign("t")
SLOPE = Formula(
    "Slope",
    "b1 = S_xy / S_xx",
    symbols={"S_xy": "S_{xy}", "S_xx": "S_{xx}"},
    where={"S_xy": r"$\sum (x - \bar{x})(y - \bar{y})$", "S_xx": r"$\sum (x - \bar{x})^2$"},
)
INTERCEPT = Formula(
    "Intercept",
    "b0 = ybar - sum(b * xbar)",
    symbols={"ybar": r"\bar{y}", "xbar": r"\bar{x}_j", "b": "b_j"},
)
RESIDUAL_DF = Formula(
    "Residual degrees of freedom",
    "df = n - p - 1",
    where={"df": "residual degrees of freedom", "n": "rows", "p": "number of slopes"},
    mistakes=[
        Mistake("did not count the intercept", "n - p"),
        Mistake("did not count the predictors", "n - 1"),
    ],
)
RSE = Formula(
    "Residual standard error",
    "RSE = sqrt(RSS / df)",
    where={"RSE": "residual standard error", "df": "residual degrees of freedom"},
)
F_OVERALL = Formula(
    "F statistic",
    "F = ((TSS - RSS) / p) / (RSS / df)",
    where={
        "TSS": "total sum of squares",
        "RSS": "residual sum of squares",
        "p": "number of slopes",
        "df": "residual degrees of freedom",
    },
)
STANDARD_ERROR = Formula("Standard error", "SE = RSE * sqrt(c)")
T_VALUE = Formula(
    "t value",
    "t = b / SE",
    where=_ESTIMATE,
    mistakes=[
        Mistake("divided the standard error by the estimate", "SE / b"),
        Mistake("divided by the square of the standard error", "b / SE^2"),
    ],
)
SE_FROM_T = Formula(
    "Standard error from a t value",
    "SE = b / t",
    mistakes=[
        Mistake("multiplied the estimate by the t value", "b * t"),
        Mistake("divided the t value by the estimate", "t / b"),
    ],
)
LOWER_LIMIT = Formula("Lower limit", "lower = b - critical * SE", symbols={"critical": "t_{0.975}"})
UPPER_LIMIT = Formula("Upper limit", "upper = b + critical * SE", symbols=LOWER_LIMIT.symbols)


@dataclass(frozen=True)
class Summary:
    """Each list has the intercept first."""

    coefficients: list[float]
    std_errors: list[Number]
    t: list[Number]
    p: list[float]
    ci: list[tuple[Number, Number]]
    rss: Number
    rse: Number
    r2: Number
    adj_r2: Number
    f: Number
    f_p: float


def critical_t(df: int, percent: int = 5) -> float:
    """The value that |t| passes in `percent` of samples."""
    from scipy.special import stdtrit

    return float(stdtrit(df, 1 - percent / 200))


def fill_blanks(
    work: Working,
    b: Mapping[str, Number],
    t: Mapping[str, Number],
    se: Number,
    n: int,
    critical: Number,
) -> None:
    """Steps `t` of the first slope, from its `se`; `SE` of the second; `df`; and `significant`."""
    first, second, *_ = b
    t = {name: t[name] for name in b if name != first}
    t[first] = work.step(T_VALUE, b=b[first], SE=se)
    work.step(SE_FROM_T, b=b[second], t=t[second])
    work.step(RESIDUAL_DF, n=n, p=len(b))
    decide_significant(work, "t", t, critical, sorted(b))


def regress(
    work: Working,
    response: str,
    y: Column,
    predictors: Mapping[str, Column],
    row_numbers: Sequence[int] = (),
) -> Summary:
    """Fit the column named `response` on `predictors`, and test the fit."""
    import numpy as np

    observed = np.asarray(y, dtype=float)
    if observed.min() == observed.max():
        raise Degenerate(f'the response "{response}" is constant, so there is nothing to explain')
    if len(observed) == len(predictors) + 1:
        raise Degenerate(
            f"{len(observed)} rows and as many coefficients leave no residual degrees of freedom. "
            "Use fewer terms or more rows"
        )
    fit = least_squares(observed, predictors)
    if fit.rss <= fit.noise:
        raise Degenerate(
            f'the fit is perfect: "{response}" is a linear function of the terms, to within '
            "rounding, so there are no standard errors or tests. Check that no term is made from it"
        )
    _coefficients(work, fit, observed, predictors)
    columns = np.array([observed, observed - fit.residuals, fit.residuals, fit.residuals**2])
    numbers = row_numbers or range(1, len(observed) + 1)
    work.table(
        ["Row", "$y$", r"$\hat{y}$", r"$e = y - \hat{y}$", "$e^2$"],
        ([number, *row] for number, row in zip(numbers, columns.T.tolist(), strict=True)),
        caption="Fitted values and residuals",
    )
    summary = summarise(work, fit)
    work.say(
        f'The model accounts for {fixed(100 * summary.r2, 1)}% of the variation in "{response}", '
        f"and a typical residual is about {show(summary.rse)} in size."
    )
    return summary


def summarise(work: Working, fit: Fit) -> Summary:
    """Steps `RSS`, `TSS`, `df`, `RSE`, `r2`, `adj_r2` and `F`, and the table of coefficients."""
    from scipy.special import fdtrc, stdtr

    n, p = fit.n, len(fit.names)
    # Rounding can lift RSS just past TSS when the predictors explain nothing.
    rss = work.find(
        "RSS",
        min(fit.rss, fit.tss),
        label="Residual sum of squares",
        how=r"add up $e^2$",
        symbol=r"\text{RSS}",
    )
    tss = work.find(
        "TSS",
        fit.tss,
        label="Total sum of squares",
        how=r"add up $(y - \bar{y})^2$",
        symbol=r"\text{TSS}",
    )
    df = work.step(RESIDUAL_DF, n=n, p=p)
    rse = work.step(RSE, RSS=rss, df=df)
    r2 = work.step(R_SQUARED, RSS=rss, TSS=tss)
    adjusted = work.step(ADJUSTED_R_SQUARED, RSS=rss, TSS=tss, n=n, p=p)
    f = work.step(F_OVERALL, TSS=tss, RSS=rss, p=p, df=df)
    f_p = float(fdtrc(p, fit.residual_df, float(f)))
    work.say(f"On {p} and {df} degrees of freedom, the p-value of $F$ is {_p_text(f_p)}.")
    critical = work.find(
        "critical", critical_t(fit.residual_df), label="Critical value for 95%", symbol="t_{0.975}"
    )
    b, c = fit.coefficients.tolist(), fit.unscaled_variances.tolist()
    errors = work.column(STANDARD_ERROR, RSE=rse, c=c)
    t = work.column(T_VALUE, b=b, SE=errors)
    tails = [2 * float(stdtr(fit.residual_df, -abs(float(value)))) for value in t]
    lower = work.column(LOWER_LIMIT, b=b, critical=critical, SE=errors)
    upper = work.column(UPPER_LIMIT, b=b, critical=critical, SE=errors)
    work.say(
        r"Each $\text{SE} = \text{RSE} \times \sqrt{c}$, where $c$ is the term's entry on the "
        r"diagonal of $(X^T X)^{-1}$. Then $t = b / \text{SE}$, and the 95% interval is "
        r"$b \pm t_{0.975} \times \text{SE}$."
    )
    names = [INTERCEPT_NAME, *fit.names]
    work.table(
        ["Term", "$b$", "$c$", "SE"], zip(names, b, c, errors, strict=True), caption="Coefficients"
    )
    work.table(
        ["Term", "$t$", "p-value", "Lower", "Upper"],
        zip(names, t, map(_p_text, tails), lower, upper, strict=True),
        caption="Tests and intervals",
    )
    intervals = list(zip(lower, upper, strict=True))
    return Summary(b, errors, t, tails, intervals, rss, rse, r2, adjusted, f, f_p)


def _coefficients(work: Working, fit: Fit, y: Column, predictors: Mapping[str, Column]) -> None:
    """The normal equations, if they are few enough to read, and what they give."""
    import numpy as np

    data = np.array([*predictors.values(), y], dtype=float)
    *means, mean_y = data.mean(axis=1).tolist()
    slopes: list[Number] = fit.coefficients[1:].tolist()
    header: list[str] = []
    sums: list[list[float]] = [[] for _ in slopes]
    work.say(
        r"With $S_{jk} = \sum (x_j - \bar{x}_j)(x_k - \bar{x}_k)$, the slopes solve one equation "
        r"for each term $j$: $\sum_k S_{jk} b_k = S_{jy}$."
    )
    if len(slopes) <= _MOST_EQUATIONS_SHOWN:
        centred = data - data.mean(axis=1, keepdims=True)
        sums = (centred[:-1] @ centred.T).tolist()
        header = [f"$S$ with {name}" for name in (*fit.names, "$y$")]
    rows: list[list[Cell]] = [
        [name, mean, *products, slope]
        for name, mean, products, slope in zip(fit.names, means, sums, slopes, strict=True)
    ]
    work.table(["Term", "Mean", *header, "Slope"], rows)
    if len(slopes) == 1:
        slopes = [work.step(SLOPE, S_xx=sums[0][0], S_xy=sums[0][1])]
    work.step(INTERCEPT, ybar=mean_y, b=slopes, xbar=means)


def _p_text(p: float) -> str:
    return show(p) if p > _SMALLEST_P else "below 10⁻³⁰⁰"
