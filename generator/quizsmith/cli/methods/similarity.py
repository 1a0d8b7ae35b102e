"""`quizsmith solve similarity`."""

from contextlib import suppress

import click

from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods import similarity
from quizsmith.runtime.errors import InputError
from quizsmith.tables.numerals import is_numeral
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

MOST_ROWS = 3000
"""The result has a number for every pair of rows."""


@table_method("similarity", "Similarity", most_rows=MOST_ROWS)
@click.option("--columns", metavar="A,B", help="[default: every column but an id]")
@click.option(
    "--measure", type=one_of("jaccard", "matching"), default="matching", show_default=True
)
def command(work: Working, table: Table, columns: str | None, measure: str) -> Results:
    """Say how alike each pair of rows is, from 0 to 1.

    Matching takes any categories, and counts every agreement. Jaccard takes yes/no, true/false
    or 1/0, and ignores the items that neither row has. The limit is 3,000 rows.

    \b
    Example:
      quizsmith solve similarity baskets.csv --label basket --measure jaccard
    """
    names = table.columns(columns, numeric=False)
    if measure == "jaccard":
        flags = {plain(name): table.flags(name) for name in names}
        return {"matrix": similarity.jaccard_matrix(work, table.labels(), flags)}
    levels = {plain(name): _categories(table, name) for name in names}
    return {"matrix": similarity.matching_matrix(work, table.labels(), levels)}


def _categories(table: Table, name: str) -> list[str]:
    """The column with one spelling for each value: "Y" is "yes", and "2.0" is "2"."""
    cells = table.levels(name)
    values: list[object] = list(cells)
    with suppress(InputError):
        values = list(table.flags(name))
    if values == cells and all(map(is_numeral, cells)):
        values = list(table.numbers(name))
        table.notes.append(f'Read the numbers in "{name}" as categories: only equal ones match.')
    spellings: dict[object, str] = {}
    spelt = [spellings.setdefault(value, cell) for value, cell in zip(values, cells, strict=True)]
    merged = {cell: kept for cell, kept in zip(cells, spelt, strict=True) if cell != kept}
    if merged:
        readings = ", ".join(f'"{cell}" as "{kept}"' for cell, kept in list(merged.items())[:6])
        table.notes.append(f'In "{name}", read {readings}.')
    return [plain(cell) for cell in spelt]
