"""What a crib sheet says of classification."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import classification
from quizsmith.methods.classification import costs, gains


def rates(work: Working) -> None:
    work.step(classification.SENSITIVITY, TP=6, FN=2)
    work.step(classification.PRECISION, TP=6, FP=4)


def expected_cost(work: Working) -> None:
    work.step(
        costs.EXPECTED_COST, miss=40, alarm=10, p=exact(0.2), sens=exact(0.9), spec=exact(0.7)
    )
    work.step(costs.BREAK_EVEN, miss=40, alarm=10)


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
F1 = Crib(
    "Precision, recall and F1",
    questions=["classification.f1"],
    formulas=[classification.RECALL, classification.F1],
    facts="T or F: a right or wrong call. P or N: the class called.",
    use="recall if misses (FN) cost most, precision if false alarms (FP) do.",
    trap="it is not the ordinary mean.",
    example=Example(
        "Precision 0.9 and recall 0.6.",
        lambda work: work.step(classification.F1, precision=exact(0.9), recall=exact(0.6)),
    ),
)
GAINS = Crib(
    "Gains and lift",
    questions=["classification.gains"],
    formulas=[gains.LIFT],
    facts="Rank by score, highest first. Positives found = lift × depth × all positives.",
    use="to judge a model when only the top cases are acted on.",
    trap="for one group alone, divide its rise in gain by its own width.",
    example=Example(
        "The top 20% of customers hold 50% of the buyers.",
        lambda work: work.step(gains.LIFT, gain=exact(0.5), depth=exact(0.2)),
    ),
)
COSTS = Crib(
    "Expected cost",
    questions=["classification.costs"],
    formulas=[costs.EXPECTED_COST, costs.BREAK_EVEN],
    use="the threshold with the lowest cost.",
    trap="weight each error rate by its class's share.",
    example=Example(
        "A miss costs 40, a false alarm 10; 20% are positive; sensitivity 0.9, specificity 0.7.",
        expected_cost,
    ),
    priority=3,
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
