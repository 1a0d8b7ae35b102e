"""`quizsmith solve confusion`, and the positive class of every method that needs one."""

import math

import click

from quizsmith.cli.solving import Results, table_method
from quizsmith.errors import InputError, suggestion
from quizsmith.exchange.numerals import NO, YES
from quizsmith.exchange.table import Table
from quizsmith.methods import classification
from quizsmith.solver.numbers import MINUS
from quizsmith.solver.text import listed, plain
from quizsmith.solver.working import Working

_MOST_CLASSES = 10

positive_option = click.option(
    "--positive", metavar="CLASS", help="The class of interest. [default: yes, true or 1]"
)


def positive_rows(work: Working, table: Table, column: str, positive: str | None) -> list[bool]:
    """Whether each row is of the positive class. The working says which classes count as which."""
    cells, name = table.levels(column), table.name(column)
    classes = sorted(set(cells), key=str.casefold)
    if len(classes) > _MOST_CLASSES:
        raise InputError(
            f'{table.source}: "{name}" has {len(classes):,} different values, so it does not hold '
            "classes. Name the column that does."
        )
    wanted = " ".join(("yes" if positive is None else positive).split()).casefold()
    folded = {level.casefold() for level in classes}
    # "F" and "N" both spell no, so as a column's only two values they must mean something else.
    is_yes_no = folded <= YES | NO and (len(folded) == 1 or not (folded <= YES or folded <= NO))
    if is_yes_no and wanted in YES | NO:
        spellings = YES if wanted in YES else NO
    elif positive is None:
        raise InputError(
            f'{table.source}: "{name}" holds {_quoted(classes, "and")}. Say which class is '
            "positive, with --positive."
        )
    elif wanted in folded:
        spellings = frozenset([wanted])
    else:
        raise InputError(
            f'{table.source}: "{name}" is never "{positive}". {suggestion(positive, classes)}'
        )
    ours = [level for level in classes if level.casefold() in spellings]
    others = [level for level in classes if level not in ours]
    account = f'A row is positive if "{name}" is {_quoted(ours or [wanted], "or")}'
    if others:
        account += f", and negative if it is {_quoted(others, 'or')}"
    work.say(plain(f"{account}."))
    return [cell in ours for cell in cells]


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


def _quoted(classes: list[str], last: str) -> str:
    return listed((f'"{level}"' for level in classes), last)
