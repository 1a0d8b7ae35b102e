"""`quizsmith solve confusion`."""

import math

import click

from quizsmith.cli.methods._positive import positive_option, positive_rows
from quizsmith.cli.solving import Results, table_method
from quizsmith.methods import classification
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.numbers import MINUS
from quizsmith.working.sheet import Working


@table_method("confusion", "Confusion matrix")
@click.option("--actual", required=True, metavar="COLUMN", help="The true classes.")
@click.option("--score", required=True, metavar="COLUMN", help="Higher for a likelier positive.")
@click.option("--threshold", type=float, help="[default: 0.5, for scores from 0 to 1]")
@positive_option
def command(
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

    \b
    Example:
      quizsmith solve confusion customers.csv --actual plan --score score --positive plus
    """
    if table.name(actual) == table.name(score):
        raise InputError(f'--actual and --score both name "{table.name(score)}". Name two columns.')
    flags = positive_rows(work, table, actual, positive)
    values = list(map(float, table.numbers(score)))
    if threshold is None:
        if min(values) < 0 or max(values) > 1:
            raise InputError(
                f'{table.source}: "{table.name(score)}" goes outside 0 to 1, so 0.5 may not suit '
                "it. Give a --threshold."
            )
        threshold = 0.5
    if not math.isfinite(threshold):
        raise InputError("--threshold must be a finite number, such as 0.5.")
    rule = f"A score above {threshold:.15g} is called positive.".replace(" -", f" {MINUS}")
    if level := values.count(threshold):
        rule += f" A score equal to it is called negative: there {'are' if level > 1 else 'is'} "
        rule += f"{level:,}."
    work.say(rule)
    scores = classification.Scores(
        [value for value, flag in zip(values, flags, strict=True) if flag],
        [value for value, flag in zip(values, flags, strict=True) if not flag],
    )
    counts = scores.counts(threshold)
    return {
        **{name.lower(): count for name, count in counts._asdict().items()},
        **classification.rates(work, counts),
        "auc": classification.auc(work, scores),
    }
