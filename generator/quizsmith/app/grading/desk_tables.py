"""Carries a table of responses to the desk, and what the desk has read back to a table."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from quizsmith.marking.credit import credited
from quizsmith.marking.placing import own_id, student_key
from quizsmith.marking.scripts import NO_ANSWER, Response, Script, mark
from quizsmith.marking.settling import UNREAD
from quizsmith.marking.sitting import Sitting, answer_id
from quizsmith.record.decisions import Value
from quizsmith.record.exam import Exam, Student, Version
from quizsmith.tables.csv_files import csv_writer
from quizsmith.tables.responses import in_order, part_names


def typed_booklet(
    version: Version, student: Student, line: int = 0
) -> tuple[str, dict[str, Value]]:
    """Its id, which is the same for any marker, and the decisions that make it."""
    if version.student and student_key(version.student) == student_key(student):
        return own_id(version.label), {}
    who = student_key(student) or f"line {line}"
    id = "typed-" + hashlib.sha256(f"{version.label} {who}".encode()).hexdigest()[:12]
    return id, {
        f"booklet/{id}": {"label": version.label, "code": version.code},
        f"student/{id}": dict(vars(student)),
    }


def loaded(
    rows: Sequence[Response], sitting: Sitting
) -> tuple[dict[str, Value], list[Version], list[str]]:
    """The decisions that the rows amount to, their papers, and notes."""
    values: dict[str, Value] = {}
    papers, notes = [], []
    homes = {student_key(b.student): b for b in sitting.sat if b.student}
    keys = [student_key(Student(name=row.name, id=row.id)) for row in rows]
    counts = Counter(filter(None, keys))
    for row, key in zip(rows, keys, strict=True):
        if not row.line:
            continue
        left_out, home = f"Left out line {row.line}: ", homes.get(key)
        if row.question_marks or row.total_marks is not None:
            notes.append(f"Line {row.line}: the desk marks by part, so its sums were left out.")
        if not row.version or not (row.answers or row.awarded) or counts[key] > 1:
            notes.append(f"{left_out}{row.query or 'it is empty, or its student is repeated'}.")
        elif home and (home.pages or home.label != row.version.label):
            notes.append(f"{left_out}this student already has a booklet of paper {home.label}.")
        else:
            id, made = typed_booklet(row.version, Student(name=row.name, id=row.id), row.line)
            values |= made | dict(_cells(row, row.version, id))
            papers.append(row.version)
            notes += [f"Line {row.line}: {row.query}."] * bool(row.query)
    return values, papers, notes


def _cells(row: Response, version: Version, booklet: str) -> Iterator[tuple[str, Value]]:
    for name in part_names(version):
        doubt = row.doubts.get(name) or row.unread_marks.get(name) or row.query * row.is_held
        marks = None if row.is_held else row.awarded.get(name)
        cell = {"reading": row.answers.get(name), "marks": marks, "doubt": doubt or None}
        if value := {field: said for field, said in cell.items() if said is not None}:
            yield f"answer/{answer_id(booklet, version, name)}", value


def write_responses(path: Path, exam: Exam, scripts: Sequence[Script]) -> None:
    """Marking this file gives the same marks. Its headings vouch for what they hold."""
    rows = [_as_typed(exam, script) for script in scripts if script.parts]
    names = in_order(name for version in exam.versions for name in part_names(version))
    given = in_order(name for row in rows for name in row.awarded)
    header = [*(f"{name} answers" for name in names), *(f"{name} marks" for name in given)]
    with csv_writer(path, ["id", "name", "version", *header]) as write:
        for row in rows:
            answers = (row.answers.get(name, "") for name in names)
            marks = (f"{row.awarded[n]:.10g}" if n in row.awarded else "" for n in given)
            write([[row.id, row.name, _paper(row), *answers, *marks]])


def _paper(row: Response) -> str:
    """A student who sat another's paper goes by its version."""
    assert row.version
    is_own = row.version.student in (None, Student(name=row.name, id=row.id))
    return row.version.label if is_own else row.version.variant


def _as_typed(exam: Exam, script: Script) -> Response:
    """Marks that the answers and the spec's rules would not give get a column."""
    taken = script.response.answers
    answers = {part.name: _cell(taken.get(part.name)) for part in script.parts}
    by_hand = (part for part in script.parts if part.outcome == "awarded")
    awarded = {part.name: part.marks for part in by_hand if part.marks is not None}
    row = replace(script.response, answers=answers, awarded=awarded)
    for _ in script.parts:
        again = mark(row, partial(credited, rules=exam.credit)).parts
        unlike = [a for a, b in zip(script.parts, again, strict=True) if a.marks != b.marks]
        if not unlike:
            break
        if unlike[0].marks is None:
            answers[unlike[0].name] = UNREAD
        else:
            awarded[unlike[0].name] = unlike[0].marks
    return row


def _cell(taken: str | None) -> str:
    if taken is None:
        return UNREAD
    # A spreadsheet would take such text as -1/3 for a formula.
    return re.sub(r"^-(?!\d+([.,]\d+)?$)", "−", taken.removeprefix("+")) or NO_ANSWER
