"""What a crib sheet says of classification."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import classification, regression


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
    trap="check which way round the table is.",
    example=Example("10 are called positive, 6 rightly; 2 positives are missed.", rates),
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
        "The strip from (0.2, 0.6) to (0.6, 0.9).",
        lambda work: work.step(
            classification.TRAPEZIUM, width=exact(0.4), left=exact(0.6), right=exact(0.9)
        ),
    ),
)
INDICATOR = Crib(
    "A line for a 0/1 response",
    questions=["classification.indicator-regression", "classification.which-method"],
    formulas=[regression.linear_equation(1)],
    facts="Logistic: binary (2 classes), multinomial (3+, unordered), ordinal (3+, ranked).",
    use="with threshold $t$: the call changes at $(t - b_0) / b_1$.",
    trap=r"$\hat{y}$ can fall outside 0 to 1.",
    example=Example(
        "Intercept 0.1, slope 0.02, threshold 0.5.",
        lambda work: work.step(
            classification.CROSSING, t=exact(0.5), b0=exact(0.1), b1=exact(0.02)
        ),
    ),
    priority=3,
)
