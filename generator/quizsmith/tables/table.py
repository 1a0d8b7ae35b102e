"""A user's table, whose columns are read as numbers, levels or yes and no when asked for."""

import re
import unicodedata
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import pairwise

from quizsmith.runtime.errors import InputError, setting, suggestion
from quizsmith.tables.header import ROW_NAMES, find_table
from quizsmith.tables.numerals import (
    MISSING,
    NO,
    YES,
    are_plain,
    is_numeral,
    marks_shown,
    plain_numeral,
)
from quizsmith.tables.sheet import Row, Sheet
from quizsmith.working.numbers import Number, exact
from quizsmith.working.text import counted, first_few, listed, plain

MOST_EXACT_ROWS = 200
"""A longer table is worked in floating point."""
MOST_VALUES = 10_000_000
"""Rows times predictors. This many can be worked in 2 GB."""

_MOST_DROPPED_NAMED = 20

Listed = str | list[str]
"""A list, or a text such as "a,b"."""

_ID_NAME = re.compile(
    rf"(?i:{ROW_NAMES}|(.*[\W_])?(id|#)|id[\W_].*|no\.?|nr\.?|number|rows?|index|key|obs|unnamed: 0"
    r"|(customer|student|member|basket|case|patient|subject|record|order|user|account|respondent"
    r"|observation|row)\W?_?(id|no\.?|nr\.?|num|number)?)|.*[a-z](Id|ID)"
)


class MissingValue(InputError):
    """A column that was asked for has a gap. `Table.without_gaps` gets past it."""


def as_read(typed: str) -> str:
    """Text as a table holds it. A Mac may type é as e and an accent, and Windows as one letter."""
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def _composed(row: Row) -> Row:
    if "".join(row.cells).isascii():
        return row
    return replace(row, cells=[unicodedata.normalize("NFC", cell) for cell in row.cells])


class Table:
    """Columns are found in any letter case. `used` and `notes` say what was read, for the user."""

    def __init__(self, sheet: Sheet, *, label: str | None = None, decimal: str | None = None):
        layout = find_table(replace(sheet, rows=list(map(_composed, sheet.rows))))
        self.source = sheet.source
        self.names = layout.names
        self.used: list[str] = []
        self.notes = [
            f'Skipped line {row.line}, which is not data: "{" ".join(row.cells).strip()[:50]}".'
            for row in layout.skipped[:10]
        ]
        self.row_numbers = list(range(1, len(layout.rows) + 1))
        """Each row's place in the user's table, which it keeps when others are dropped."""
        self.dropped: list[int] = []
        self._rows = layout.rows
        self._skips = list(self.notes)
        self._asked: list[str] = []
        self._with_gaps: list[str] = []
        self._separator = sheet.separator
        self._decimal = decimal
        self._label = self.name(label) if label else self._likely_label()

    def __len__(self) -> int:
        return len(self._rows)

    def name(self, typed: str) -> str:
        """The column's name as the file spells it."""
        wanted = as_read(typed)
        found = [name for name in self.names if name == wanted]
        found = found or [name for name in self.names if name.casefold() == wanted.casefold()]
        if not found:
            raise InputError(
                f'no column "{typed}".', suggestion(typed, self.names), file=self.source
            )
        if len(found) > 1:
            raise InputError(f'two columns are named "{typed}".', "Rename one.", file=self.source)
        return found[0]

    def columns(
        self, typed: Listed | None, *, numeric: bool, besides: Sequence[str] = ()
    ) -> list[str]:
        """The columns of a list such as "a,b"; without one, all that are variables."""
        if typed is not None:
            pieces = typed
            if isinstance(typed, str):
                is_one = as_read(typed) in self.names
                pieces = [typed] if is_one else list(filter(str.strip, typed.split(",")))
            names = [self.name(piece) for piece in pieces]
            if not names or len(set(names)) < len(names):
                raise InputError(f'"{typed}" should name each column once, with commas between.')
            self._asked += names
            return names
        names = []
        for name in [self.name(name) for name in self.names if name not in besides]:
            if name == self._label or self._is_id(name):
                self.notes.append(f'Left out "{name}", which labels the rows.')
            elif numeric and not any(map(is_numeral, self._cells(name))):
                self.notes.append(f'Left out "{name}", which holds no numbers.')
            elif name == self.names[0] and self._counts_rows(name):
                raise InputError(
                    f'the column "{name}" goes up by one a row, so it may be an id.',
                    f'Name the columns to use, or add {setting("label")} "{name}".',
                    file=self.source,
                )
            else:
                names.append(name)
        if not names:
            raise InputError(
                "no column holds variables.", "Name the columns to use.", file=self.source
            )
        self._asked += names
        return names

    def without_gaps(self) -> "Table":
        """A fresh table, less the rows with a gap in any column that has been asked for so far."""
        gaps = {name: self._gaps(name) for name in dict.fromkeys(self._asked)}
        gone = set().union(*gaps.values())
        kept = [index for index in range(len(self)) if index not in gone]
        rest = copy(self)
        rest.used, rest.notes, rest._asked = [], list(self._skips), []
        rest._rows = [self._rows[index] for index in kept]
        rest.row_numbers = [self.row_numbers[index] for index in kept]
        rest.dropped = sorted([*self.dropped, *(self.row_numbers[index] for index in gone)])
        rest._with_gaps = self._with_gaps + [name for name in gaps if gaps[name]]
        return rest

    def labels(self) -> list[str]:
        """A different name for each row, as Markdown: its label, or else its number."""
        cells = self._cells(self._label) if self._label else []
        if all(cells) and len(set(cells)) == len(self):
            return [plain(cell) for cell in cells]
        return [str(number) for number in self.row_numbers]

    def is_numeric(self, name: str) -> bool:
        """Mostly numbers: one typing slip must not turn a column into categories."""
        cells = [cell for cell in self._cells(name) if cell.casefold() not in MISSING]
        return (bool(cells) and are_plain(cells)) or 2 * sum(map(is_numeral, cells)) >= max(
            1, len(cells)
        )

    def numbers(self, name: str) -> list[Number]:
        cells = self._complete(name)
        mark = self._mark(name, cells)
        read = exact if len(self) <= MOST_EXACT_ROWS else float
        if mark == "." and are_plain(cells):
            return list(map(read, cells))
        numerals = [plain_numeral(cell, mark) for cell in cells]
        if None in numerals:
            index = numerals.index(None)
            cause = f'"{cells[index][:40]}" is not a number that can be used.'
            raise self._fault(name, index, cause, "Correct it.")
        if any("%" in cell for cell in cells):
            self._note(f'Read the percentages in "{self.name(name)}" as shares: 5% is 0.05.')
        return [read(numeral or "") for numeral in numerals]

    def levels(self, name: str) -> list[str]:
        """The cells as categories. Those that differ only in letter case are one."""
        spellings: dict[str, str] = {}
        return [spellings.setdefault(cell.casefold(), cell) for cell in self._complete(name)]

    def as_typed(self, name: str) -> list[str]:
        """The cells, gaps and all, for a method to which a gap means something."""
        self._asked = [other for other in self._asked if other != self.name(name)]
        if self.name(name) not in self.used:
            self.used.append(self.name(name))
        return self._cells(name)

    def flags(self, name: str) -> list[bool]:
        cells = [cell.casefold() for cell in self._complete(name)]
        for index, cell in enumerate(cells):
            if cell not in YES and cell not in NO:
                cause = f'"{self._cells(name)[index][:40]}" is not yes/no, true/false or 1/0.'
                raise self._fault(name, index, cause, "Correct it, or leave the column out.")
        return [cell in YES for cell in cells]

    def require_rows(self, fewest: int, most: int) -> None:
        if len(self) > most:
            raise InputError(
                f"{len(self):,} rows are over this method's limit of {most:,}.",
                "Use a sample of them.",
                file=self.source,
            )
        if len(self) < fewest:
            cause = f"this method needs at least {fewest} rows of data."
            raise InputError(cause, " ".join(self._on_dropped()), file=self.source)

    def require_room(self, predictors: int) -> None:
        if len(self) * predictors > MOST_VALUES:
            raise InputError(
                f"{len(self):,} rows of {predictors:,} predictors are over this method's limit of "
                f"{MOST_VALUES:,} values.",
                f"Use fewer predictors, or a sample of {MOST_VALUES // predictors:,} rows.",
                file=self.source,
            )

    def account(self) -> list[str]:
        used = listed(f'"{name}"' for name in self.used)
        opening = f"Used {used} from {len(self):,} rows of {self.source}."
        return [opening, *self._on_dropped(), *self.notes]

    def _on_dropped(self) -> list[str]:
        if not self.dropped:
            return []
        quoted = [f'"{name}"' for name in self._with_gaps]
        columns = listed(first_few(quoted, _MOST_DROPPED_NAMED), "or")
        rows = listed(first_few(list(map(str, self.dropped)), _MOST_DROPPED_NAMED))
        return [
            f"Left out {counted(len(self.dropped), 'rows')} with a missing value in {columns}: "
            f"row{'s' * (len(self.dropped) > 1)} {rows}."
        ]

    def _cells(self, name: str) -> list[str]:
        index = self.names.index(self.name(name))
        return [row.cells[index] for row in self._rows]

    def _gaps(self, name: str) -> list[int]:
        return [index for index, cell in enumerate(self._cells(name)) if cell.casefold() in MISSING]

    def _complete(self, name: str) -> list[str]:
        name, cells = self.name(name), self._cells(name)
        self._asked.append(name)
        if gaps := self._gaps(name):
            others = f" ({len(gaps):,} are, in all)" * (len(gaps) > 1)
            remedy = "Fill it in, delete the row, or leave the column out."
            raise self._fault(name, gaps[0], f"the value is missing{others}.", remedy, MissingValue)
        if name not in self.used:
            self.used.append(name)
        return cells

    def _mark(self, name: str, cells: list[str]) -> str:
        """The decimal mark: as told, as the cells show, or as the separator implies."""
        if self._decimal or not any(("." in c or "," in c) and is_numeral(c) for c in cells):
            return self._decimal or "."
        if self._separator in ("", ",") and are_plain(cells):
            return "."
        shown = marks_shown(cells)
        shown = shown or marks_shown(cell for row in self._rows[:2000] for cell in row.cells)
        if len(shown) == 1:
            return shown.pop()
        has_commas = any("," in cell for cell in cells)
        if not shown and (self._separator == "," or has_commas == (self._separator == ";")):
            return "," if self._separator == ";" else "."
        option = setting("decimal")
        index = next(i for i, c in enumerate(cells) if ("," if has_commas else ".") in c)
        raise self._fault(
            name,
            index,
            f'it is not clear whether the mark in "{cells[index][:40]}" is a decimal mark or '
            "separates thousands.",
            f'Write all numbers alike, or add {option} "." or {option} ",".',
        )

    def _likely_label(self) -> str | None:
        first = self.names[0]
        cells = [row.cells[0] for row in self._rows]
        is_names = len(set(cells)) == len(cells) and not any(map(is_numeral, cells))
        is_flags = all(cell.casefold() in YES | NO for cell in cells)
        unique = self.names.count(first) == 1
        return first if unique and ((is_names and not is_flags) or self._is_id(first)) else None

    def _is_id(self, name: str) -> bool:
        return bool(_ID_NAME.fullmatch(name))

    def _counts_rows(self, name: str) -> bool:
        cells = self._cells(name)
        if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
            return False
        return all(int(after) == int(before) + 1 for before, after in pairwise(cells))

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def _fault(
        self, name: str, index: int, cause: str, remedy: str, kind: type[InputError] = InputError
    ) -> InputError:
        place = f'line {self._rows[index].line}, column "{self.name(name)}"'
        return kind(cause, remedy, file=self.source, place=place)
