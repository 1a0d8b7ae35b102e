"""What a crib sheet says of classification."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import classification


def rates(work: Working) -> None:
    work.step(classification.SENSITIVITY, TP=6, FN=2)
    work.step(classification.PRECISION, TP=6, FP=4)


RATES = Crib(
    "Confusion matrix",
    questions=["classification.confusion", "classification.threshold", "classification.unbalanced"],
    formulas=[
        classification.SENSITIVITY,
        classification.SPECIFICITY,
        classification.PRECISION,
        classification.ACCURACY,
    ],
    facts="Error rate = 1 − accuracy.",
    use="balanced accuracy (mean of sensitivity and specificity) if a class is rare.",
    trap="check whether rows are actual or called.",
    example=Example(
        "Of 8 sick people, 6 are called sick (TP) and 2 well (FN); 4 well people are called "
        "sick (FP).",
        rates,
    ),
    priority=1,
)
ROC = Crib(
    "Thresholds and ROC",
    questions=["classification.roc", "classification.threshold", "classification.which-method"],
    facts="""
        ROC: sensitivity (up) against 1 − specificity. Both rise as the threshold falls.
        AUC: add strips, width × mean height; guessing gives 0.5.
    """,
    example=Example(
        "A strip from 0.2 to 0.6 across, with heights 0.6 and 0.9.",
        lambda work: work.step(
            classification.TRAPEZIUM, width=exact(0.4), left=exact(0.6), right=exact(0.9)
        ),
    ),
)
INDICATOR = Crib(
    "A line for a 0/1 response",
    questions=["classification.indicator-regression", "classification.which-method"],
    formulas=[classification.CROSSING],
    facts="Logistic: binary (2 classes), multinomial (3+, unordered), ordinal (3+, ranked).",
    use=r"$\hat{y}$ above $t$ to call the class coded 1.",
    trap=r"$\hat{y}$ can fall outside 0 to 1.",
    example=Example(
        "Intercept 0.1, slope 0.02, threshold 0.5.",
        lambda work: work.step(
            classification.CROSSING, t=exact(0.5), b0=exact(0.1), b1=exact(0.02)
        ),
    ),
    priority=3,
)
