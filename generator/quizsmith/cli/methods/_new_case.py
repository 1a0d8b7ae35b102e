"""What every method that predicts one new case shares."""

import csv
import math
from dataclasses import replace

import click

from quizsmith.cli.solving import Method, Results
from quizsmith.methods import bayes
from quizsmith.runtime.errors import InputError
from quizsmith.tables.numerals import plain_numeral
from quizsmith.tables.table import Table, as_read
from quizsmith.working.numbers import Number, exact
from quizsmith.working.text import counted, listed, plain

MOST_CLASSES = 100
_FEW_CLASSES = 5

_y = click.option("--y", required=True, metavar="COLUMN", help="The response.")
_x = click.option("--x", metavar="A,B", help="The predictors. [default: the rest, but an id]")
_at = click.option(
    "--at", required=True, metavar="VALUES", help="The new case: a value for each predictor."
)


def case_options(solve: Method) -> Method:
    """Add `--y`, `--x` and `--at`, to be passed to `new_case`."""
    return _y(_x(_at(solve)))


def new_case(table: Table, y: str, x: str | None, at: str, *, numeric: bool) -> dict[str, str]:
    """Each predictor, with its value as typed. A value that holds a comma goes in quotes."""
    response = table.name(y)
    names = table.columns(x, numeric=numeric, besides=[response])
    if response in names:
        raise InputError(f'"{response}" is the response, so it cannot also be a predictor.')
    table.require_room(len(names))
    (cells,) = csv.reader([as_read(at)], skipinitialspace=True)
    if len(cells) != len(names):
        wanted = listed(f'"{name}"' for name in names)
        raise InputError(
            f"--at has {counted(len(cells), 'values')}, but needs {len(names)}: for {wanted}. "
            "Put commas between values, and write decimals with a point."
        )
    return {name: cell.strip() for name, cell in zip(names, cells, strict=True)}


def typed_number(name: str, text: str) -> Number:
    """The value that `--at` gives to the column `name`."""
    numeral = plain_numeral(text, ".")
    if numeral is None or not math.isfinite(float(numeral)):
        raise InputError(f'--at: "{text[:40]}" cannot be read as a number, which "{name}" needs.')
    return exact(float(numeral))


def measured(
    table: Table, y: str, x: str | None, at: str
) -> tuple[dict[str, list[Number]], list[Number]]:
    """Predictors that are all numbers, named as Markdown, and the new case's values."""
    case = new_case(table, y, x, at, numeric=True)
    columns = {plain(name): table.numbers(name) for name in case}
    return columns, [typed_number(name, text) for name, text in case.items()]


def class_rows(table: Table, y: str) -> dict[str, list[int]]:
    """Each class's rows, counted from 0. Classes go in alphabetical or numerical order."""
    cells = table.levels(y)
    keys = table.numbers(y) if table.is_numeric(y) else [cell.casefold() for cell in cells]
    found: dict[Number | str, list[int]] = {}
    for row, key in enumerate(keys):
        found.setdefault(key, []).append(row)
    place = f'{table.source}: "{table.name(y)}"'
    if len(found) == 1:
        raise InputError(f'{place} is "{cells[0]}" in every row, so there is nothing to predict.')
    alone = sum(len(rows) == 1 for rows in found.values())
    if len(found) > MOST_CLASSES or alone > max(len(table) / 2, _FEW_CLASSES):
        raise InputError(
            f"{place} has {len(found):,} different values in {len(table):,} rows, which is too "
            "many for classes. Give --y a column of classes."
        )
    return {cells[found[key][0]]: found[key] for key in sorted(found)}


def in_own_words(found: bayes.Posteriors, classes: list[str]) -> Results:
    """The results, with the classes spelt as the file has them and not as Markdown."""
    spelt = dict(zip(found.classes, classes, strict=True))
    return vars(replace(found, classes=classes, prediction=spelt.get(found.prediction or "")))
