"""A set of papers as it is proofread: what has been edited since, its pages, and its files."""

import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from quizsmith.app.building import files
from quizsmith.app.building.reprint import reprint
from quizsmith.app.course.class_list import Member, as_roster, read_class, same_person
from quizsmith.app.course.papers import seated
from quizsmith.app.opening import open_spec
from quizsmith.exam import planning
from quizsmith.exam.credit import credit_changes
from quizsmith.exam.limits import FONT_SIZES, MOST_MINUTES
from quizsmith.exam.look import read_look
from quizsmith.exam.rebuild import heading_changes
from quizsmith.exam.seating import Seating
from quizsmith.exam.versions import carry_out
from quizsmith.record.exam import Exam, Version
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.writing import as_advice
from quizsmith.scanning.files import count_pages, open_page
from quizsmith.tables.accommodations import LARGE_PRINT, read_accommodations
from quizsmith.tables.roster import read_roster
from quizsmith.tables.sheet import read_sheet

OTHER_FORMS = {"large": "pdf", "word": "docx", "html": "html"}


@dataclass(frozen=True)
class Since:
    """What the papers do not show yet."""

    edits: list[str] = field(default_factory=list)
    of_class: list[str] = field(default_factory=list)
    without_paper: list[Member] = field(default_factory=list)
    fault: InputError | None = None


def record_of(build: Path) -> Exam:
    return _record(build, saved_at(build))


def saved_at(build: Path) -> int:
    with as_advice(build):
        return (build / RECORD_NAME).stat().st_mtime_ns


def changed_since(spec: Path, exam: Exam) -> Since:
    try:
        members, holders = read_class(spec), seated(exam)
        found = [same_person(member, holders, members) for member in members]
        enrolled = {holder.student for holder in holders}
        late = [
            member
            for member, holder in zip(members, found, strict=True)
            if not holder and member.student not in enrolled
        ]
        of_class = _class_changes(exam, members, found) if members and holders else []
        return Since(_edits(spec, exam), of_class, late)
    except InputError as fault:
        return Since(fault=fault)


def pages_in(pdf: Path) -> int:
    return count_pages(pdf) if pdf.is_file() else 0


def page_picture(pdf: Path, number: int) -> bytes:
    data = BytesIO()
    open_page(pdf, number).save(data, "PNG", compress_level=1)
    return data.getvalue()


def all_keys(build: Path) -> bytes:
    return _joined(build, map(files.key, record_of(build).versions))


def some_papers(build: Path, papers: Iterable[Version]) -> bytes:
    return _joined(build, map(files.paper, papers))


def handouts_of(build: Path, papers: Iterable[Version]) -> bytes:
    """A zip file, with a folder for each paper."""
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive, as_advice(build):
        for name in (name for paper in papers for name in files.handout_files(paper)):
            archive.write(build / name, name.partition("/")[2])
    return data.getvalue()


def _joined(build: Path, names: Iterable[str]) -> bytes:
    from quizsmith.output.pdf.joining import join

    pdfs = [build / name for name in dict.fromkeys(names)]
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch, as_advice(build):
        join(pdfs, joined := Path(scratch, "joined.pdf"), duplex=True)
        return joined.read_bytes()


def in_other_form(build: Path, paper: Version, form: str) -> bytes:
    """One of `OTHER_FORMS`."""
    size = max(LARGE_PRINT, paper.font_size or 0) if form == "large" else None
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
        out, format = Path(scratch, "out"), OTHER_FORMS[form]
        reprint(build, out=out, only=paper.label, font_size=size, format=format)
        return (out / files.paper(paper)).with_suffix(f".{format}").read_bytes()


@lru_cache(maxsize=2)
def _record(build: Path, _saved_at: int) -> Exam:
    return read_record(build)


def _edits(path: Path, exam: Exam) -> list[str]:
    """Those that building again would make to the first paper."""
    _, spec, bank = open_spec(path, ())
    order = planning.Order(spec, path.name, bank, exam.seed, read_look(spec, path))
    first = replace(exam, versions=exam.versions[:1], amendments=())
    seating = Seating(None if exam.versions[0].student else 1)
    wanted, plans = planning.plan_exam(order, seating, first)
    return [
        *heading_changes(exam.heading, wanted.heading),
        *carry_out(plans[0]).changes,
        *credit_changes(exam, wanted.credit),
    ]


def _class_changes(exam: Exam, members: list[Member], found: list[Member | None]) -> list[str]:
    sheet = read_sheet(as_roster(members, "The class list"))
    roster = read_roster(sheet)
    asked = read_accommodations(sheet, roster, exam.heading.minutes, MOST_MINUTES, FONT_SIZES)
    minutes = dict(zip(roster.in_name_order, asked.minutes or [], strict=True))
    papers = {version.student: version for version in exam.versions if version.student}
    changes = []
    for member, holder in zip(members, found, strict=True):
        if paper := papers.get(holder.student if holder else member.student):
            if paper.student != member.student:
                changes.append(f"{member.student.name} has another name or id on their paper")
            if (paper.minutes, paper.font_size) != (minutes[member.student], member.font_size):
                changes.append(f"{member.student.name} has another time or print size")
    staying = {member.student for member in (*members, *filter(None, found))}
    return changes + [f"{one.name} has left the class" for one in papers if one not in staying]
