"""Reads a roster by the columns that a person picked from its first rows."""

from collections import Counter
from dataclasses import replace

from quizsmith.app.course.class_list import Member, members_of
from quizsmith.runtime.errors import InputError
from quizsmith.tables.sheet import Row, Sheet

_SHOWN = 4


def first_rows(sheet: Sheet) -> list[Row]:
    """From where the table starts, under any title."""
    [(usual, _)] = Counter(sum(map(bool, row.cells)) for row in sheet.rows).most_common(1)
    start = next(n for n, row in enumerate(sheet.rows) if sum(map(bool, row.cells)) >= usual)
    return sheet.rows[start : start + _SHOWN]


def members_by(
    sheet: Sheet, name: int, family_name: int | None, id: int | None, *, has_headings: bool
) -> tuple[list[Member], list[str]]:
    """Columns count from 0."""
    top, width = first_rows(sheet)[0], max(len(row.cells) for row in sheet.rows)
    picked = {name: "Name", family_name: "Last name", width if id is None else id: "Student ID"}
    picked.pop(None, None)
    if len(picked) < 2 + (family_name is not None):
        raise InputError("one column is picked twice.", "Pick a different one for each.")
    headings = [
        f"{picked[n]} as picked" if n in picked else top.cell(n) * has_headings
        for n in range(width + 1)
    ]
    rows = [row for row in sheet.rows if row.line >= top.line + has_headings]
    names = "Name as picked" + ",Last name as picked" * (family_name is not None)
    return members_of(replace(sheet, rows=[Row(0, headings), *rows]), names, "Student ID as picked")
