"""What a crib sheet says of standard errors, intervals and tests."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import inference, many_tests
from quizsmith.methods import regression_summary as lm


def against_claim(work: Working) -> None:
    se = work.step(inference.SLOPE_ERROR, RSE=10, S_xx=25)
    work.step(inference.T_AGAINST_CLAIM, b=7, claim=1, SE=se)


MEAN = Crib(
    "Standard error of a mean",
    questions=["inference.standard-error", "inference.sample-or-population"],
    formulas=[inference.MEAN_ERROR],
    use="for how far a sample's mean (a statistic) strays from the population's (a parameter).",
    trap="half the SE takes 4 times the sample.",
    example=Example(
        "36 ages with SD 12.", lambda work: work.step(inference.MEAN_ERROR, s=12, n=36)
    ),
    priority=3,
)
SLOPE = Crib(
    "Testing one slope",
    questions=["inference.t-test", "inference.t-claim", "inference.confidence-interval"],
    formulas=[inference.SLOPE_ERROR, lm.T_VALUE, inference.T_AGAINST_CLAIM],
    facts="""
    **Interval**: $b$ ± critical $t$ × SE. More confidence widens it; more rows narrow it.
    """,
    use="$|t|$ over the critical value, or a claim outside the interval, to reject.",
    trap="the margin uses SE, not RSE. 95% of such intervals hold the true slope.",
    example=Example(
        "Slope 7, RSE 10, $S_{xx}$ 25, claim 1. Critical $t$ 2.1 gives the interval 7 ± 2.1 ×"
        " SE = 2.8 to 11.2.",
        against_claim,
    ),
    priority=1,
)
F_TESTS = Crib(
    "F tests",
    questions=["inference.f-overall", "inference.f-partial", "inference.hypotheses"],
    formulas=[lm.RESIDUAL_DF, lm.F_OVERALL, inference.F_PARTIAL],
    facts=r"""
    RSS and df (rows − slopes − 1) are the full model's. The **overall F** tests every slope, so
    $\text{RSS}_0$ = TSS.
    """,
    use="$F$ over the critical value to reject $H_0$: the true slopes tested are all 0.",
    trap="a large $F$ says at least one matters, not which.",
    example=Example(
        "The full model has RSS 100 on 20 df; without 2 slopes, RSS is 140.",
        lambda work: work.step(inference.F_PARTIAL, RSS0=140, RSS=100, q=2, df=20),
    ),
)
P_VALUES = Crib(
    "p-values",
    questions=["inference.p-value", "inference.hypotheses"],
    facts=r"""
        Chance of a result at least this extreme if $H_0$ holds; reject if under $\alpha$.
        Type I: reject a true $H_0$. Type II: keep a false one.
    """,
    trap="not the chance of $H_0$, nor the effect's size. Not rejecting is not proof.",
)
MANY_TESTS = Crib(
    "Many tests",
    questions=["inference.many-tests"],
    formulas=[many_tests.ADJUSTED, many_tests.BONFERRONI, many_tests.RANK_CUT_OFF],
    use="Bonferroni to limit the chance of any false rejection; Benjamini–Hochberg, their share.",
    trap=r"find the last sorted $p \le c_j$; reject it and all before it.",
    example=Example(
        "For 0.02, 0.03, 0.4 at 5%, the second passes, so reject two.",
        lambda work: work.step(many_tests.RANK_CUT_OFF, j=2, q=Exact("0.05"), m=3),
    ),
    priority=3,
)
