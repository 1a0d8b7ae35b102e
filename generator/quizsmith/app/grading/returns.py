"""Writes the pages that students get back: their own, annotated, and then the working."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

from quizsmith.app.grading.results import feedback_files
from quizsmith.marking.scripts import Script
from quizsmith.output.pdf.annotated import Scan, annotated_pdf, divider_pdf, pile_up
from quizsmith.output.pdf.class_report import feedback_pdf
from quizsmith.record.exam import Exam, Heading
from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.pool import in_parallel

HAND_BACK = "hand-back.pdf"


@dataclass(frozen=True)
class Returned:
    script: Script
    pages: Sequence[Scan] = ()
    """Each with its picture, in order, and extra sheets last. A typed script has none."""
    section: str = ""
    """For a student whom the record does not know."""


def return_files(returned: Sequence[Returned]) -> list[str]:
    files = _by_file(returned)
    return [*files, *[HAND_BACK] * any(one.pages for one in files.values())]


def write_returns(
    exam: Exam, returned: Sequence[Returned], folder: Path, control: Control
) -> set[str]:
    """Gives the letters that no font has."""
    files = {folder / name: one for name, one in _by_file(returned).items()}
    _require_one_owner(list(files.values()))
    (folder / "feedback").mkdir(exist_ok=True)
    task, jobs = partial(_write, exam.heading), list(files.items())
    with in_parallel(task, jobs, control, "Printing") as results:
        written = dict(zip(files, results, strict=True))
    if any(one.pages for one in files.values()):
        pile = []
        for number, (section, paths) in enumerate(_by_section(exam, files)):
            if section:
                divider = divider_pdf(exam.heading, section, len(paths))
                (path := folder / f"divider-{number}.pdf").write_bytes(divider.data)
                pile.append((path, divider.pages))
            pile += [(path, written[path][0]) for path in paths]
        pile_up(pile, exam.heading.paper, folder / HAND_BACK)
        for path in (path for path, _ in pile if path not in files):
            path.unlink()
    return {letter for _, missing in written.values() for letter in missing}


def _by_file(returned: Sequence[Returned]) -> dict[str, Returned]:
    of_script = {id(one.script): one for one in returned}
    named = feedback_files(one.script for one in returned)
    return {name: of_script[id(script)] for name, script in named.items()}


def _require_one_owner(returned: Sequence[Returned]) -> None:
    owners: dict[str, Returned] = {}
    for one in returned:
        for page, _ in one.pages:
            if (other := owners.setdefault(page.repeats or page.id, one)) is not one:
                both = " and ".join(r.script.response.name or "no name" for r in (other, one))
                cause, remedy = f"it is among the pages of both {both}.", "Give it to one of them."
                raise InputError(cause, remedy, file=page.file, place=f"page {page.index}")


def _by_section(exam: Exam, files: dict[Path, Returned]) -> list[tuple[str, list[Path]]]:
    """In the roster's order. A student who sat a spare is still in their own section."""
    students = [version.student for version in exam.versions if version.student]
    known = {(s.id, s.name): (s.section, place) for place, s in enumerate(students)}
    spellings: dict[str, str] = {}

    def place(path: Path) -> tuple[bool, str, int, str]:
        response = files[path].script.response
        section, seat = known.get((response.id, response.name), ("", len(students)))
        section = section or files[path].section
        section = spellings.setdefault(section.casefold(), section)
        return not section, section, seat, response.name.casefold()

    rest = "No section" * any(place(path)[1] for path in files)
    runs = groupby(sorted(files, key=place), lambda path: place(path)[1])
    return [(section or rest, list(paths)) for section, paths in runs]


def _write(heading: Heading, job: tuple[Path, Returned]) -> tuple[int, frozenset[str]]:
    path, one = job
    script, scans = one.script, one.pages
    pdf = annotated_pdf(heading, script, scans) if scans else feedback_pdf(heading, script)
    path.write_bytes(pdf.data)
    return pdf.pages, pdf.missing_letters
