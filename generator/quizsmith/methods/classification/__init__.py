"""Judging a two-class classifier. A score above the threshold, and not at it, is called positive.

In the area under the ROC curve, a positive and a negative with the same score count as a half.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from quizsmith.methods import regression
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

_HITS = {"TP": "positives called positive", "FN": "positives called negative"}
_ALARMS = {"TN": "negatives called negative", "FP": "negatives called positive"}
_ALL = "(TP + FP + FN + TN)"
_GAVE_FPR = "took the false positive rate as the specificity"
_KEY = "True (T) and false (F) positives (P) and negatives (N)"

ERROR_RATE = Formula(
    "Share called wrongly",
    f"error_rate = (FP + FN) / {_ALL}",
    symbols={"error_rate": r"\text{error rate}"},
    mistakes=[
        Mistake("gave the accuracy", f"(TP + TN) / {_ALL}"),
        Mistake("divided the wrong calls by the right ones", "(FP + FN) / (TP + TN)"),
    ],
)
SENSITIVITY = Formula(
    "Share of positives found",
    "sensitivity = TP / (TP + FN)",
    where=_HITS,
    mistakes=[
        Mistake("divided by the predicted positives, not the actual ones", "TP / (TP + FP)"),
        Mistake("took the share of positives missed as the sensitivity", "FN / (TP + FN)"),
    ],
)
SPECIFICITY = Formula(
    "Share of negatives cleared",
    "specificity = TN / (TN + FP)",
    where=_ALARMS,
    mistakes=[
        Mistake("divided by the predicted negatives, not the actual ones", "TN / (TN + FN)"),
        Mistake(_GAVE_FPR, "FP / (TN + FP)"),
    ],
)
PRECISION = Formula(
    "Share of positive calls that are right",
    "precision = TP / (TP + FP)",
    where={"TP": _HITS["TP"], "FP": _ALARMS["FP"]},
    mistakes=[
        Mistake("divided by the actual positives, not the predicted ones", "TP / (TP + FN)"),
        Mistake("divided by the whole sample", f"TP / {_ALL}"),
    ],
)
RECALL = Formula(
    "Share of positives found",
    "recall = TP / (TP + FN)",
    where=_HITS,
    mistakes=[
        Mistake("divided by the predicted positives, not the actual ones", "TP / (TP + FP)"),
        Mistake("gave the share of positives missed", "FN / (TP + FN)"),
    ],
)
F1 = Formula(
    "Harmonic mean of the two rates",
    "F1 = 2 * precision * recall / (precision + recall)",
    where={
        "F1": "harmonic mean of the two rates",
        "precision": "TP / (TP + FP)",
        "recall": "sensitivity, TP / (TP + FN)",
    },
    mistakes=[
        Mistake("took the ordinary mean of the two rates", "(precision + recall) / 2"),
        Mistake("left out the factor of 2", "precision * recall / (precision + recall)"),
    ],
)
ACCURACY = Formula(
    "Share called rightly",
    f"accuracy = (TP + TN) / {_ALL}",
    where=_HITS | _ALARMS,
    mistakes=[
        Mistake("gave the error rate", f"(FP + FN) / {_ALL}"),
        Mistake("counted only the missed positives as errors", f"1 - FN / {_ALL}"),
    ],
)
MAJORITY_ACCURACY = Formula(
    "Majority rule, right on every negative and no positive",
    "majority = negatives / n",
    symbols={"majority": r"\text{accuracy}"},
    mistakes=[Mistake("gave the rule's error rate", "1 - negatives / n")],
)
BALANCED_ACCURACY = Formula(
    "Mean of the two rates",
    "balanced = (sensitivity + specificity) / 2",
    symbols={"balanced": r"\text{balanced accuracy}"},
)
COST = Formula(
    "Cost of the errors",
    "cost = miss * FN + alarm * FP",
    mistakes=[
        Mistake("swapped the two costs", "alarm * FN + miss * FP"),
        Mistake("counted the errors and ignored their costs", "FN + FP"),
    ],
)
SPECIFICITY_FROM_ROC = Formula(
    "Share of negatives cleared",
    "specificity = 1 - FPR",
    mistakes=[Mistake(_GAVE_FPR, "FPR"), Mistake("gave the sensitivity", "TPR")],
)
MISSED = Formula(
    "Positives missed",
    "FN = positives * (1 - TPR)",
    mistakes=[
        Mistake("counted the positives found", "positives * TPR"),
        Mistake("multiplied by the false positive rate", "positives * FPR"),
    ],
)
TRAPEZIUM = Formula(
    "Area of a strip",
    "area = width * (left + right) / 2",
    mistakes=[
        Mistake("used rectangles as high as each strip's left edge", "width * left"),
        Mistake("used rectangles as high as each strip's right edge", "width * right"),
    ],
)
AUC_FROM_STRIPS = Formula(
    "Area under the curve",
    "AUC = sum(area)",
    mistakes=[Mistake("gave only the area above the diagonal", "sum(area) - 0.5")],
)
AUC_FROM_PAIRS = Formula("Area under the ROC curve", "AUC = (higher + tied / 2) / pairs")
CROSSING = Formula(
    "Where the fitted value meets the threshold t",
    "x = (t - b0) / b1",
    symbols={"x": "x_1"},
    where={
        "x": r"where $\hat{y} = b_0 + b_1 x_1$ changes the class called",
        "t": "threshold",
        "b0": "intercept",
        "b1": "slope",
    },
    mistakes=[
        Mistake("set the fitted value to 0, not to the threshold", "-b0 / b1"),
        Mistake("added the intercept to the threshold", "(t + b0) / b1"),
    ],
)


class Counts(NamedTuple):
    TP: Number
    FP: Number
    FN: Number
    TN: Number


class Scores(NamedTuple):
    """The scores of the actual positives, and of the actual negatives."""

    positives: Sequence[Number]
    negatives: Sequence[Number]

    def counts(self, threshold: Number) -> Counts:
        tp, fp = (sum(score > threshold for score in group) for group in self)
        return Counts(tp, fp, len(self.positives) - tp, len(self.negatives) - fp)


def show_counts(work: Working, counts: Counts) -> None:
    tp, fp, fn, tn = counts
    work.table(
        ["", "Called positive", "Called negative", "Total"],
        [
            ["Actual positive", f"TP = {tp}", f"FN = {fn}", tp + fn],
            ["Actual negative", f"FP = {fp}", f"TN = {tn}", fp + tn],
        ],
        caption=_KEY,
        footer=["Total", tp + fp, fn + tn, sum(counts)],
    )


def rates(work: Working, counts: Counts) -> dict[str, Number | None]:
    """Steps `error_rate`, `sensitivity`, `specificity` and `precision`; None where undefined."""
    tp, fp, fn, tn = counts
    show_counts(work, counts)
    found: dict[str, Number | None] = {"error_rate": _rate(work, ERROR_RATE, counts)}
    for formula, total, lacking in (
        (SENSITIVITY, tp + fn, "no row is actually positive, so TP + FN"),
        (SPECIFICITY, tn + fp, "no row is actually negative, so TN + FP"),
        (PRECISION, tp + fp, "no row is predicted positive, so TP + FP"),
    ):
        found[formula.result] = _rate(work, formula, counts) if total else None
        if not total:
            work.say(f"The {formula.result} is undefined: {lacking} is 0.")
    return found


def f1_score(work: Working, counts: Counts) -> None:
    """Steps `precision`, `recall` and `F1`."""
    show_counts(work, counts)
    work.step(F1, precision=_rate(work, PRECISION, counts), recall=_rate(work, RECALL, counts))


def auc(work: Working, scores: Scores) -> Number | None:
    """Step `AUC`, by ranking every positive against every negative; None if a class is empty."""
    pairs = len(scores.positives) * len(scores.negatives)
    if not pairs:
        work.say("The AUC is undefined: it needs both a positive row and a negative row.")
        return None
    ordered = sorted(scores.negatives)
    higher = sum(bisect_left(ordered, score) for score in scores.positives)
    tied = sum(bisect_right(ordered, score) for score in scores.positives) - higher
    work.say(
        f"Pair each positive row with each negative row. The positive scores higher in "
        f"{higher} of the {pairs} pairs, and ties in {tied}. A tie counts as a half."
    )
    return work.step(AUC_FROM_PAIRS, higher=higher, tied=tied, pairs=pairs)


def compare_thresholds(
    work: Working, scores: Scores, thresholds: Sequence[Number], miss: Number, alarm: Number
) -> None:
    """Steps `sensitivity` at the first threshold, `specificity` at the second, and `cheapest`."""
    counts = {show(threshold): scores.counts(threshold) for threshold in thresholds}
    work.table(
        ["Threshold", *Counts._fields],
        ([name, *counts[name]] for name in sorted(counts, key=float)),
        caption=_KEY,
    )
    first, second, *_ = counts
    _rate(work, SENSITIVITY, counts[first], label=f"At {first}")
    _rate(work, SPECIFICITY, counts[second], label=f"At {second}")
    costs = {
        name: work.step(
            COST,
            of=name,
            label=f"At {name}",
            symbols={"miss": show(miss), "alarm": show(alarm)},
            miss=miss,
            alarm=alarm,
            FN=counts[name].FN,
            FP=counts[name].FP,
        )
        for name in sorted(counts, key=float)
    }
    work.best("cheapest", costs, min, label="Threshold", because="its errors cost the least")


def against_majority(work: Working, counts: Counts) -> None:
    """Steps `accuracy`, `majority` and `balanced`. The negatives are the majority."""
    show_counts(work, counts)
    _rate(work, ACCURACY, counts)
    work.step(MAJORITY_ACCURACY, negatives=counts.TN + counts.FP, n=sum(counts))
    work.step(
        BALANCED_ACCURACY,
        sensitivity=_rate(work, SENSITIVITY, counts),
        specificity=_rate(work, SPECIFICITY, counts),
    )


def read_roc(
    work: Working, points: Mapping[str, Sequence[Number]], first: str, second: str, positives: int
) -> None:
    """Steps `specificity` at `first`, `FN` at `second`, and `AUC`. A point is (FPR, TPR)."""
    work.say("Read the false positive rate (FPR) across, and the true positive rate (TPR) up.")
    fpr, tpr = points[first]
    work.step(SPECIFICITY_FROM_ROC, label=f"At {first}", FPR=fpr, TPR=tpr)
    fpr, tpr = points[second]
    work.step(MISSED, label=f"Missed at {second}", positives=positives, FPR=fpr, TPR=tpr)
    corners: list[Sequence[Number]] = [(0, 0), *points.values(), (1, 1)]
    widths, left, right = zip(
        *((b[0] - a[0], a[1], b[1]) for a, b in pairwise(corners)), strict=True
    )
    areas = work.column(TRAPEZIUM, width=widths, left=left, right=right)
    work.table(
        ["Width", "Left height", "Right height", "Area"],
        zip(widths, left, right, areas, strict=True),
        caption="Strips under the curve: area = width × mean height",
    )
    work.step(AUC_FROM_STRIPS, area=areas)


def indicator_line(work: Working, line: Sequence[Number], x: Number, threshold: Number) -> None:
    """Steps `yhat` and `x`, for a straight line fitted to a response of 0s and 1s."""
    clipped = Mistake("cut the fitted value off at 0 or 1", "max(0, min(1, b0 + b1 * x1))")
    logistic = Mistake("applied the logistic function", "1 / (1 + exp(-(b0 + b1 * x1)))")
    regression.predict(work, line, [x], mistakes=[clipped, logistic])
    work.step(CROSSING, t=threshold, b0=line[0], b1=line[1])


def _rate(work: Working, formula: Formula, counts: Counts, *, label: str = "") -> Number:
    return work.step(formula, label=label, TP=counts.TP, FP=counts.FP, FN=counts.FN, TN=counts.TN)
