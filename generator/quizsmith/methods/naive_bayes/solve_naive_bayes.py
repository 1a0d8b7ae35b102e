"""The "naive-bayes" entry of `solve`."""

from quizsmith.methods import naive_bayes
from quizsmith.methods.naive_bayes import Categories, Measurements
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.new_case import (
    CASE,
    class_rows,
    in_own_words,
    new_case,
    typed_number,
)
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Listed, Table
from quizsmith.working.numbers import exact
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_MOST_CODES = 10
_MOST_ADDED = 1_000_000


@on_table(
    "Naive Bayes",
    *CASE,
    Option(
        "laplace",
        "Smooth by adding this, often 1, to every level's count. [default: 0, no smoothing]",
        "A",
        kind=float,
        default=0,
    ),
    Option(
        "numbers",
        "How to read a column of numbers.",
        choices=("auto", "normal", "categories"),
        default="auto",
    ),
)
def entry(
    work: Working, table: Table, y: str, x: Listed | None, at: Listed, laplace: float, numbers: str
) -> Results:
    """Classify a new case by naive Bayes.

    Text is counted by level. A column of numbers gets a normal density in each class, unless it
    repeats 10 or fewer whole numbers, which are counted as levels. It takes up to 200,000 rows
    and 100 classes.

    Example: members.csv `y='renewed'` `x='region,device'` `at='north,phone'`
    """
    if not 0 <= laplace <= _MOST_ADDED:
        raise InputError(
            f"{setting('laplace', format(laplace, 'g'))}: give a number from 0 to {_MOST_ADDED:,}."
        )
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
        table.notes.append(
            f'Counted the numbers in "{name}" as levels; {setting("numbers")} changes that.'
        )
    codes = {value: plain(cell) for value, cell in typed.items()}
    return Categories([codes[float(value)] for value in values], codes.get(float(at), plain(text)))
