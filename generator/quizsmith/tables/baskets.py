"""Baskets as people keep them: a column an item, a list in a cell, a row an item, or by line."""

import re
from collections.abc import Iterable, Sequence

from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.reading import Source
from quizsmith.tables.numerals import MISSING, YES
from quizsmith.tables.sheet import Row, Sheet, commonest_separator, read_sheet
from quizsmith.tables.table import Listed, Table
from quizsmith.working.text import first_few, listed

LINE_ITEMS = "items"
"""The column of a table made by `read_lines`."""

_TICKS = YES | {"x", "✓", "✔"}
_QUANTITY = re.compile(r"\d+([.,]\d+)?")
_BRACKETED = re.compile(r"\{(.*)\}|\[(.*)\]|c\((.*)\)")


def read_lines(file: Source, sheet: str | None) -> Table:
    """A file with no header and a basket on each line, as a table with a list in each row."""
    found = read_sheet(file, sheet, ragged=True)
    # No cell holds a tab, so the items come apart again just as they were.
    rows = [Row(row.line, [str(row.line), "\t".join(row.cells)]) for row in found.rows]
    return Table(Sheet(found.source, [Row(0, ["line", LINE_ITEMS]), *rows], found.separator))


def from_lines(table: Table) -> list[frozenset[str]]:
    lists = [cell.split("\t") for cell in table.as_typed(LINE_ITEMS)]
    first = listed(first_few([f'"{item}"' for item in lists[0] if item], 4))
    table.notes.append(f"Took no line for a header, so the first basket holds {first}.")
    return _tidied(table, lists)


def from_columns(table: Table, columns: Listed | None, *, quantities: bool) -> list[frozenset[str]]:
    """Each column is an item. A blank is no only where no cell says so in any other way."""
    cells = {name: table.as_typed(name) for name in table.columns(columns, numeric=False)}
    spellings = {cell.casefold() for column in cells.values() for cell in set(column)}
    if quantities:
        held = {name: _above_zero(table, name, column) for name, column in cells.items()}
        table.notes.append("A basket holds an item if its quantity is above 0. A blank is 0.")
    elif spellings - YES and spellings <= _TICKS | {"", "?"}:
        held = {name: [c.casefold() in _TICKS for c in column] for name, column in cells.items()}
        table.notes.append("A basket holds the items that are marked in its row, and no others.")
    else:
        held = {name: table.flags(name) for name in cells}
    rows = zip(*held.values(), strict=True)
    return [frozenset(name for name, has in zip(held, row, strict=True) if has) for row in rows]


def from_items(table: Table, items: Listed, basket: str | None) -> list[frozenset[str]]:
    """The cells name the items. Rows with the same value of `basket` are one basket."""
    columns = [table.as_typed(name) for name in table.columns(items, numeric=False)]
    owners: Sequence[object] = table.levels(basket) if basket else range(len(table))
    lists: Iterable[Sequence[str]] = zip(*columns, strict=True)
    if len(set(owners)) < len(owners):
        table.notes.append("Rows of one basket are put together, and each cell is one item.")
    elif len(columns) == 1:
        lists = _split(columns[0])
    gathered: dict[object, list[str]] = {}
    for owner, own in zip(owners, lists, strict=True):
        gathered.setdefault(owner, []).extend(own)
    return _tidied(table, gathered.values())


def _above_zero(table: Table, name: str, cells: list[str]) -> list[bool]:
    if odd := next((cell for cell in cells if cell and not _QUANTITY.fullmatch(cell)), ""):
        raise InputError(
            f'"{odd[:40]}" in "{name}" is not a quantity of 0 or more.',
            f"Correct it, or name the items' columns with {setting('columns')}.",
            file=table.source,
        )
    return [bool(cell.strip("0.,")) for cell in cells]


def _split(cells: list[str]) -> list[list[str]]:
    """Lists such as `tea; jam`, and R's and Python's: `{tea,jam}`, `['tea', 'jam']`."""
    bare = [m[m.lastindex or 0] if (m := _BRACKETED.fullmatch(cell)) else cell for cell in cells]
    separator = re.escape(commonest_separator(bare) or ",")
    item = re.compile(rf"""\s*(?:"([^"]*)"|'([^']*)'|([^{separator}]+))\s*(?:{separator}|$)""")
    return [["".join(forms).strip() for forms in item.findall(cell)] for cell in bare]


def _tidied(table: Table, lists: Iterable[Sequence[str]]) -> list[frozenset[str]]:
    """Items that differ only in letter case are one, and an item counts once in a basket."""
    spellings: dict[str, str] = {}
    baskets = [
        frozenset(spellings.setdefault(i.casefold(), i) for i in own if i.casefold() not in MISSING)
        for own in lists
    ]
    if all(len(basket) < 2 for basket in baskets):
        raise InputError(
            "no basket holds more than one item.",
            "Put commas between a basket's items. If each row is one item, name the column that "
            f"says which basket it is in, with {setting('basket')}.",
            file=table.source,
        )
    return baskets
