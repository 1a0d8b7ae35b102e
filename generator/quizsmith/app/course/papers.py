"""Makes an exam's papers for its class, and changes or adds to a set that is made."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from quizsmith.app.building.build import Built, build
from quizsmith.app.course.class_list import (
    IN_ALL,
    Member,
    admit,
    as_roster,
    class_file,
    read_class,
    same_person,
)
from quizsmith.app.course.locking import require_unlocked
from quizsmith.exam.planning import USUAL_VERSIONS
from quizsmith.exam.spec import read_spec
from quizsmith.record.exam import Exam
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Controls
from quizsmith.runtime.errors import InputError


@dataclass(frozen=True)
class Extended(Built):
    added: list[str]
    """The labels of the papers that are still to be printed."""


def make_papers(
    spec: Path, out: Path, versions: int | None, spares: int, **controls: Unpack[Controls]
) -> Built:
    """A new set. With a class and no `versions`, each student has their own."""
    return build(spec, out=out, versions=versions, roster=_roster(spec), spares=spares, **controls)


def usual_versions(spec: Path | None) -> int:
    with suppress(InputError):
        return (read_spec(spec).versions if spec else None) or USUAL_VERSIONS
    return USUAL_VERSIONS


def update_papers(spec: Path, folder: Path, **controls: Unpack[Controls]) -> Built:
    """Takes in edits of the questions and of the class, and keeps every other number."""
    require_unlocked(folder)
    before = read_record(folder).versions
    roster = _roster(spec) if any(version.student for version in before) else None

    def again() -> Built:
        return build(spec, out=folder, earlier=folder, force=True, roster=roster, **controls)

    first = again()
    if not first.held_back or {seat.label for seat in first.papers} <= {v.label for v in before}:
        return first
    # A run that adds papers holds back the edits.
    second = again()
    return replace(second, changes=[*first.changes, *second.changes])


def redraw_question(
    spec: Path, folder: Path, label: str, number: int, **controls: Unpack[Controls]
) -> Built:
    require_unlocked(folder)
    redraw = f"{label}:{number}"
    return build(spec, out=folder, earlier=folder, force=True, redraw=redraw, **controls)


def add_make_ups(
    spec: Path, folder: Path, count: int, date: str, **controls: Unpack[Controls]
) -> Extended:
    """Papers with new numbers and no name."""
    exam = read_record(folder)
    built = build(
        spec, out=folder, earlier=folder, force=True, add_versions=count, date=date, **controls
    )
    return _extended(exam, built)


def add_students(
    spec: Path, folder: Path, late: Sequence[Member], date: str, **controls: Unpack[Controls]
) -> Extended:
    """Everyone who has a paper keeps it, even if they have left the class."""
    exam = read_record(folder)
    require_new(exam, late)
    families = {member.student: member.family_name for member in read_class(spec)}
    holders = [replace(m, family_name=families.get(m.student, m.family_name)) for m in seated(exam)]
    roster = as_roster([*holders, *late], class_file(spec).name)
    built = build(
        spec, out=folder, earlier=folder, force=True, roster=roster, date=date, **controls
    )
    for member in late:
        admit(spec, member)
    return _extended(exam, built)


def _extended(before: Exam, built: Built) -> Extended:
    had = {(paper.label, paper.student) for paper in before.versions}
    added = [seat.label for seat in built.papers if (seat.label, seat.student) not in had]
    return Extended(**vars(built), added=added)


def require_new(exam: Exam, late: Sequence[Member]) -> None:
    if not (holders := seated(exam)):
        raise InputError("these papers have no names.", "Add a paper without one.")
    for member in late:
        if holder := same_person(member, holders, late):
            remedy = "For a second sitting, add a make-up paper. For a namesake, give their id."
            raise InputError(f"{holder.student.name} already has a paper.", remedy)


def seated(exam: Exam) -> list[Member]:
    return [
        Member(
            v.student,
            v.student.name.rpartition(" ")[2],
            f"{v.minutes:g}{IN_ALL}" if v.minutes else "",
            v.font_size,
        )
        for v in exam.versions
        if v.student
    ]


def _roster(spec: Path) -> Path | None:
    return class_file(spec) if read_class(spec) else None
