"""What a crib sheet says of logistic regression."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import logistic


def predict(work: Working) -> None:
    z = work.step(logistic.LOG_ODDS, b0=-4, b1=1, x1=3, b2=2, x2=1)
    work.step(logistic.PROBABILITY, z=z)


def boundary(work: Working) -> None:
    z = work.step(logistic.LOGIT, p=exact(0.8))
    work.step(logistic.BOUNDARY, z=z, b0=-4, b1=1, b2=2, x2=1)


PROBABILITY = Crib(
    "Logistic probability",
    questions=["logistic.probability"],
    formulas=[logistic.LOG_ODDS, logistic.PROBABILITY],
    use="for two classes: positive if $p$ is high enough.",
    trap="compare $p$, not $z$, with the threshold.",
    example=Example("Intercept −4; 3 visits (slope 1), 1 complaint (slope 2).", predict),
    priority=1,
)
ODDS = Crib(
    "Odds",
    questions=["logistic.odds"],
    formulas=[logistic.ODDS, logistic.ODDS_RATIO],
    use="new odds = OR × odds; new $p$ = new odds / (1 + new odds).",
    trap="OR multiplies the odds, not $p$; the log-odds gain $bd$.",
    example=Example(
        "Age has slope 0.2, and rises by 5 years.",
        lambda work: work.step(logistic.ODDS_RATIO, b=exact(0.2), d=5),
    ),
    priority=1,
)
BOUNDARY = Crib(
    "Logistic boundary",
    questions=["logistic.boundary"],
    formulas=[logistic.LOGIT],
    use="the threshold as $p$, then solve $z = b_0 + b_1 x_1 + b_2 x_2$. A higher threshold "
    "shrinks the positive region.",
    trap="$z = 0$ only at a threshold of 0.5.",
    example=Example("Log-odds $-4 + x_1 + 2x_2$, threshold 0.8, $x_2 = 1$.", boundary),
)
OUTPUT = Crib(
    "R's summary of a glm",
    questions=["logistic.read-output"],
    formulas=[logistic.Z_VALUE, logistic.DEVIANCE_EXPLAINED],
    facts="A rise of $d$ multiplies the odds by $e^{bd}$. The null model has only an intercept.",
    use="$|z| > 1.96$ for significance at 5%.",
    trap="an estimate's size depends on its predictor's units.",
    example=Example(
        "Age has estimate 0.06, with standard error 0.02.",
        lambda work: work.step(logistic.Z_VALUE, b=exact(0.06), SE=exact(0.02)),
    ),
)
