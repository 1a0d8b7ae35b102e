"""What a crib sheet says of standard errors, intervals and tests."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import inference
from quizsmith.methods import regression_summary as lm


def against_claim(work: Working) -> None:
    se = work.step(inference.SLOPE_ERROR, RSE=10, S_xx=25)
    work.step(inference.T_AGAINST_CLAIM, b=7, claim=1, SE=se)


MEAN = Crib(
    "Standard error of a mean",
    questions=["inference.standard-error", "inference.sample-or-population"],
    formulas=[inference.MEAN_ERROR],
    use="as statistics vary; parameters are fixed.",
    trap="half the SE takes $2^2$ times the sample.",
    example=Example("SD 12, 36 cases.", lambda work: work.step(inference.MEAN_ERROR, s=12, n=36)),
    priority=3,
)
SLOPE = Crib(
    "Testing one slope",
    questions=["inference.t-test", "inference.t-claim", "inference.confidence-interval"],
    formulas=[inference.SLOPE_ERROR, lm.T_VALUE, inference.T_AGAINST_CLAIM],
    use=r"$b \pm t_{0.975}\,\text{SE}$ as the 95% interval; reject values outside it.",
    trap="compare $|t|$, not $t$. The 95% describes the method.",
    example=Example("Slope 7, claim 1, RSE 10, $S_{xx} = 25$.", against_claim),
    priority=1,
)
F_TESTS = Crib(
    "F tests",
    questions=["inference.f-overall", "inference.f-partial", "inference.hypotheses"],
    formulas=[lm.RESIDUAL_DF, lm.F_OVERALL, inference.F_PARTIAL],
    use="for $H_0$: all $p$ (or $q$ chosen) true slopes are 0.",
    trap="a large $F$ says at least one matters, not which.",
    example=Example(
        "Dropping 2 slopes lifts RSS from 100 (20 df) to 140.",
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
