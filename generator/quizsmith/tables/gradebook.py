"""Fills one column of a gradebook that was downloaded from a learning platform."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from quizsmith.marking.scripts import Script
from quizsmith.runtime.errors import setting, suggestion
from quizsmith.tables.numerals import plain_numeral
from quizsmith.tables.roster import (
    Enrolled,
    Roster,
    id_key,
    name_words,
    plain_id,
    read_roster,
    squeezed,
)
from quizsmith.tables.sheet import Row, Sheet


@dataclass(frozen=True)
class _Platform:
    name: str
    tell: str
    """A pattern found in its headings, once they are squeezed and joined by spaces."""
    column: str
    """The heading of a column of grades: its `item`, and perhaps `most` marks and `whole` name."""
    identity: str
    """The squeezed headings by which it knows a student."""
    new_column: str = "{}"


_END_OF_LINE = "endoflineindicator"
_READ_ONLY = "read only"
_LOGINS = ("emailaddress", "email", "username", "sisloginid")
# Moodle puts an activity's kind before its name. An item made by hand has only its name.
_ACTIVITY = (
    "Quiz|Assignment|Lesson|Workshop|Forum|Glossary|Database|Attendance|External tool|H5P"
    "|Interactive Content|SCORM package|Offline Quiz|Test|Aufgabe|Devoir|Cuestionario|Tarea"
)
_PLATFORMS = (
    _Platform(
        "Brightspace",
        _END_OF_LINE,
        r"(?P<item>.*) Points Grade(?: <(?:.*?MaxPoints: ?(?P<most>[\d.,]+))?.*)?",
        "orgdefinedid username",
        "{} Points Grade",
    ),
    _Platform(
        "Canvas",
        r"(?=.*\b(student|lastname)\b)(?=.*\bid\b).*\bsection\b",
        r"(?P<item>.*) \(\d+\)",
        "student lastname firstname id sisuserid sisloginid integrationid rootaccount section",
    ),
    _Platform(
        "Moodle",
        r"\b(emailaddress|lastdownloadedfromthiscourse)\b",
        rf"(?!Course total)(?P<whole>(?:(?:{_ACTIVITY}) ?: )?(?P<item>.*)) \(Real\)",
        "firstname lastname surname idnumber username emailaddress",
    ),
    _Platform(
        "Blackboard",
        r"\busername\b",
        r"(?P<item>.*?)(?: \[Total Pts: \D*(?P<most>\d[\d.,]*).*)? ?\|\d+",
        "lastname firstname username studentid",
    ),
)


@dataclass(frozen=True)
class Grade:
    name: str
    id: str
    total: float | None
    out_of: float
    email: str = ""


@dataclass(frozen=True)
class Gradebook:
    rows: list[list[str]]
    """The header first."""
    notes: list[str]
    encoding: str


def grades(scripts: Iterable[Script]) -> list[Grade]:
    pairs = ((script.response, script.total) for script in scripts)
    return [
        Grade(r.name, r.id, total, r.version.points if r.version else 0, r.email)
        for r, total in pairs
    ]


def fill_gradebook(
    sheet: Sheet,
    grades: Sequence[Grade],
    title: str,
    out_of: float,
    column: str | None,
    *,
    rescale: bool = True,
) -> Gradebook:
    """The columns that say who is who; and `column`, or the one named as the exam, or a new one."""
    platform, top = _recognised(sheet)
    headings = list(map(squeezed, top.cells))
    roster, identity = _who_is_who(sheet, platform, top)
    index, most = _target(sheet, platform, top.cells, column, title)
    rows = [top, *(row for row in sheet.rows if row.line > top.line and row.cells != top.cells)]
    filled = {row.line: row.cell(index) for row in rows}
    possible = next((row for row in rows if "pointspossible" in map(squeezed, row.cells)), None)
    most = filled[possible.line] if possible else most
    if index in (*identity, *roster.columns_read) or _READ_ONLY in most:
        holds = "is worked out by Canvas" if _READ_ONLY in most else "holds names or ids"
        remedy = f"Give {setting('column')} a column of grades."
        raise sheet.fault(f'"{filled[top.line]}" {holds}.', remedy)
    if index is None:
        filled[top.line] = platform.new_column.format(title)
        if possible:
            most = filled[possible.line] = f"{out_of:g}"
    notes = [
        f'{platform.name} gradebook: filled the column "{filled[top.line]}".'
        if index is not None
        else f'{platform.name} gradebook: added the column "{filled[top.line]}". To fill one that '
        f"exists, name it with {setting('column')}."
    ]
    stated = float(plain_numeral(most, ".") or plain_numeral(most, ",") or 0)
    notes += _scale_notes(stated, {g.out_of for g in grades if g.total is not None}, rescale)
    logins = [i for i, heading in enumerate(headings) if heading in _LOGINS]
    found, matching_notes = _matched(roster.people, grades, logins)
    for line, grade in found.items():
        if grade.total is not None:
            scale = stated / grade.out_of if rescale and stated > 0 and grade.out_of else 1
            filled[line] = f"{round(grade.total * scale, 4):.10g}"
    ends = [i for i, heading in enumerate(headings) if heading == _END_OF_LINE]
    table = [[*map(r.cell, identity), filled[r.line], *map(r.cell, ends)] for r in rows]
    if possible:
        table[rows.index(possible)][0] = "    Points Possible"
    # Canvas would take a byte-order mark for part of the first heading.
    encoding = "utf-8" if platform.name == "Canvas" else "utf-8-sig"
    return Gradebook(list(filter(any, table)), notes + matching_notes, encoding)


def fillable_columns(sheet: Sheet) -> list[str]:
    """Its headings, less those that say who is who and those that the platform works out."""
    platform, top = _recognised(sheet)
    roster, identity = _who_is_who(sheet, platform, top)
    barred = {*identity, *roster.columns_read}
    barred |= {i for row in sheet.rows for i, cell in enumerate(row.cells) if _READ_ONLY in cell}
    return [
        heading
        for index, heading in enumerate(top.cells)
        if heading and index not in barred and squeezed(heading) != _END_OF_LINE
    ]


def _who_is_who(sheet: Sheet, platform: _Platform, top: Row) -> tuple[Roster, list[int]]:
    """The students, and the columns by which the platform knows them."""
    headings = list(map(squeezed, top.cells))
    identity = [i for i, heading in enumerate(headings) if heading in platform.identity.split()]
    is_nameless = platform.name == "Brightspace" and "lastname" not in headings and identity
    roster = read_roster(sheet, top.cells[identity[0]] if is_nameless else None)
    if platform.name == "Canvas":  # It knows these columns by their places.
        identity.sort(key=lambda i: platform.identity.split().index(headings[i]))
    elif platform.name != "Brightspace":
        identity = sorted({*identity, *roster.columns_read})
    return roster, identity


def _recognised(sheet: Sheet) -> tuple[_Platform, Row]:
    for row in sheet.rows[:30]:
        headings = list(map(squeezed, row.cells))
        is_grading_tool = {"sid", "crowdmarkid"} & set(headings)
        for platform in _PLATFORMS if sum(map(bool, headings)) > 1 and not is_grading_tool else ():
            if re.search(platform.tell, " ".join(filter(None, headings))):
                return platform, row
    raise sheet.fault(
        "this is not a gradebook from Blackboard, Canvas, Moodle or Brightspace.",
        "Download the gradebook, and use it as it is.",
    )


def _scale_notes(stated: float, papers: set[float], rescale: bool) -> list[str]:
    if not papers or papers == {stated}:
        return []
    out_of = " or ".join(f"{points:g}" for points in sorted(papers))
    if stated <= 0:
        return [f"That column states no maximum above 0, so it has raw marks, out of {out_of}."]
    rescaled = f"rescaled to fit; {setting('rescale', False)} keeps them raw"
    done = rescaled if rescale else "not rescaled"
    return [f"That column is out of {stated:g}, and the exam out of {out_of}. Marks are {done}."]


def _matched(
    people: Sequence[Enrolled], grades: Sequence[Grade], logins: Sequence[int]
) -> tuple[dict[int, Grade], list[str]]:
    """Each line's grade, by the surest thing that one person and one grade alone share."""
    found: dict[int, Grade] = {}
    left = dict(enumerate(grades))
    notes = []

    def pair(
        of_person: Callable[[Enrolled], set[str]], of_grade: Callable[[Grade], set[str]], how: str
    ) -> None:
        owners = defaultdict(list)
        for person in people:
            for key in of_person(person) - {""}:
                owners[key].append(person)
        claims = Counter(key for grade in grades for key in of_grade(grade))
        for number, grade in list(left.items()):
            keys = [key for key in of_grade(grade) if claims[key] == len(owners[key]) == 1]
            if not keys:
                continue
            (person,) = owners[min(keys)]
            if person.row.line in found or (how and grade.id and person.student.id):
                continue
            found[person.row.line] = left.pop(number)
            if how and grade.total is not None:
                notes.append(f"{person.student.name} was matched by {how}, for want of an id.")

    def login(person: Enrolled) -> set[str]:
        return {plain_id(person.row.cell(index)).casefold() for index in logins}

    def named(name: str) -> set[str]:
        return {" ".join(sorted(name_words(name)))}

    pair(lambda p: {p.student.id}, lambda g: {g.id}, "")
    pair(lambda p: {id_key(p.student.id)}, lambda g: {id_key(g.id)}, "")
    pair(login, lambda g: {g.id.casefold()}, "")
    pair(login, lambda g: {g.email.casefold()}, "email")
    pair(lambda p: {a.partition("@")[0] for a in login(p)}, lambda g: {g.id.casefold()}, "email")
    pair(lambda p: named(p.student.name), lambda g: named(g.name), "name")
    for person in people:
        if person.row.line not in found or found[person.row.line].total is None:
            who = f"{person.student.name} ({person.student.id or 'no id'})"
            notes.append(f"No total for {who}: left as it was.")
    for grade in left.values():
        if grade.total is not None:
            who = f"{grade.name or 'A student'} ({grade.id or 'no id'})"
            notes.append(f"{who} is not in the gradebook, or cannot be told from another there.")
    return found, notes


def _target(
    sheet: Sheet, platform: _Platform, header: Sequence[str], column: str | None, title: str
) -> tuple[int | None, str]:
    """The column to fill, if it exists, and what it is out of."""

    def key(name: str) -> tuple[str, ...]:
        return squeezed(name), *re.findall(r"\d+", name)  # Quiz 1.1 is not Quiz 11.

    items = {
        index: found.groupdict("")
        for index, heading in enumerate(header)
        if (found := re.fullmatch(platform.column, heading, re.IGNORECASE))
    }
    wanted = key(column or title)
    matches = [
        index
        for index, fields in items.items()
        if wanted in map(key, (fields["item"], fields.get("whole", header[index]), header[index]))
    ]
    # A column that someone added by hand has a plain heading.
    matches = matches or [index for index, heading in enumerate(header) if key(heading) == wanted]
    if len(matches) > 1:
        remedy = f"Give {setting('column')} a whole heading."
        raise sheet.fault(f'several columns are called "{column or title}".', remedy)
    if column and not matches:
        known = [fields["item"] for fields in items.values()]
        advice = (
            suggestion(column, known) if known else f"Leave out {setting('column')} to add one."
        )
        raise sheet.fault(f'no column of grades "{column}".', advice)
    return (matches[0], items.get(matches[0], {}).get("most", "")) if matches else (None, "")
