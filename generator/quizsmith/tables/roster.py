"""Reads the names and ids of a class list."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith.record.exam import Student
from quizsmith.runtime.errors import InputError, setting, suggestion
from quizsmith.tables.sheet import Row, Sheet

# Headings as `squeezed` gives them. Ids go from the most to the least likely student number.
_IDS = [
    "sisuserid",
    "studentid",
    "sid",
    "idnumber",
    "orgdefinedid",
    "studentnumber",
    "studentno",
    "studentidnumber",
    "matrikelnummer",
    "matrikelnr",
    "matrnr",
    "matriculationnumber",
    "numerodidentification",
    "numeroetudiant",
    "numerodeid",
    "matricula",
    "idnummer",
    "id",
    "userid",
    "username",
    "sisloginid",
    "loginid",
    "netid",
]
_FIRST = [
    "firstname",
    "first",
    "givenname",
    "givennames",
    "forename",
    "vorname",
    "prenom",
    "nombre",
    "voornaam",
]
_LAST = [
    "lastname",
    "last",
    "surname",
    "familyname",
    "nachname",
    "nom",
    "nomdefamille",
    "apellido",
    "apellidos",
    "achternaam",
]
_WHOLE = [
    "name",
    "fullname",
    "student",
    "studentname",
    "students",
    "names",
    "lastfirst",
    "nombrecompleto",
    "naam",
]
_SECTIONS = ["section", "sections", "sectionname", "coursesection", "classsection", "labsection"]
_STAFF = re.compile(
    r"ta|.*(instructor|teach|assistant|grader|reader|observer|admin|design).*", re.I
)
_NOT_A_PERSON = re.compile(
    r"points possible|test student|student, test|(grand )?total:?|average", re.I
)
_TITLE = re.compile(r"^#|:$|\b(roster|class|list|course|section|students|enrolment)\b", re.I)
_SEARCHED = 30
_LONGEST = 200


@dataclass(frozen=True)
class Enrolled:
    student: Student
    family_name: str
    row: Row


@dataclass(frozen=True)
class Roster:
    header: Row | None
    people: list[Enrolled]
    notes: list[str]
    columns_read: tuple[int, ...]

    @property
    def in_name_order(self) -> list[Student]:
        return [person.student for person in self.people_in_name_order]

    @property
    def people_in_name_order(self) -> list[Enrolled]:
        def key(person: Enrolled) -> tuple[str, ...]:
            return _folded(person.family_name), _folded(person.student.name), person.student.id

        return sorted(self.people, key=key)


@dataclass(frozen=True)
class _Columns:
    name: tuple[int, ...]
    """The whole name's; or the first name's and the last name's."""
    id: int | None
    role: int | None = None
    section: int | None = None


def squeezed(heading: str) -> str:
    return re.sub(r"[\W_]", "", _folded(heading))


def name_words(name: str) -> frozenset[str]:
    """What is left of a name in any order, letter case or accents."""
    return frozenset(re.findall(r"\w+", re.sub("['’]", "", _folded(name))))


def plain_id(cell: str) -> str:
    """Without Brightspace's #, or the wrapping that keeps Excel from dropping leading zeros."""
    return re.sub(r'^="(.*)"$', r"\1", cell).lstrip("#'")


def id_key(id: str) -> str:
    """What is left of an id after Excel has had it."""
    return id.casefold().lstrip("0") or id


def read_roster(
    sheet: Sheet, name_column: str | None = None, id_column: str | None = None
) -> Roster:
    header = _header(sheet, name_column)
    rows = [row for row in sheet.rows if not header or row.line > header.line]
    notes = []
    if not rows:
        raise sheet.fault("it has a header, but no students under it.")
    if header:
        columns = _named_columns(sheet, header, rows, name_column, id_column)
    else:
        columns = _unnamed_columns(sheet, name_column, id_column)
    people = []
    for row in rows:
        if reason := _not_a_student(row, header, columns, sheet):
            text = " ".join(row.cells).strip()[:40]
            notes.append(f'Skipped line {row.line} ("{text}"): {reason}.')
        else:
            people.append(_person(row, columns, sheet))
    if not people:
        raise sheet.fault("it lists no students.", "Check that it is the class list.")
    _require_distinct_ids(people, sheet)
    if lacking := [str(p.row.line) for p in people if columns.id is not None and not p.student.id]:
        notes.append(
            f"There is no id on line {', '.join(lacking[:12])}; the name alone is printed."
        )
    return Roster(
        header, people, notes, (*columns.name, *([] if columns.id is None else [columns.id]))
    )


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _header(sheet: Sheet, name_column: str | None) -> Row | None:
    """The row that holds the most headings that we know."""
    known = {*_IDS, *_FIRST, *_LAST, *_WHOLE, *map(squeezed, (name_column or "").split(","))}
    known = {heading for heading in known if heading and not heading.isdigit()}

    def headings(row: Row) -> int:
        return sum(squeezed(cell) in known for cell in row.cells)

    best = max(sheet.rows[:_SEARCHED], key=headings)
    return best if headings(best) else None


def _named_columns(
    sheet: Sheet, header: Row, rows: Sequence[Row], name_column: str | None, id_column: str | None
) -> _Columns:
    headings = list(map(squeezed, header.cells))

    def found(names: Sequence[str]) -> list[int]:
        """Those of these headings that have anything under them."""
        indexes = (i for name in names for i, heading in enumerate(headings) if heading == name)
        return [index for index in indexes if any(row.cell(index) for row in rows)]

    first, last, whole = found(_FIRST), found(_LAST), found(_WHOLE)
    if name_column:
        name = _typed_columns(sheet, header, name_column)
    elif first and (last or whole):
        # Beside a first name, "Name" is the last name, unless it holds the first as well.
        holds_first = not last and all(r.cell(first[0]) in r.cell(whole[0]) for r in rows)
        name = (whole[0],) if holds_first else (first[0], (last or whole)[0])
    elif whole or (last and "nom" in headings):
        name = ((whole or last)[0],)
    else:
        raise _unclear(sheet, header)
    ids = list(_typed_columns(sheet, header, id_column)) if id_column else found(_IDS)
    others = (i for i, heading in enumerate(headings) if i not in name)
    if not ids and any(_holds_ids([row.cell(index) for row in rows]) for index in others):
        raise _unclear(sheet, header)
    role, section = (next(iter(found(names)), None) for names in (["role"], _SECTIONS))
    return _Columns(name, ids[0] if ids else None, role, section)


def _unnamed_columns(sheet: Sheet, name_column: str | None, id_column: str | None) -> _Columns:
    """With no header: names alone, "Last, First", or a name and an id."""
    first = sheet.rows[0]
    if name_column:
        ids = _typed_columns(sheet, first, id_column) if id_column else (None,)
        return _Columns(_typed_columns(sheet, first, name_column), ids[0])
    widths = [len(row.cells) for row in sheet.rows]
    width = max(set(widths), key=widths.count)
    rows = [row for row in sheet.rows if len(row.cells) == width]
    columns = [[row.cells[index] for row in rows] for index in range(width)]
    ids = tuple(i for i, cells in enumerate(columns) if _holds_ids(cells))
    words = tuple(i for i, c in enumerate(columns) if any(c) and i not in ids and "@" not in c[-1])
    has_numbers = any(not re.search(r"[^\W\d]", columns[index][-1]) for index in words)
    if (
        len(ids) <= 1
        and not has_numbers
        and (len(words) == 1 or (len(words) == 2 and sheet.is_typed))
    ):
        return _Columns(words[::-1], ids[0] if ids else None)
    raise _unclear(sheet, first)


def _holds_ids(cells: Sequence[str]) -> bool:
    is_distinct = len(set(cells)) > len(cells) / 2
    return is_distinct and all(re.fullmatch(r"[A-Za-z]{0,3}-?\d{4,}", plain_id(c)) for c in cells)


def _typed_columns(sheet: Sheet, header: Row, typed: str) -> tuple[int, ...]:
    """A heading or a number from 1; or two, for a first and a last name."""
    headings = list(map(squeezed, header.cells))
    pieces = [typed] if squeezed(typed) in headings else typed.split(",")[:2]
    indexes = []
    for piece in pieces:
        if squeezed(piece) in headings:
            indexes.append(headings.index(squeezed(piece)))
        elif piece.strip().isdecimal() and 0 < int(piece) <= max(len(r.cells) for r in sheet.rows):
            indexes.append(int(piece) - 1)
        else:
            raise sheet.fault(f'no column "{piece}".', suggestion(piece, header.cells))
    return tuple(indexes)


def _unclear(sheet: Sheet, row: Row) -> InputError:
    listed = ", ".join(f'{n} "{cell}"' for n, cell in enumerate(row.cells[:30], start=1))
    return sheet.fault(
        f"it is not clear which columns hold the names and the ids. They are: {listed}.",
        f"Add {setting('name_column')} and {setting('id_column')}, with a heading or a number; "
        f"for a name in two columns, give both: {setting('name_column', 'First,Last')}.",
    )


def _not_a_student(row: Row, header: Row | None, columns: _Columns, sheet: Sheet) -> str:
    pieces = [row.cell(index) for index in columns.name]
    name, id = " ".join(pieces).strip(" ,"), row.cell(columns.id)
    if header and row.cells == header.cells:
        return "it repeats the header"
    if _NOT_A_PERSON.fullmatch(name) or any(_NOT_A_PERSON.fullmatch(c) for c in row.cells[:1]):
        return "it is not a student"
    if any(cell.casefold().endswith("_previewuser") for cell in row.cells):
        return "it is a preview user"
    if _STAFF.fullmatch(role := row.cell(columns.role)):
        return f"its role is {role}"
    if not name and id and sum(map(bool, row.cells)) > 1:
        raise sheet.fault(f'id "{id}" has no name.', "Add the name.", row)
    if not any(letter.isalpha() for letter in name) and not (name and id):
        return "it has no name"
    # A date or a course number marks a remark, unless the names themselves are numbered.
    middle = sheet.rows[len(sheet.rows) // 2].cell(columns.name[0])
    is_dated = re.search(r"\d", name) and not re.search(r"\d", middle)
    is_remark = sum(map(bool, row.cells)) == 1 and (is_dated or _TITLE.search(name))
    return "it reads like a title or a note" if is_remark else ""


def _person(row: Row, columns: _Columns, sheet: Sheet) -> Enrolled:
    pieces = [unicodedata.normalize("NFC", row.cell(index)) for index in columns.name]
    if len(pieces) == 1:
        last, comma, first = (piece.strip() for piece in pieces[0].rpartition(","))
        if not comma or re.fullmatch(r"(jr|sr|ii|iii|iv)\.?", first, re.IGNORECASE):
            first, _, last = pieces[0].rpartition(" ")
        pieces = [first, last]
    name, id = " ".join(pieces).strip(), plain_id(row.cell(columns.id))
    if re.fullmatch(r"\d[.,]\d+E\+\d+", id, re.IGNORECASE):
        remedy = "Use the file as it was downloaded."
        raise sheet.fault(f'Excel has shortened the id to "{id}".', remedy, row)
    if max(len(name), len(id)) > _LONGEST:
        raise sheet.fault(f"a name or id is over {_LONGEST} characters.", row=row)
    student = Student(name=name, id=id, section=row.cell(columns.section)[:_LONGEST])
    return Enrolled(student, pieces[1] or pieces[0], row)


def _require_distinct_ids(people: Sequence[Enrolled], sheet: Sheet) -> None:
    lines = defaultdict(list)
    for person in people:
        if person.student.id:
            lines[person.student.id.casefold()].append(person)
    for sharing in lines.values():
        if len(sharing) > 1:
            where = " and ".join(str(person.row.line) for person in sharing[:6])
            remedy = "Correct or delete one."
            raise sheet.fault(f'the id "{sharing[0].student.id}" is on lines {where}.', remedy)
