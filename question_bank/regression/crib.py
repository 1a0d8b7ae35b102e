"""What a crib sheet says of linear regression."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import curved_fit, line_fit, regression, scaling, splines
from quizsmith.methods import regression_diagnostics as diagnostics
from quizsmith.methods import regression_intervals as intervals
from quizsmith.methods import regression_summary as lm


def fit_line(work: Working) -> None:
    slope = work.step(lm.SLOPE, S_xy=16, S_xx=8)
    work.step(line_fit.LINE_INTERCEPT, ybar=11, b1=slope, xbar=3)


def judge_fit(work: Working) -> None:
    work.step(regression.R_SQUARED, RSS=40, TSS=200)
    work.step(lm.RSE, RSS=40, df=10)


def inflate(work: Working) -> None:
    work.step(diagnostics.SE_INFLATION, VIF=work.step(diagnostics.VIF, r2=exact(0.75)))


def bound_new_case(work: Working) -> None:
    new = work.step(intervals.NEW_ERROR, fit=3, RSE=4)
    work.step(intervals.NEW_LIMIT, yhat=50, critical=2, new=new)


LINE = Crib(
    "Least squares",
    questions=[
        "regression.least-squares",
        "regression.predict",
        "regression.interpret",
        "regression.extrapolation",
    ],
    formulas=[scaling.MEAN, lm.SLOPE, line_fit.LINE_INTERCEPT, regression.linear_equation(2)],
    use=r"a slope as the change in $\hat{y}$ per unit of its $x$, others fixed.",
    trap="slopes show neither cause nor importance. An $x$ outside the data is extrapolation.",
    facts="Two cases differ by the sum of slope × gap in $x$. Years to months: slope ÷ 12.",
    example=Example(
        "Hours $x$ = 1, 3, 5 (mean 3), marks $y$ = 6, 13, 14 (mean 11): $S_{xy}$ = 10 + 0 + "
        "6, $S_{xx}$ = 4 + 0 + 4.",
        fit_line,
    ),
    priority=1,
)
FIT = Crib(
    "Residuals and fit",
    questions=["regression.residuals", "regression.predict", "regression.fit"],
    formulas=[
        regression.RESIDUAL,
        line_fit.RSS,
        line_fit.TSS,
        regression.R_SQUARED,
        lm.RESIDUAL_DF,
        lm.RSE,
    ],
    use="RSE as a typical miss, in $y$'s units; $R^2$ has none.",
    trap="adding a predictor never lowers training $R^2$.",
    example=Example("12 rows, 1 slope (df = 10), RSS 40, TSS 200.", judge_fit),
    priority=1,
)
GROUPS = Crib(
    "R's summary and dummies",
    questions=["regression.read-output", "regression.dummy", "regression.group-means"],
    formulas=[lm.T_VALUE, lm.F_OVERALL],
    use="$|t|$ over the critical value as significant. SE = $b / t$; df = rows − $p$ − 1.",
    trap="$k$ levels need $k - 1$ dummies; each counts in $p$.",
    facts="""
    A dummy is 1 for its level, else 0. The baseline has none; each $b$ is a gap from it (subtract
    two to compare levels). With no other predictor, intercept = baseline mean, RSS = squares
    about group means.
    """,
    example=Example(
        "R gives age Estimate −6, Std. Error 2.", lambda work: work.step(lm.T_VALUE, b=-6, SE=2)
    ),
)
BENDS = Crib(
    "Interactions and quadratics",
    questions=["regression.interaction", "regression.polynomial"],
    formulas=[regression.INTERACTION, curved_fit.TURNING_POINT],
    use="when a slope varies. Both are linear models; $x^2$ or $x_1 x_2$ counts as one more "
    "predictor.",
    trap="the slope of $x_1$ is $b_1 + b_3 x_2$. For a change on a curve, predict twice and "
    "subtract.",
    example=Example(
        r"Crop $\hat{y} = 5 + 12x - 2x^2$ peaks, as $b_2 < 0$:",
        lambda work: work.step(curved_fit.TURNING_POINT, b1=12, b2=-2),
    ),
)
LOGS = Crib(
    "Logged variables",
    questions=["regression.transform"],
    facts=r"""
        | Logged | $x$ becomes | $\hat{y}$ |
        |---|---|---|
        | $x$ | $kx$ | adds $b_1 \ln k$ |
        | $y$ | $x + d$ | times $e^{b_1 d}$ |
        | both | $kx$ | times $k^{b_1}$ |
    """,
    trap=r"undo $\ln \hat{y}$ with exp. A 20% rise is $k = 1.2$.",
    example=Example(
        "Log sales $= 2 + 0.1x$; $x$ rises by $d = 3$. In per cent:",
        lambda work: work.step(curved_fit.LOG_Y_CHANGE, b1=0.1, d=3),
    ),
    priority=3,
)
ASSUMPTIONS = Crib(
    "Regression assumptions",
    questions=["regression.assumptions", "regression.residual-plot"],
    facts=r"""
        Mean linear in the coefficients; errors independent, of equal variance and (for exact
        tests) normal. Residual plot: curve, add $x^2$; funnel, model $\ln y$; outlier, check it.
    """,
    trap="$x$ need not be normal. Correlated predictors inflate SEs.",
)
ADDITIVE = Crib(
    "The additive assumption",
    questions=["regression.additive"],
    facts=r"""
        Each predictor's effect is the same whatever the others are. Multiply out: a term that holds
        both, such as $x_1 x_2$, breaks it; $x_1^2 + \ln x_2$ does not. It fails if a sale adds 10
        orders in June but 25 in December.
    """,
    trap="a curve in one $x$, or correlated predictors, need not break it.",
    priority=3,
)
OVERLAP = Crib(
    "Collinearity",
    questions=["regression.collinearity"],
    formulas=[diagnostics.VIF, diagnostics.SE_INFLATION],
    use="a VIF over 5 or 10 as a warning: slopes are unsteady, though not biased.",
    trap="$y$ plays no part in a VIF, and nor do units.",
    example=Example("Weight on the other predictors has $R^2$ = 0.75.", inflate),
    priority=3,
)
UNUSUAL_POINTS = Crib(
    "Leverage and outliers",
    questions=["regression.leverage"],
    formulas=[diagnostics.LEVERAGE],
    facts="High leverage: $x$ far from its mean. Outlier: far above or below the line.",
    use="to find the rows that could pull the line.",
    trap="a point tilts the line most if it is both far out in $x$ and off the others' trend.",
    example=Example(
        "10 rows, mean age 30, $S_{xx}$ = 200; one is aged 40.",
        lambda work: work.step(diagnostics.LEVERAGE, n=10, x=40, xbar=30, S_xx=200),
    ),
    priority=3,
)
INTERVALS = Crib(
    "Intervals for a prediction",
    questions=["regression.intervals"],
    formulas=[intervals.MEAN_LIMIT, intervals.NEW_ERROR, intervals.NEW_LIMIT],
    use="confidence for the mean $y$, prediction for one case; subtract for lower limits. Both "
    "widen away from the mean $x$.",
    trap="more data shrink only the confidence interval to a point.",
    example=Example("Fitted value 50 with SE 3, RSE 4, $t^*$ = 2.", bound_new_case),
    priority=3,
)
SPLINES = Crib(
    "Splines",
    questions=["regression.spline"],
    formulas=[splines.HINGE, splines.SEPARATE_CUBICS, splines.CUBIC_SPLINE],
    use="for a curve that bends differently on each side of a knot.",
    trap="a knot's coefficient is the change in slope: add all those so far to that of $x$.",
    example=Example(
        r"Crop $\hat{y} = 5 + 3x - 2(x - 10)_+$ has slope 1 past 10. At $x$ = 14 it is 39:",
        lambda work: work.step(splines.HINGE, x=14, k=10),
    ),
    priority=3,
)
