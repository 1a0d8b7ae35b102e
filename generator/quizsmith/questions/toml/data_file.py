"""Draws rows from a data file in a TOML question's own folder."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt

from quizsmith.questions.draw import Draw
from quizsmith.questions.toml.heading import Table as Settings
from quizsmith.questions.toml.heading import in_toml, one_or_more
from quizsmith.questions.toml.sample import Sample, Word
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.pictures import beside
from quizsmith.runtime.reading import Upload, read_bytes
from quizsmith.tables.sheet import read_sheet
from quizsmith.tables.table import MOST_EXACT_ROWS, Table, as_read
from quizsmith.working.numbers import exact, rounded

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls")
MOST_COLUMNS = 30

_LARGEST = 10 * 10**6
_MOST_ROWS = 5000
_LONGEST_TEXT = 200

Columns = dict[str, list[Any]]
Wanted = tuple[tuple[str, tuple[str, ...]], ...]


class Rows(Settings):
    file: str
    rows: Annotated[StrictInt, Field(ge=1, le=_MOST_ROWS)]
    columns: Annotated[list[str], one_or_more, Field(min_length=1)] | None = None
    only: dict[str, Annotated[list[str | int | float], one_or_more]] = {}
    decimals: Annotated[int, Field(ge=-6, le=8)] | None = None
    handout: StrictBool = False
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None


class DataFile:
    """The file is read on creation, but its cells only when rows are first drawn."""

    def __init__(self, name: str, asked: Rows, folder: Path) -> None:
        self._name, self._asked = name, asked
        path = _within(asked.file, folder)
        status = path.stat()
        with _faults_told():
            edition = (status.st_mtime_ns, status.st_size, status.st_ino)
            self._table = table = _read(path, edition, asked.file, asked.sheet, asked.decimal)
            self.columns = tuple(map(table.name, asked.columns or table.names))
            self._only = tuple((table.name(n), tuple(map(str, v))) for n, v in asked.only.items())
        if len(set(self.columns)) < len(self.columns):
            raise InputError("columns names one twice.")
        if len(self.columns) > MOST_COLUMNS:
            raise InputError(
                f"{len(self.columns)} columns are over the limit of {MOST_COLUMNS}.",
                'Name those that you need, as in columns = ["weight", "mpg"].',
            )
        self._require_rows(len(table), "")
        self.space = math.comb(len(table), min(asked.rows, len(table) - asked.rows, 10))

    def draw(self, draw: Draw) -> Sample:
        with _faults_told():
            pool = _complete(self._table, self.columns, self._only)
        asked, size = self._asked, len(pool[self.columns[0]])
        self._require_rows(size, " that fit, and have no gap in these columns")
        rows = draw.rng.choice(size, asked.rows, replace=False).tolist()

        def drawn(value: Any) -> Any:
            if isinstance(value, str):
                return value
            value = value if asked.decimals is None else rounded(value, asked.decimals)
            return exact(value) if asked.rows <= MOST_EXACT_ROWS else float(value)

        columns = {name: [drawn(pool[name][row]) for row in rows] for name in self.columns}
        return Sample(self._name, columns, is_handout=asked.handout, is_part=asked.rows < size)

    def _require_rows(self, found: int, which: str) -> None:
        if found < self._asked.rows:
            raise InputError(
                f"{self._asked.file} has only {found:,} rows{which}.",
                f"Ask for fewer than rows = {self._asked.rows}.",
            )


def _within(name: str, folder: Path) -> Path:
    path, home = Path(os.path.realpath(beside(name, folder, "file"))), folder.resolve()
    is_roundabout = re.search(r"^[/\\~]|:|(^|[/\\])\.\.([/\\]|$)", name)
    if is_roundabout or not path.is_relative_to(home):
        raise InputError(
            f'"{name}" is outside the question\'s folder.',
            f"Copy the file into {folder}, and give just its name.",
        )
    if path.suffix.casefold() not in SUFFIXES:
        raise InputError(f'"{name}" is not a table.', f"Give a file: {', '.join(SUFFIXES)}.")
    if not path.is_file():
        others = (one.name for one in home.glob("*") if one.suffix.casefold() in SUFFIXES)
        advice = suggestion(name, others, "Copy it there.")
        raise InputError(f'there is no file "{name}" in {folder}.', advice)
    return path


@contextmanager
def _faults_told() -> Iterator[None]:
    """The question's file is named first, and then the place in the data."""
    try:
        yield
    except InputError as fault:
        raise in_toml(fault.at("")) from None


@lru_cache(maxsize=16)
def _read(path: Path, _edition: object, name: str, sheet: str | None, decimal: str | None) -> Table:
    data = Upload(name, read_bytes(path, _LARGEST))
    return Table(read_sheet(data, sheet, spaces=True), decimal=decimal)


@lru_cache(maxsize=16)
def _complete(whole: Table, names: tuple[str, ...], only: Wanted) -> Columns:
    """Of the rows that are wanted and have no gaps."""
    table, used = whole.without_gaps(), list(dict.fromkeys([*names, *dict(only)]))
    table.columns(used, numeric=False)
    table = table.without_gaps()
    columns = {name: _column(table, name) if len(table) else [] for name in used}
    rows: Sequence[int] = range(len(table))
    for name, levels in only:
        cells = [_level(cell) for cell in columns[name]]
        if strangers := [level for level in levels if _level(level) not in cells]:
            advice = suggestion(strangers[0], map(str, columns[name]))
            raise InputError(f'"{name}" is never "{strangers[0]}".', advice, file=table.source)
        wanted = set(map(_level, levels))
        rows = [row for row in rows if cells[row] in wanted]
    return {name: [columns[name][row] for row in rows] for name in names}


def _level(cell: object) -> object:
    text = as_read(cell) if isinstance(cell, str) else repr(cell)
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else text.casefold()


def _column(table: Table, name: str) -> list[Any]:
    if table.is_numeric(name):
        return list(map(float, table.numbers(name)))
    cells = table.levels(name)
    if max(map(len, [name, *cells])) > _LONGEST_TEXT:
        cause = f'the column "{name[:40]}" has a text of over {_LONGEST_TEXT} characters.'
        raise InputError(cause, "Leave that column out.", file=table.source)
    words = {cell: Word(cell) for cell in cells}
    levels = {cell.casefold(): cell for cell in words}
    for word in words.values():
        word.levels = levels
    return [words[cell] for cell in cells]
