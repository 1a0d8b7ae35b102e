"""What every method that predicts one new case shares."""

import csv
import math
from dataclasses import replace

from quizsmith.methods import bayes
from quizsmith.methods.solving.entry import Option, Results
from quizsmith.methods.solving.options import RESPONSE
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.numerals import plain_numeral
from quizsmith.tables.table import Listed, Table, as_read
from quizsmith.working.numbers import Number, exact
from quizsmith.working.text import counted, listed, plain

MOST_CLASSES = 100
_FEW_CLASSES = 5

CASE = (
    RESPONSE,
    Option("x", "The predictors. [default: the rest, but an id]", "A,B", many=True),
    Option("at", "The new case: a value for each predictor.", "VALUES", required=True, many=True),
)


def new_case(
    table: Table, y: str, x: Listed | None, at: Listed, *, numeric: bool
) -> dict[str, str]:
    """Each predictor, with its value as typed. A value that holds a comma goes in quotes."""
    response = table.name(y)
    names = table.columns(x, numeric=numeric, besides=[response])
    if response in names:
        raise InputError(f'"{response}" is the response, so it cannot also be a predictor.')
    table.require_room(len(names))
    cells = next(csv.reader([as_read(at)], skipinitialspace=True)) if isinstance(at, str) else at
    if len(cells) != len(names):
        wanted = listed(f'"{name}"' for name in names)
        raise InputError(
            f"{setting('at')} has {counted(len(cells), 'values')}, but needs {len(names)}: for "
            f"{wanted}.",
            "Put commas between values, and write decimals with a point.",
        )
    return {name: as_read(cell) for name, cell in zip(names, cells, strict=True)}


def typed_number(name: str, text: str) -> Number:
    """The value that `at` gives to the column `name`."""
    numeral = plain_numeral(text, ".")
    if numeral is None or not math.isfinite(float(numeral)):
        raise InputError(
            f'{setting("at")}: "{text[:40]}" cannot be read as a number, which "{name}" needs.'
        )
    return exact(float(numeral))


def measured(
    table: Table, y: str, x: Listed | None, at: Listed
) -> tuple[dict[str, list[Number]], list[Number]]:
    """Predictors that are all numbers, named as Markdown, and the new case's values."""
    case = new_case(table, y, x, at, numeric=True)
    columns = {plain(name): table.numbers(name) for name in case}
    return columns, [typed_number(name, text) for name, text in case.items()]


def class_rows(table: Table, y: str) -> dict[str, list[int]]:
    """Each class's rows, counted from 0. Classes go in alphabetical or numerical order."""
    cells, response = table.levels(y), table.name(y)
    keys = table.numbers(y) if table.is_numeric(y) else [cell.casefold() for cell in cells]
    found: dict[Number | str, list[int]] = {}
    for row, key in enumerate(keys):
        found.setdefault(key, []).append(row)
    if len(found) == 1:
        raise InputError(
            f'"{response}" is "{cells[0]}" in every row, so there is nothing to predict.',
            file=table.source,
        )
    alone = sum(len(rows) == 1 for rows in found.values())
    if len(found) > MOST_CLASSES or alone > max(len(table) / 2, _FEW_CLASSES):
        raise InputError(
            f'"{response}" has {len(found):,} different values in {len(table):,} rows, which is '
            "too many for classes.",
            f"Give {setting('y')} a column of classes.",
            file=table.source,
        )
    return {cells[found[key][0]]: found[key] for key in sorted(found)}


def in_own_words(found: bayes.Posteriors, classes: list[str]) -> Results:
    """The results, with the classes spelt as the file has them and not as Markdown."""
    spelt = dict(zip(found.classes, classes, strict=True))
    return vars(replace(found, classes=classes, prediction=spelt.get(found.prediction or "")))
