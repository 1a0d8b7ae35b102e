"""Standard errors and tests from a fit's figures. A t test is two-sided."""

from quizsmith.methods.regression_summary import F_OVERALL, KEPT_SIGN, RESIDUAL_DF, T_VALUE
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, fixed, size
from quizsmith.working.sheet import Working

REJECT, KEEP = "Reject $H_0$", "Do not reject $H_0$"

_REVERSED = Mistake("read the comparison with the critical value backwards")
_WHOLE_FIT = "used the residual standard error, not the slope's"
_NO_DF = "divided neither sum of squares by its degrees of freedom"

MEAN_ERROR = Formula(
    "Standard error of the mean",
    "SE = s / sqrt(n)",
    where={"SE": "standard error", "s": "sample SD", "n": "sample size"},
    mistakes=[
        Mistake("divided by n, not its square root", "s / n"),
        Mistake("gave the standard deviation itself", "s"),
        Mistake("took the standard deviation for the variance", "sqrt(s / n)"),
    ],
)
SAMPLE_SIZE = Formula(
    "Sample size needed",
    "needed = n * k^2",
    symbols={"needed": "n'"},
    mistakes=[
        Mistake("took the standard error to fall in proportion to n", "n * k"),
        Mistake("gave the extra number, not the whole sample", "n * k^2 - n"),
    ],
)
SLOPE_ERROR = Formula(
    "Standard error of the slope",
    "SE = RSE / sqrt(S_xx)",
    symbols={"S_xx": "S_{xx}"},
    where={"RSE": "residual standard error", "S_xx": r"$\sum (x - \bar{x})^2$"},
    mistakes=[
        Mistake("divided by √n, as for a mean", "RSE / sqrt(n)"),
        Mistake("gave the variance of the slope", "RSE^2 / S_xx"),
        Mistake("left out the square root", "RSE / S_xx"),
    ],
)
T_AGAINST_CLAIM = Formula(
    "t value against a claimed slope c",
    "t = (b - claim) / SE",
    symbols={"claim": "c"},
    where={
        "t": "test statistic",
        "b": "estimate",
        "SE": "its standard error",
        "claim": "claimed slope (0 for no relation)",
    },
    mistakes=[
        Mistake("tested against 0, not the claim", "b / SE"),
        Mistake("subtracted the estimate from the claim", "(claim - b) / SE"),
    ],
)
F_PARTIAL = Formula(
    "Partial F statistic",
    "F = ((RSS0 - RSS) / q) / (RSS / df)",
    symbols={"RSS0": r"\text{RSS}_0"},
    where={"q": "slopes tested", "RSS0": "RSS without them", "df": "residual degrees of freedom"},
    mistakes=[
        Mistake(
            "divided by all the predictors, not those tested", "((RSS0 - RSS) / p) / (RSS / df)"
        ),
        Mistake(
            "put the reduced model's RSS in the denominator", "((RSS0 - RSS) / q) / (RSS0 / df)"
        ),
        Mistake("did not divide by the number tested", "(RSS0 - RSS) / (RSS / df)"),
    ],
)


def critical_f(tested: int, df: int) -> float:
    """The value that F passes with probability 0.05."""
    from scipy.special import fdtri

    return float(fdtri(tested, df, 0.95))


def mean_precision(work: Working, s: Number, n: int, k: int) -> None:
    """Step `SE`, then `needed`: the sample size that divides it by `k`."""
    work.step(MEAN_ERROR, s=s, n=n)
    work.say(rf"To divide the standard error by $k = {k}$, multiply $\sqrt{{n}}$ by {k}.")
    work.step(SAMPLE_SIZE, n=n, k=k)


def slope_test(
    work: Working, b: Number, rse: Number, s_xx: Number, n: int, claim: Number, critical: Number
) -> None:
    """Steps `SE` and `t`, and the `verdict` on the hypothesis that the slope is `claim`."""
    se = work.step(SLOPE_ERROR, RSE=rse, S_xx=s_xx, n=n)
    t = work.step(T_AGAINST_CLAIM if claim else T_VALUE, b=b, claim=claim, SE=se)
    _verdict(work, "$|t|$", t, critical)


def slope_interval(
    work: Working, b: Number, se: Number, rse: Number, critical: Number, symbol: str
) -> None:
    """Steps `lower` and `upper`. The critical value's `symbol` names its quantile."""
    for end, sign in (("lower", "-"), ("upper", "+")):
        limit = Formula(
            f"{end.capitalize()} limit",
            f"{end} = b {sign} critical * SE",
            symbols={"critical": symbol},
            mistakes=[
                Mistake("left out the critical value", f"b {sign} SE"),
                Mistake("took the critical value itself for the margin", f"b {sign} critical"),
                Mistake(_WHOLE_FIT, f"b {sign} critical * RSE"),
            ],
        )
        work.step(limit, symbols={end: end[0].upper()}, b=b, critical=critical, SE=se, RSE=rse)


def overall_test(work: Working, tss: Number, rss: Number, n: int, p: int, critical: Number) -> None:
    """Steps `df` and `F`, and the `verdict` on the hypothesis that all `p` slopes are 0."""
    df = work.step(RESIDUAL_DF, n=n, p=p)
    mistakes = [
        Mistake("put TSS, not TSS − RSS, in the numerator", "(TSS / p) / (RSS / df)"),
        Mistake(_NO_DF, "(TSS - RSS) / RSS"),
        Mistake("divided TSS − RSS by p + 1, not p", "((TSS - RSS) / (p + 1)) / (RSS / df)"),
    ]
    f = work.step(F_OVERALL, mistakes=mistakes, TSS=tss, RSS=rss, p=p, df=df)
    _verdict(work, "$F$", f, critical)


def partial_test(
    work: Working, reduced: Number, full: Number, n: int, p: int, q: int, critical: Number
) -> None:
    """Step `F`, and the `verdict` on the hypothesis that `q` of the `p` slopes are 0."""
    df = work.step(RESIDUAL_DF, label="Residual degrees of freedom of the full model", n=n, p=p)
    label = f"Partial F statistic, with $q = {q}$ coefficients tested"
    f = work.step(F_PARTIAL, label=label, RSS0=reduced, RSS=full, q=q, p=p, df=df)
    _verdict(work, "$F$", f, critical)


def _verdict(work: Working, symbol: str, statistic: Number, critical: Number) -> None:
    is_over = size(statistic) > critical
    right, wrong = (REJECT, KEEP) if is_over else (KEEP, REJECT)
    work.compare(
        "verdict",
        statistic,
        critical,
        by_size=True,
        above=REJECT,
        below=KEEP,
        label="Decision",
        because=f"{symbol} is {fixed(size(statistic), 2)}, which is "
        f"{'over' if is_over else 'not over'} {fixed(critical, 2)}",
        mistakes={_REVERSED: wrong, KEPT_SIGN: KEEP if statistic < 0 else right},
    )
