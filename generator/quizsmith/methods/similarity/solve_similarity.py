"""The "similarity" entry of `solve`."""

from contextlib import suppress

from quizsmith.methods import similarity
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.runtime.errors import InputError
from quizsmith.tables.numerals import is_numeral
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

MOST_ROWS = 3000
"""The result has a number for every pair of rows."""


@on_table(
    "Similarity",
    Option("columns", "[default: every column but an id]", "A,B", many=True),
    Option("measure", choices=("jaccard", "matching"), default="matching"),
    most_rows=MOST_ROWS,
)
def entry(work: Working, table: Table, columns: Listed | None, measure: str) -> Results:
    """Say how alike each pair of rows is, from 0 to 1.

    Matching takes any categories, and counts every agreement. Jaccard takes yes/no, true/false
    or 1/0, and ignores the items that neither row has. The limit is 3,000 rows.

    Example: baskets.csv `label='basket'` `measure='jaccard'`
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
