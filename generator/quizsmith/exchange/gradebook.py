"""Fills one column of a gradebook that was downloaded from a learning platform."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.errors import InputError, suggestion
from quizsmith.exchange.roster import id_key, read_roster, squeezed
from quizsmith.exchange.sheet import Sheet
from quizsmith.record.exam import Student


@dataclass(frozen=True)
class _Platform:
    name: str
    tell: str
    """A heading that only it has, squeezed."""
    column: str
    """The heading of a column of grades, with its `item` and perhaps its `most` marks."""
    new_column: str
    unwanted: tuple[str, ...] = ()


_PLATFORMS = (
    _Platform(
        "Brightspace",
        "endoflineindicator",
        r"(?P<item>.*) Points Grade(?: <.*?MaxPoints:(?P<most>[\d.]+).*)?",
        "{} Points Grade",
        ("lastname", "firstname", "email"),
    ),
    _Platform("Canvas", "section", r"(?P<item>.*) \(\d+\)", "{}"),
    _Platform(
        "Moodle",
        "emailaddress",
        r"[^:]+: (?P<item>.*) \(Real\)|(?!Course total)(?P<own>.*) \(Real\)",
        "{}",
    ),
    _Platform(
        "Blackboard",
        "username",
        r"(?P<item>.*?)(?: \[Total Pts: \D*(?P<most>[\d.]+).*)? ?\|\d+",
        "{}",
    ),
)


@dataclass(frozen=True)
class Gradebook:
    rows: list[list[str]]
    """The header first."""
    notes: list[str]


def fill_gradebook(
    sheet: Sheet, totals: Mapping[Student, float], title: str, out_of: float, column: str | None
) -> Gradebook:
    """Into `column`, or the one named as the exam is, or else a new one. No other is touched."""
    roster = read_roster(sheet)
    headings = list(map(squeezed, roster.header.cells)) if roster.header else []
    platform = next((p for p in _PLATFORMS if p.tell in headings), None)
    if platform is None or roster.header is None:
        raise InputError(
            f"{sheet.source}: this is not a gradebook from Blackboard, Canvas, Moodle or "
            "Brightspace. Download the gradebook, and use it as it is."
        )
    width = len(headings)
    rows = {
        r.line: (r.cells + [""] * width)[:width] for r in sheet.rows if r.line >= roster.header.line
    }
    header = rows[roster.header.line]
    index, most = _target(sheet, platform, header, column, title)
    if index is not None and index in roster.columns_read:
        raise InputError(
            f'{sheet.source}: "{header[index]}" holds names or ids. Give --column a column of '
            "grades."
        )
    possible = next((cells for cells in rows.values() if cells[0] == "Points Possible"), None)
    if index is None:
        index = width - (platform.name == "Brightspace")
        for cells in rows.values():
            cells.insert(index, "")
        header[index] = platform.new_column.format(title)
        notes = [
            f'{platform.name} gradebook: added the column "{header[index]}". To fill one that '
            "exists, name it with --column."
        ]
    else:
        notes = [f'{platform.name} gradebook: filled the column "{header[index]}".']
    if possible:
        most, possible[0] = possible[index].replace(",", "."), "    Points Possible"
        possible[index] = possible[index] or f"{out_of:g}"
    if re.fullmatch(r"[\d.]+", most) and float(most) != out_of:
        notes.append(
            f"That column is out of {float(most):g}, but the exam is out of {out_of:g}. Marks are "
            "not rescaled."
        )
    left = {id_key(student.id): total for student, total in totals.items() if student.id}
    for person in roster.people:
        total = left.pop(id_key(person.student.id), None)
        if total is None:
            notes.append(
                f"No total for {person.student.name} ({person.student.id}): left as it was."
            )
        else:
            rows[person.row.line][index] = f"{total:g}"
    strangers = [s for s in totals if not s.id or id_key(s.id) in left]
    notes += [
        f"{s.name or 'A student'} ({s.id or 'no id'}) is not in the gradebook." for s in strangers
    ]
    kept = [i for i, heading in enumerate(header) if squeezed(heading) not in platform.unwanted]
    return Gradebook([[cells[i] for i in kept] for cells in rows.values()], notes)


def _target(
    sheet: Sheet, platform: _Platform, header: Sequence[str], column: str | None, title: str
) -> tuple[int | None, str]:
    """The column to fill, if it exists, and what it is out of."""
    items = {}
    for index, heading in enumerate(header):
        if found := re.fullmatch(platform.column, heading):
            fields = found.groupdict()
            items[index] = (fields["item"] or fields["own"], fields.get("most") or "")
    wanted = squeezed(column or title)
    matches = [
        i for i, (item, _) in items.items() if wanted in (squeezed(item), squeezed(header[i]))
    ]
    # A column that someone added by hand has a plain heading.
    if not matches and wanted in (headings := list(map(squeezed, header))):
        matches = [i for i, heading in enumerate(headings) if heading == wanted]
        items |= dict.fromkeys(matches, (column or title, ""))
    if len(matches) > 1:
        raise InputError(
            f'{sheet.source}: several columns are called "{column or title}". Give --column a '
            "whole heading."
        )
    if column and not matches:
        known = [item for item, _ in items.values()]
        advice = suggestion(column, known) if known else "Leave out --column to add one."
        raise InputError(f'{sheet.source}: no column of grades "{column}". {advice}')
    return (matches[0], items[matches[0]][1]) if matches else (None, "")
