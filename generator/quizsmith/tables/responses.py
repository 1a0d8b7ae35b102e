"""Reads a table of students' answers or marks, and finds each row its paper."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from quizsmith.marking.amendments import part_name
from quizsmith.marking.cells import MONTH, spoilt, suspect
from quizsmith.marking.columns import with_columns_doubted
from quizsmith.marking.displaced import with_displaced_doubted
from quizsmith.marking.fit import Keys, with_misfits_held
from quizsmith.marking.scripts import Response
from quizsmith.record.exam import Student, Version
from quizsmith.runtime.errors import InputError
from quizsmith.tables.numerals import plain_numeral
from quizsmith.tables.roster import id_key, name_words, plain_id, squeezed
from quizsmith.tables.sheet import Row, Sheet

_HEADINGS = {
    "id": ("id", "studentid", "studentnumber", "sid", "idnumber", "sisuserid"),
    "version": ("version", "paper", "versionletter"),
    "name": ("name", "studentname", "fullname", "student"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "email": ("email", "emailaddress"),
    "code": ("code", "buildcode", "versioncode", "papercode"),
}
_MARKS = re.compile(r"(.*?)[ _-]*\(?(?:marks?|points?|score)\)?", re.IGNORECASE)
_ANSWERS = re.compile(r"(.*?)[ _-]*\(?answers\)?", re.IGNORECASE)
_SEARCHED = 30
_TOTAL = "total marks"


def part_names(version: Version) -> list[str]:
    numbered = enumerate(version.questions, start=1)
    return [f"{number}{part.label}" for number, question in numbered for part in question.parts]


def in_order(names: Iterable[str]) -> list[str]:
    return sorted(set(names), key=lambda name: (int(name[:-1]), name[-1]))


def read_responses(sheet: Sheet, versions: Sequence[Version]) -> tuple[list[Response], list[str]]:
    """The rows, then a held row for each student who has none; and notes on what was ignored."""
    known = (*_HEADINGS["id"], *_HEADINGS["version"])
    header = next(
        (r for r in sheet.rows[:_SEARCHED] if set(map(squeezed, r.cells)) & set(known)), None
    )
    if header is None:
        remedy = "Start from the responses.csv that the build wrote."
        raise sheet.fault('no column is headed "id" or "version".', remedy)
    rows = [row for row in sheet.rows if row.line > header.line and row.cells != header.cells]
    columns, ignored = _columns(sheet, header, rows, {n for v in versions for n in part_names(v)})
    papers = _Papers(versions)
    responses = _with_repeats_held(
        [_response(sheet, row, columns, len(header.cells), papers) for row in rows]
    )
    codes = {row.cell(columns.get("code")) for row in rows} - {""}
    if codes and not any(map(papers.coded, codes)):
        responses = [r if r.is_held else r.held(_another_build(min(codes))) for r in responses]
    vouched = {key for key, index in columns.items() if _ANSWERS.fullmatch(header.cells[index])}
    keys = Keys(versions)
    responses = with_displaced_doubted(with_columns_doubted(responses, vouched), keys, vouched)
    responses = with_misfits_held(responses, keys, vouched)
    present = {(response.id, response.name) for response in responses}
    for student in (version.student for version in versions):
        if student and (student.id, student.name) not in present:
            query = "the responses have no row for this student"
            responses.append(Response(0, student.id, student.name, None, query=query, is_held=True))
    return responses, [f'Ignored the column "{heading}".' for heading in ignored]


def _columns(
    sheet: Sheet, header: Row, rows: Sequence[Row], parts: set[str]
) -> tuple[dict[str, int], list[str]]:
    """Where `id`, `name`, `1a`, `1a marks`, `1 marks` and so on are; and the other headings."""
    keys = [_key(sheet, heading, parts) for heading in header.cells]
    columns: dict[str, int] = {}
    ignored = []
    for index, heading in enumerate(header.cells):
        key = "" if _is_derived(index, keys, rows) else keys[index]
        if key in columns:
            raise sheet.fault(f'two columns are headed "{heading}".', "Delete one.")
        if key:
            columns[key] = index
        elif heading:
            ignored.append(heading)
    if columns.keys() <= _HEADINGS.keys():
        remedy = 'For marks given by hand, "1 marks" or "total" will also do.'
        raise sheet.fault('no column is headed by a part, such as "1a" or "1a marks".', remedy)
    return columns, ignored


def _key(sheet: Sheet, heading: str, parts: set[str]) -> str:
    marks = _MARKS.fullmatch(heading)
    named = marks or _ANSWERS.fullmatch(heading)
    if (marks[1] if marks else heading).casefold() == "total":
        return _TOTAL
    found = part_name(named[1] if named else heading)
    if not found:
        return next((key for key, names in _HEADINGS.items() if squeezed(heading) in names), "")
    number, label = found
    if not label and f"{number}b" in parts:
        if marks:
            return f"{number} marks"
        raise sheet.fault(
            f'question {number} has several parts, so the column "{heading}" is unclear.',
            f'Head it "{number} marks" if it holds the whole question\'s marks, or else name a '
            f'part, as in "{number}a".',
        )
    if (name := f"{number}{label or 'a'}") not in parts:
        cause = f'the exam has no part "{heading}". Its parts are {", ".join(in_order(parts))}.'
        raise sheet.fault(cause, "Check that this is the right record.")
    return name + " marks" * bool(marks)


def _is_derived(index: int, keys: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether a column may be a spreadsheet's sum of others, which takes an empty cell for 0."""
    if found := re.fullmatch(r"(\d+) marks", keys[index]):
        summed = rf"{found[1]}[a-z] marks"
    elif keys[index] == _TOTAL:
        summed = r"\d.*"
    else:
        return False
    others = [place for place, key in enumerate(keys) if re.fullmatch(summed, key)]
    is_nothing = not any(row.cell(index).strip("0.,") for row in rows)
    return bool(others) and (is_nothing or any(row.cell(i) for row in rows for i in others))


class _Papers:
    def __init__(self, versions: Sequence[Version]) -> None:
        self.has_ids = any(version.student and version.student.id for version in versions)
        self._by_label = {v.variant: replace(v, student=None) for v in versions}
        self._by_label |= {version.label: version for version in versions}
        self._by_code = {version.code: version.variant for version in versions}
        self._names = {v.student: name_words(v.student.name) for v in versions if v.student}
        self._by_id = defaultdict(list)
        for version in versions:
            if version.student and version.student.id:
                self._by_id[id_key(version.student.id)].append(version)

    def labelled(self, label: str) -> Version | None:
        return self._by_label.get(label.upper().removeprefix("VERSION").strip())

    def of(self, id: str) -> Version | None:
        found = self._by_id[id_key(id)]
        if len(found) > 1:
            found = [version for version in found if version.student and version.student.id == id]
        return found[0] if found else None

    def coded(self, cell: str) -> set[str]:
        """The variants whose code this is, or was before a spreadsheet had it."""
        if variant := self._by_code.get(plain_id(cell).upper()):
            return {variant}
        return {variant for code, variant in self._by_code.items() if _became(code, cell)}

    def rival(self, name: str, student: Student) -> Student | None:
        """Another student, whom the name suits better."""
        words = name_words(name)

        def likeness(other: Student) -> float:
            return len(words & self._names[other]) / max(1, len(words | self._names[other]))

        best = student if words == self._names[student] else max(self._names, key=likeness)
        return best if likeness(best) > likeness(student) else None


def _became(code: str, cell: str) -> bool:
    """Excel takes 2345E6 for a number, which it saves to three figures, and 2MAR34 for a date."""
    if re.fullmatch(r"\d+E\d+", code) and re.fullmatch(r"\d+([.,]\d+)?(E\+?\d+)?", cell, re.I):
        return math.isclose(float(code), float(cell.replace(",", ".")), rel_tol=0.005)
    return bool(re.fullmatch(rf"\d*{MONTH}\d*", code, re.I) and "a date" in spoilt(cell))


def _another_build(code: str) -> str:
    return (
        f'the code "{code}" is from another build. Mark with the record of the papers that were '
        "sat. If this is it, delete the codes"
    )


def _response(
    sheet: Sheet, row: Row, columns: dict[str, int], width: int, papers: _Papers
) -> Response:
    cells = {key: row.cell(index) for key, index in columns.items()}
    who = {key: cells.pop(key, "") for key in _HEADINGS}
    id, label, code = plain_id(who["id"]), who["version"], who["code"]
    name = who["name"] or f"{who['first']} {who['last']}".strip()
    own, stated = papers.of(id) if id else None, papers.labelled(label)
    student = own.student if own else stated.student if stated and not id else None
    response = Response(
        row.line,
        *((student.id, student.name) if student else (id, name)),
        stated or own,
        email=who["email"],
    )
    held = response.held
    if label and not stated:
        return held(f'the exam has no version "{label}"')
    if response.version is None:
        return held(
            f'the id "{id}" is not on the roster'
            if id and papers.has_ids
            else "it names no version"
        )
    variant, coded = response.version.variant, papers.coded(code) if code else set()
    if code and not coded and any(cells.values()):
        return held(_another_build(code))
    if stated and stated.student and stated.student.id and stated.student != student:
        return held(f'version {stated.label} is {stated.student.name}\'s, but the id is "{id}"')
    if not any(cells.values()):
        return held("the row is empty: absent?")
    if student and (rival := papers.rival(name, student)):
        return held(
            f"the name is {rival.name}'s, but the {'id' if id else 'paper'} is {student.name}'s"
        )
    # One who sat a spare keeps the code of the paper that was meant for them.
    if coded and own and not coded & {variant, own.variant}:
        return held(f"the code is version {min(coded)}'s, but the paper is version {variant}")
    if any(row.cells[width:]):
        return held("the row has too many cells: put quotes round an answer that has a comma")
    parts = part_names(response.version)
    sums = {"total", *(part[:-1] for part in parts)}
    known = {*parts, *sums}
    if strays := [key for key, cell in cells.items() if cell and key.split()[0] not in known]:
        return held(f"version {variant} has no part {strays[0]}")
    awarded, unread = _awarded(sheet, row, cells)
    if spoilt_sums := sorted(sums & unread.keys()):
        return held(unread[spoilt_sums[0]])
    response = replace(
        response,
        total_marks=awarded.pop("total", None),
        question_marks={int(key): awarded.pop(key) for key in sorted(sums & awarded.keys())},
    )
    answers = {key: cell for key, cell in cells.items() if key in parts}
    if not any(answers.values()):
        answers = {}  # Marked by hand: an empty cell is unmarked, and not unanswered.
    doubts = {key: why for key, cell in answers.items() if (why := spoilt(cell))}
    query = ""
    if papers.has_ids and not student:
        query = f'the id "{id}" is not on the roster; it was marked by its version'
    elif student and name_words(name) and not name_words(name) & name_words(student.name):
        query = f'the row has the name "{name}"; it was marked as {student.name}\'s'
    return replace(
        response, answers=answers, awarded=awarded, doubts=doubts, unread_marks=unread, query=query
    )


def _awarded(
    sheet: Sheet, row: Row, cells: dict[str, str]
) -> tuple[dict[str, float], dict[str, str]]:
    """The marks by part; and why a spreadsheet's version of some cannot be used."""
    awarded, unread = {}, {}
    for key, cell in cells.items():
        if key.endswith(" marks") and cell:
            numeral = plain_numeral(cell.replace(",", ".").replace("½", ".5"), ".")
            if why := spoilt(cell) or suspect(cell) or "it is a per cent" * ("%" in cell):
                unread[key.split()[0]] = f'"{cell[:40]}" is not a number of marks: {why}'
            elif numeral is None:
                place = f'line {row.line}, column "{key}"'
                raise InputError(
                    f'"{cell[:40]}" is not a number of marks.',
                    "Correct it.",
                    file=sheet.source,
                    place=place,
                )
            else:
                awarded[key.split()[0]] = float(numeral)
    return awarded, unread


def _with_repeats_held(responses: list[Response]) -> list[Response]:
    """An empty row beside a filled one, as after a make-up sitting, is no repeat."""

    def who(response: Response) -> str:
        paper = response.version
        return id_key(response.id) or (f"paper {paper.label}" if paper and paper.student else "")

    def is_empty(response: Response) -> bool:
        return response.query.startswith("the row is empty")

    filled = Counter(who(response) for response in responses if not is_empty(response))
    kept = []
    for response in responses:
        if is_empty(response) and (filled[who(response)] or not (response.id or response.name)):
            continue
        if who(response) and filled[who(response)] > 1:
            lines = " and ".join(str(r.line) for r in responses if who(r) == who(response))
            response = response.held(f"the id is repeated, on lines {lines}")
        kept.append(response)
    return kept
