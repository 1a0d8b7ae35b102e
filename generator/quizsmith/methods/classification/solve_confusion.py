"""The "confusion" entry of `solve`."""

import math

from quizsmith.methods import classification
from quizsmith.methods.classification.scored_table import ACTUAL, SCORE, read_scores
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import POSITIVE
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Table
from quizsmith.working.numbers import MINUS
from quizsmith.working.sheet import Working


@on_table(
    "Confusion matrix",
    ACTUAL,
    SCORE,
    Option("threshold", "[default: 0.5, for scores from 0 to 1]", kind=float),
    POSITIVE,
)
def entry(
    work: Working,
    table: Table,
    actual: str,
    score: str,
    threshold: float | None,
    positive: str | None,
) -> Results:
    """Judge a classifier's scores: its errors, rates and AUC.

    A score above the threshold, and not at it, is called positive. Every class but the positive
    one is negative. A rate that would divide by zero is undefined, and null in JSON.

    Example: customers.csv `actual='plan'` `score='score'` `positive='plus'`
    """
    scores = read_scores(work, table, actual, score, positive)
    values = [*scores.positives, *scores.negatives]
    if threshold is None:
        if min(values) < 0 or max(values) > 1:
            raise InputError(
                f'"{table.name(score)}" goes outside 0 to 1, so 0.5 may not suit it.',
                f"Give a {setting('threshold')}.",
                file=table.source,
            )
        threshold = 0.5
    if not math.isfinite(threshold):
        raise InputError(f"{setting('threshold')} must be a finite number, such as 0.5.")
    rule = f"A score above {threshold:.15g} is called positive.".replace(" -", f" {MINUS}")
    if level := values.count(threshold):
        rule += f" A score equal to it is called negative: there {'are' if level > 1 else 'is'} "
        rule += f"{level:,}."
    work.say(rule)
    counts = scores.counts(threshold)
    return {
        **{name.lower(): count for name, count in counts._asdict().items()},
        **classification.rates(work, counts),
        "auc": classification.auc(work, scores),
    }
