"""Finds the table in a sheet: below any title, above any total or footnote."""

import re
from collections import Counter
from dataclasses import dataclass

from quizsmith.runtime.errors import InputError
from quizsmith.tables.numerals import MISSING, NO, YES, is_numeral, is_spoilt
from quizsmith.tables.sheet import Row, Sheet

ROW_NAMES = "row names"

_SEARCHED = 50
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)
_ONE_UNIT = (
    r"(?:[kcmµμn]?[mgls]|kwh?|[km]?w|k?j|k?cal|k?pa|hz|pp[mb]|mm ?hg|bpm|rpm|mph|kph|mpg|hp|psi|ha"
    r"|k?mol|mmol|dl|cc|lbs?|oz|in|ft|mi|h|hrs?|secs?|mins?|yrs?|usd|eur|gbp|inches|feet|percent"
    r"|(?:second|minute|hour|day|week|month|year|mile|pound|dollar|euro|gram|unit|degree)s"
    r"|(?:met|lit)(?:re|er)s|(?:°|deg ?)[cf]?|[%$€£])(?:\^?[23²³])?"
)
_UNIT = re.compile(rf"{_ONE_UNIT}(?:(?: ?/ ?| per )\w+)*|\(.*[^\d.,].*\)|\[.+\]", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    names: list[str]
    rows: list[Row]
    skipped: list[Row]


def find_table(sheet: Sheet) -> Layout:
    rows = sheet.rows
    width = Counter(_reach(row) for row in rows[:1000] if _filled(row) > 1).most_common(1)
    is_single = not width or width[0][1] < min(len(rows), 1000) / 4
    span = 1 if is_single else width[0][0]
    units = [
        rows[index] for index in range(1, len(rows[:_SEARCHED])) if _is_units(rows, index, span)
    ]
    rows = [row for row in rows if row not in units]
    start = _header_index(rows, span)
    header, body = rows[start].cells, rows[start + 1 :]
    skipped = rows[:start] + units
    if all(is_numeral(cell) for cell in header if cell) and header[0]:
        raise InputError(
            "the table starts with numbers.",
            "Add a header row that names the columns.",
            file=sheet.source,
            place=f"line {rows[start].line}",
        )
    end = len(body)
    while end and _is_footer(body, end - 1, is_single):
        end -= 1
    skipped, body = skipped + body[end:], body[:end]
    repeats = [row for row in body if row.cells == header]
    skipped, body = skipped + repeats, [row for row in body if row.cells != header]
    if not body:
        raise InputError("there is a header, but no rows of data under it.", file=sheet.source)

    # R leaves the corner out when it writes row names.
    if all(len(row.cells) == len(header) + 1 for row in body) and all(r.cells[-1] for r in body):
        header = ["", *header]
    for row in body:
        if any(row.cells[len(header) :]):
            raise InputError(
                f"it has {_reach(row)} cells, but the header has {len(header)}.",
                f'Put quotes round any value that holds a "{sheet.separator}".',
                file=sheet.source,
                place=f"line {row.line}",
            )
        row.cells.extend([""] * (len(header) - len(row.cells)))
    used = [i for i, name in enumerate(header) if name or any(row.cells[i] for row in body)]
    names = [header[i] or (ROW_NAMES if i == used[0] else f"column {i + 1}") for i in used]
    return Layout(names, [Row(row.line, [row.cells[i] for i in used]) for row in body], skipped)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _reach(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, start=1) if cell)


def _is_words(row: Row) -> bool:
    return not any(is_numeral(c) or c.casefold() in MISSING for c in row.cells if c)


def _is_units(rows: list[Row], index: int, width: int) -> bool:
    """Whether it stands between the header and the numbers, and gives their units: cm, kg."""
    header, below = rows[index - 1], rows[index + 1 : index + 6]
    if _reach(header) < width or not all(header.cells[1:width]) or not _is_words(header):
        return False
    given = {i: cell for i, cell in enumerate(rows[index].cells) if cell.casefold() not in MISSING}
    if given.get(0, "").casefold().rstrip("s:") == "unit":
        del given[0]
    return bool(given) and all(
        _UNIT.fullmatch(cell)
        and not is_numeral(cell)
        and any(is_numeral(under) for row in below for under in row.cells[place : place + 1])
        for place, cell in given.items()
    )


def _header_index(rows: list[Row], width: int) -> int:
    """The last row of words above the numbers, or else the first row that spans the table."""
    top = rows[:_SEARCHED]
    spanning = [i for i, row in enumerate(top) if _reach(row) >= width - 1 and _spans(row, width)]
    spanning = [i for i in spanning if not top[i].cells[0].startswith("# ")] or [0]
    first_data = next((i for i in spanning if not _is_words(top[i])), None)
    has_numbers = sum(any(map(is_numeral, row.cells)) for row in top) > len(top) / 3
    if first_data is not None and has_numbers:
        above = [i for i in range(first_data) if _is_words(top[i]) and _reach(top[i]) >= width - 1]
        # A row with a blank where the numbers go is data with a missing value.
        whole = [i for i in above if all(top[i].cells[1:width]) and _spans(top[i], width)]
        whole = whole[:1] + [i for i in whole[1:] if _heads_numbers(top[i], top[i + 1 :])]
        if whole or (above and any(map(is_numeral, top[first_data].cells[:2]))):
            return (whole or above)[-1]
    return spanning[0]


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    """Whether it names a column of numbers. A row of data may be all words too: yes, no."""
    is_answers = sum(cell.casefold() in YES | NO for cell in row.cells) >= max(1, _filled(row) - 1)
    is_binary = all(cell.casefold() in YES | NO for r in below[:5] for cell in r.cells[1:])
    return not (is_answers and is_binary) and any(
        all(is_numeral(cell) for r in below[:5] for cell in r.cells[index : index + 1])
        for index, name in enumerate(row.cells)
        if name and not is_spoilt(name)
    )


def _spans(row: Row, width: int) -> bool:
    return width == 1 or _filled(row) > 1 or (not row.cells[0] and _reach(row) == width)


def _is_footer(body: list[Row], index: int, is_single: bool) -> bool:
    row = body[index]
    if index > 1 and _TOTAL.fullmatch(row.cells[0]):
        return not any(_TOTAL.fullmatch(other.cells[0]) for other in body[: max(1, index - 2)])
    if _filled(row) == 1 and row.cells[0] == "```":
        return True
    is_remark = _filled(row) == 1 and len(row.cells[0].split()) > 1 and not is_numeral(row.cells[0])
    is_apart = index > 0 and row.line > body[index - 1].line + 1
    starts_like_one = re.match(r"#|(source|notes?)\b|.*:", row.cells[0], re.IGNORECASE)
    return is_remark and bool(
        is_apart or starts_like_one or (len(row.cells) == 1 and not is_single)
    )
