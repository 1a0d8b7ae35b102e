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
    use="for two classes.",
    trap="compare $p$, not $z$, with the threshold.",
    example=Example("$z = -4 + x_1 + 2x_2$, at (3, 1).", predict),
    priority=1,
)
ODDS = Crib(
    "Odds",
    questions=["logistic.odds"],
    formulas=[logistic.ODDS, logistic.ODDS_RATIO],
    use="new odds $o$ = OR × odds; $p = o / (1 + o)$.",
    trap="OR multiplies the odds, not $p$; $z$ gains $bd$.",
    example=Example(
        "The slope is 0.2, and $x$ rises by 5.",
        lambda work: work.step(logistic.ODDS_RATIO, b=exact(0.2), d=5),
    ),
    priority=1,
)
BOUNDARY = Crib(
    "Logistic boundary",
    questions=["logistic.boundary"],
    formulas=[logistic.LOGIT],
    use="the threshold as $p$, then solve for $x_1$. A higher $p$ shrinks the positive region.",
    trap="$z = 0$ only at a threshold of 0.5.",
    example=Example("$z = -4 + x_1 + 2x_2$, threshold 0.8, $x_2 = 1$.", boundary),
)
