"""An exam's class, kept beside its spec as a roster that holds only what the papers need."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from quizsmith.exam.limits import FONT_SIZES, MOST_MINUTES, MOST_VERSIONS
from quizsmith.record.exam import Student
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload
from quizsmith.runtime.writing import write_file
from quizsmith.tables.accommodations import Accommodations, read_accommodations
from quizsmith.tables.csv_files import csv_writer
from quizsmith.tables.roster import Enrolled, Roster, id_key, name_words, read_roster
from quizsmith.tables.sheet import Row, Sheet, read_sheet

IN_ALL = " min in all"

_LONG_EXAM = 10_000
_saving = Lock()


@dataclass(frozen=True)
class Member:
    student: Student
    family_name: str = ""
    time: str = ""
    """Such as "25%", "15 min" or "90 min in all": the first two suit an exam of any length."""
    font_size: int | None = None

    @property
    def has_terms(self) -> bool:
        return bool(self.time or self.font_size)


@dataclass(frozen=True)
class Enrolment:
    """What came of taking in a roster."""

    source: str
    notes: list[str]
    before: list[Member]
    after: list[Member]


def class_file(spec: Path) -> Path:
    return spec.with_name(f"{spec.stem}-class.csv")


def read_class(spec: Path) -> list[Member]:
    path = class_file(spec)
    if path.is_symlink():
        raise InputError("this is a link.", "Put a copy in its place.", file=path.name)
    return members_of(read_sheet(path))[0] if path.exists() else []


def members_of(
    sheet: Sheet, name_column: str | None = None, id_column: str | None = None
) -> tuple[list[Member], list[str]]:
    """In name order, with notes on what was skipped."""
    roster = read_roster(sheet, name_column, id_column)
    if len(roster.people) > MOST_VERSIONS:
        raise sheet.fault(f"it has over {MOST_VERSIONS:,} students.", "Split the class.")
    taken = {person.row.line for person in roster.people}
    rest = replace(sheet, rows=[row for row in sheet.rows if row.line not in taken])
    members = [_member(rest, roster, person) for person in roster.people_in_name_order]
    columns = read_accommodations(rest, replace(roster, people=[]), 1, 1, FONT_SIZES)
    return members, [*roster.notes, *columns.notes]


def enrol(spec: Path, members: Sequence[Member], source: str, notes: Sequence[str]) -> Enrolment:
    """Replaces the class. Those who stay keep their time and type, unless they come with others."""
    with _saving:
        before = read_class(spec)
        after, said, stayed = [], list(notes), set()
        for member in members:
            if was := same_person(member, before, members):
                stayed.add(was)
                time, size = member.time or was.time, member.font_size or was.font_size
                member = replace(member, time=time, font_size=size)
            after.append(member)
        for gone in (member for member in before if member not in stayed):
            lost = ", and had extra time or large print" * gone.has_terms
            note = f"{gone.student.name} is not on the new list{lost}."
            said.insert(0 if lost else len(said), note)
        return Enrolment(source, said, before, _save(spec, after))


def take_back(spec: Path, enrolment: Enrolment) -> None:
    with _saving:
        if read_class(spec) != enrolment.after:
            raise InputError("the class has been changed since.", "Reload this page.")
        _save(spec, enrolment.before)


def admit(spec: Path, member: Member) -> None:
    """Adds one student, if the exam has a class and they are not in it."""
    with _saving:
        if (members := read_class(spec)) and not same_person(member, members, [member]):
            _save(spec, [*members, member])


def set_terms(spec: Path, place: int, student: Student, time: str, font_size: str) -> None:
    """`place` tells apart two students of one name who have no ids."""
    with _saving:
        members = read_class(spec)
        if [member.student for member in members[place : place + 1]] != [student]:
            raise InputError("the class has been changed since.", "Reload this page.")
        members[place] = with_terms(members[place], time, font_size)
        _save(spec, members)


def with_terms(member: Member, time: str, font_size: str) -> Member:
    """As they are typed in a form."""
    heading = "Minutes" if time.endswith(IN_ALL) else "Extra time"
    cells = [["Name", heading, "Large print"], ["A", time.removesuffix(IN_ALL), font_size]]
    try:
        [read], _ = members_of(Sheet("", [Row(n, row) for n, row in enumerate(cells)], ","))
    except InputError as fault:
        raise InputError(fault.cause, fault.remedy.partition(" If the column")[0]) from None
    return replace(member, time=read.time, font_size=read.font_size)


def same_person(member: Member, among: Sequence[Member], beside: Sequence[Member]) -> Member | None:
    """By id; or, where one has none, by a name that nobody else `among` or `beside` has."""
    id, words = id_key(member.student.id), name_words(member.student.name)
    found = [other for other in among if id and id_key(other.student.id) == id]
    if not found:
        named = [other for other in among if name_words(other.student.name) == words]
        found = [other for other in named if not (id and other.student.id)]
        if found and len(named) + sum(name_words(m.student.name) == words for m in beside) > 2:
            return None
    return found[0] if len(found) == 1 else None


def as_roster(members: Sequence[Member], name: str) -> Upload:
    firsts = [m.student.name.removesuffix(m.family_name).strip() for m in members]
    is_whole = [member.time.endswith(IN_ALL) for member in members]
    times = list(zip((m.time.removesuffix(IN_ALL) for m in members), is_whole, strict=True))
    columns: dict[str, Sequence[object]] = {
        "First name": firsts,
        "Last name" if any(firsts) else "Name": [member.family_name for member in members],
        "Student ID": [member.student.id for member in members],
        "Section": [member.student.section for member in members],
        "Extra time": ["" if whole else time for time, whole in times],
        "Minutes": [time if whole else "" for time, whole in times],
        "Large print": [member.font_size or "" for member in members],
    }
    # An empty column of these two is what takes a student's time or type back to the usual.
    kept = {h: c for h, c in columns.items() if any(c) or h in ("Extra time", "Large print")}
    if "Last name" not in kept and "First name" in kept:
        kept = {"Name": kept.pop("First name"), **kept}
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
        with csv_writer(path := Path(scratch, "class.csv"), list(kept)) as write:
            write(zip(*kept.values(), strict=True))
        return Upload(name, path.read_bytes())


def _save(spec: Path, members: Sequence[Member]) -> list[Member]:
    path = class_file(spec)
    if not members:
        path.unlink(missing_ok=True)
        return []
    roster = as_roster(members, path.name)
    saved, notes = members_of(read_sheet(roster))
    if len(saved) != len(members):
        raise InputError(f"not every student could be kept. {notes[0]}", "Give each one an id.")
    write_file(path, roster.data)
    return saved


def _member(sheet: Sheet, roster: Roster, person: Enrolled) -> Member:
    """Reads their time for exams of two lengths, which shows how it depends on the length."""

    def asked(minutes: int) -> Accommodations:
        alone = replace(roster, people=[person])
        return read_accommodations(sheet, alone, minutes, 20 * _LONG_EXAM, FONT_SIZES)

    def added(minutes: int) -> int:
        return ((asked(minutes).minutes or [None])[0] or minutes) - minutes

    try:
        more, terms = added(_LONG_EXAM), asked(_LONG_EXAM)
        share = f"{'+' * (more > _LONG_EXAM)}{100 * more / _LONG_EXAM:g}%"
        time = "" if not more else f"{more} min" if more == added(2 * _LONG_EXAM) else share
    except InputError:
        time, terms = f"{1 + added(1)}{IN_ALL}", asked(1)
    if time.endswith(("min", IN_ALL)) and int(time.split()[0]) > MOST_MINUTES:
        raise sheet.fault(f"{time} is over a day.", "Give a shorter time.", person.row)
    return Member(person.student, person.family_name, time, (terms.font_sizes or [None])[0])
