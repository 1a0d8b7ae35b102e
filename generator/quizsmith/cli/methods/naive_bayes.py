"""`quizsmith solve naive-bayes`."""

import click

from quizsmith.cli.methods._new_case import (
    case_options,
    class_rows,
    in_own_words,
    new_case,
    typed_number,
)
from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods import naive_bayes
from quizsmith.methods.naive_bayes import Categories, Measurements
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.numbers import exact
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_MOST_CODES = 10
_MOST_ADDED = 1_000_000


@table_method("naive-bayes", "Naive Bayes")
@case_options
@click.option(
    "--laplace",
    type=float,
    default=0,
    metavar="A",
    help="Smooth by adding this, often 1, to every level's count. [default: 0, no smoothing]",
)
@click.option(
    "--numbers",
    type=one_of("auto", "normal", "categories"),
    default="auto",
    show_default=True,
    help="How to read a column of numbers.",
)
def command(
    work: Working, table: Table, y: str, x: str | None, at: str, laplace: float, numbers: str
) -> Results:
    """Classify a new case by naive Bayes.

    Text is counted by level. A column of numbers gets a normal density in each class, unless it
    repeats 10 or fewer whole numbers, which are counted as levels. It takes up to 200,000 rows
    and 100 classes.

    \b
    Example:
      quizsmith solve naive-bayes members.csv --y renewed --x region,device --at north,phone
    """
    if not 0 <= laplace <= _MOST_ADDED:
        raise InputError(f"--laplace {laplace:g}: give a number from 0 to {_MOST_ADDED:,}.")
    classes = class_rows(table, y)
    predictors = {
        plain(name): _predictor(table, name, text, numbers)
        for name, text in new_case(table, y, x, at, numeric=False).items()
    }
    members = {plain(name): rows for name, rows in classes.items()}
    found = naive_bayes.classify(work, predictors, members, exact(laplace))
    return in_own_words(found, list(classes))


def _predictor(table: Table, name: str, text: str, numbers: str) -> Categories | Measurements:
    cells = table.levels(name)
    if not table.is_numeric(name):
        levels = {cell: plain(cell) for cell in set(cells)}
        spelt = next((cell for cell in levels if cell.casefold() == text.casefold()), text)
        return Categories([levels[cell] for cell in cells], plain(spelt))
    values, at = table.numbers(name), typed_number(name, text)
    typed = dict(zip(map(float, values), cells, strict=True))
    is_coded = len(typed) <= min(_MOST_CODES, len(table) / 2) and all(map(float.is_integer, typed))
    if numbers == "normal" or (numbers == "auto" and not is_coded):
        return Measurements(values, at)
    if numbers == "auto":
        table.notes.append(f'Counted the numbers in "{name}" as levels; --numbers changes that.')
    codes = {value: plain(cell) for value, cell in typed.items()}
    return Categories([codes[float(value)] for value in values], codes.get(float(at), plain(text)))
