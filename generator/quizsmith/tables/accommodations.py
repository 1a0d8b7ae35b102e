"""Reads the roster's columns that give a student more time or larger type."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from quizsmith.tables.roster import Roster, squeezed
from quizsmith.tables.sheet import Row, Sheet

LARGE_PRINT = 18

# Whole headings, as `squeezed` gives them: "Minutes quiz (1234)" is a column of grades.
_MINUTES = "(?:in)?min(?:ute)?s?"
_HEADINGS = {
    "minutes": rf"(?:total|exam|own)?{_MINUTES}(?:allowed)?"
    rf"|(?:timeallowed|timelimit|totaltime|examtime)(?:{_MINUTES})?",
    "extra": rf"(?:extra|additional|extended|added)(?:time(?:percent(?:age)?)?|(?:time)?{_MINUTES})"
    r"|time(?:multiplier|extension)",
    "large": r"(?:large|enlarged)(?:print|type|font|text)(?:size|pts?|points)?",
    "size": r"font(?:size)?(?:pts?|points)?|(?:print|type|text|point)size(?:pts?|points)?",
}
_RELATED = re.compile(r"accommodation|adjustments|extratime|extendedtime|largeprint|fontsize")
_NO = re.compile(r"|no?|none|false|0+(?:\.0+)?%?|[-–—]|n/?a|standard|normal|regular")
_YES = re.compile(r"y|yes|true|x|1|✓|✔|large(?:print)?")
_AMOUNT = re.compile(
    r"(?P<sign>[+x]?)(?P<number>\d{0,4}\.?\d{1,6})"
    r"(?P<unit>%|x|min(?:ute)?s?\.?|m|h(?:ou)?rs?|h|)(?P<extra>extra|more)?(?:time)?"
)
_IN_WORDS = {"timeandahalf": "1.5x", "double": "2x", "doubletime": "2x"}


@dataclass(frozen=True)
class Accommodations:
    """For each student, in name order. A list is None if the roster has no column for it."""

    minutes: list[int | None] | None = None
    font_sizes: list[int | None] | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Column:
    kind: str
    index: int
    heading: str


def read_accommodations(
    sheet: Sheet, roster: Roster, minutes: float, most_minutes: int, sizes: tuple[int, int]
) -> Accommodations:
    """`minutes` are what everyone else has, and `sizes` the least and most that can be printed."""
    columns = list(_columns(sheet, roster))
    people = roster.people_in_name_order

    def value(column: _Column, row: Row) -> int | None:
        typed = row.cell(column.index)
        text = re.sub(r"[\s']", "", typed.casefold()).replace(",", ".").replace("×", "x")
        if _NO.fullmatch(text):
            return None
        try:
            if column.kind in ("large", "size"):
                return _font_size(text, column, sizes)
            return _minutes(text, column, minutes, most_minutes)
        except ValueError as fault:
            cause = f'"{typed}" under "{column.heading}" {fault.args[0]}.'
            remedy = f"{fault.args[1]} If the column means something else, rename it."
            raise sheet.fault(cause, remedy, row) from None

    def settled(*kinds: str) -> list[int | None] | None:
        own = [column for column in columns if column.kind in kinds]
        return [agreed(own, person.row) for person in people] if own else None

    def agreed(own: list[_Column], row: Row) -> int | None:
        # "Large print: yes" gives way to a size beside it.
        stated = [c for c in own if not _YES.fullmatch(row.cell(c.index).strip().casefold())]
        values = {value(column, row) for column in own} - {None}
        values = ({value(column, row) for column in stated} - {None}) or values
        if len(values) > 1:
            headings = " and ".join(f'"{column.heading}"' for column in own)
            raise sheet.fault(f"{headings} disagree.", "Leave one of them empty.", row)
        return next(iter(values), None)

    times, fonts = settled("minutes", "extra"), settled("large", "size")
    notes = list(_unread(roster, columns))
    if columns:
        headings = " and ".join(f'"{column.heading}"' for column in columns)
        notes.append(f"Read {headings}.")
    for place, person in enumerate(people):
        time, font = times and times[place], fonts and fonts[place]
        given = [f"{time} minutes"] * bool(time) + [f"{font}-point type"] * bool(font)
        notes += [f"{person.student.name} has {' and '.join(given)}."] * bool(given)
    return Accommodations(times, fonts, tuple(notes))


def _columns(sheet: Sheet, roster: Roster) -> Iterator[_Column]:
    totals = [row for row in sheet.rows if "pointspossible" in map(squeezed, row.cells)]
    for index, heading in enumerate(roster.header.cells if roster.header else ()):
        is_graded = any(row.cell(index) for row in totals)
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, squeezed(heading)) and not is_graded:
                yield _Column(kind, index, heading)


def _unread(roster: Roster, columns: list[_Column]) -> Iterator[str]:
    read = {column.heading for column in columns}
    for heading in roster.header.cells if roster.header else ():
        if heading not in read and _RELATED.search(squeezed(heading)):
            yield (
                f'The column "{heading}" was not read. For more time or larger type, head one '
                '"Extra time", "Minutes", "Large print" or "Font size".'
            )


def _font_size(text: str, column: _Column, sizes: tuple[int, int]) -> int:
    if _YES.fullmatch(text) and (column.kind == "large" or text.startswith("large")):
        return LARGE_PRINT
    least, most = max(sizes[0], 12 if column.kind == "large" else 0), sizes[1]
    found = re.fullmatch(r"(\d{1,2})(?:\.0+)?-?(?:pts?|points?)?", text)
    if not found or not least <= int(found[1]) <= most:
        raise ValueError("is not a size that can be printed", f"Give one from {least} to {most}.")
    return int(found[1])


def _minutes(text: str, column: _Column, usual: float, most: int) -> int | None:
    """Rounded up. None if they are the usual ones."""
    found = _AMOUNT.fullmatch(_IN_WORDS.get(text.replace("-", ""), text))
    if not found:
        raise ValueError("is not a time", "Write it as 25%, 1.5x or 15 min.")
    number, base = Fraction(found["number"]), Fraction(str(usual))
    unit = found["unit"] or found["sign"].strip("+") or _implied_unit(number, found["sign"], column)
    is_added = found["sign"] == "+" or bool(found["extra"])
    if unit == "x":
        total = base * (number + is_added)
    elif unit == "share":
        total = base * (1 + number)
    elif unit == "%":
        if number > 100 and column.kind == "extra" and not is_added:
            remedy = f"Write {float(number / 100):g}x or +{float(number):g}%."
            raise ValueError("could be the whole time or the added time", remedy)
        total = base * (number / 100 + (is_added or column.kind == "extra" or number < 100))
    else:
        total = number * (60 if unit[0] == "h" else 1) + base * (is_added or column.kind == "extra")
    if not base <= total <= most:
        cause = f"comes to {float(total):g} minutes, and the exam has {usual:g}"
        raise ValueError(cause, "Give the whole time, or added time such as 25% or +15.")
    return None if total == base else math.ceil(total)


def _implied_unit(number: Fraction, sign: str, column: _Column) -> str:
    heading = column.heading.casefold()
    if column.kind == "minutes" or "min" in heading:
        return "min"
    if number < 1:
        return "share"  # As Excel stores 25%.
    if "multiplier" in heading or (1 < number <= 3 and not sign):
        return "x"
    if number > 3 and ("%" in heading or "percent" in heading):
        return "%"
    if sign:
        return "min"
    shown = f"{float(number):g}"
    raise ValueError("has no unit", f"Write it as {shown}% or {shown} min.")
