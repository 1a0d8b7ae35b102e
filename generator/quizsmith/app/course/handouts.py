"""Makes what students are given for an exam, and knows which of it is up to date."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from quizsmith.app.building.reprint import reprint
from quizsmith.app.course.charts import findings
from quizsmith.app.course.exams import QUESTIONS, CourseExam
from quizsmith.app.course.grades import zipped
from quizsmith.app.export import export
from quizsmith.app.grading.basis import sources_of
from quizsmith.app.grading.desk import Desk
from quizsmith.app.studying.crib import crib
from quizsmith.app.studying.practice import practice
from quizsmith.output import platforms
from quizsmith.record.storage import RECORD_NAME
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.single_file import OutputFile
from quizsmith.working.text import counted

_MOST_NAMED = 8


@dataclass(frozen=True)
class Handout:
    kind: str
    path: Path
    sources: tuple[Path, ...]

    @property
    def is_current(self) -> bool:
        if not self.path.is_file():
            return False
        made = self.path.stat().st_mtime_ns
        return all(one.stat().st_mtime_ns <= made for one in self.sources if one.exists())


def handouts(exam: CourseExam) -> dict[str, Handout]:
    """Those that this exam can have, by kind."""
    files: dict[str, tuple[str, list[Path]]] = {}
    if exam.spec:
        asked = [exam.spec, *(p for p in (exam.folder / QUESTIONS).rglob("*") if _is_question(p))]
        names = {"page": "practice.html", "set": "practice.pdf", "crib": "crib.pdf"}
        names["site"] = "practice-site.zip"
        for name in platforms.NAMES:
            names[name] = name + import_module(f"{platforms.__name__}.{name}").SUFFIX
        files = {kind: (name, asked) for kind, name in names.items()}
    if build := exam.current:
        files["solutions"] = f"{build.name}-solutions.zip", [build / RECORD_NAME]
        if exam.spec:
            files["missed"] = f"{build.name}-more-practice.pdf", [*asked, *sources_of(build)]
    return {k: Handout(k, exam.students / name, tuple(of)) for k, (name, of) in files.items()}


def make(
    exam: CourseExam,
    handout: Handout,
    desk: Desk | None,
    pages: int = 2,
    **controls: Unpack[Controls],
) -> list[str]:
    """Gives notes, as on what was left out. `pages` is the length of a crib sheet.

    `desk` is that of the exam's current build, which is slow to open again.
    """
    kind, out = handout.kind, handout.path
    if kind == "solutions" and exam.current:
        return _solutions(exam.current, out, **controls)
    assert exam.spec
    if kind in platforms.NAMES:
        return export(exam.spec, to=kind, out=out, **controls).notes
    if kind == "crib":
        sheet = crib(exam.spec, out=out, pages=pages)
        return [*filter(None, [sheet.left_out]), *sheet.notes, *sheet.warnings]
    if kind == "missed" and desk:
        if not (ids := findings(desk).missed):
            raise InputError("nobody has lost a mark so far.", "Mark the papers first.")
        made = practice(
            exam.spec, out=out, questions=ids, exact=True, count=2 * len(ids), **controls
        )
    else:
        made = practice(exam.spec, out=out, html=kind == "page", site=kind == "site", **controls)
    return [*filter(None, [made.left_out]), *made.warnings]


def not_yet_sat(desk: Desk) -> str:
    """Why solutions might reach someone who has still to sit the exam, or ""."""
    summary, versions = desk.summary(), desk.exam().versions
    if not summary.booklets:
        return "No answers have been added, so this exam may not have been sat."
    sat = {booklet.label for booklet, script in desk.marked_booklets() if script.parts}
    unused = {v.variant for v in versions} - {v.variant for v in versions if v.label in sat}
    lists = {"students": [s.name for s in summary.absent], "versions": sorted(unused)}
    return " ".join(
        f"There are no answers for {counted(len(names), what)}: "
        f"{', '.join(names[:_MOST_NAMED])}{' and others' * (len(names) > _MOST_NAMED)}."
        for what, names in lists.items()
        if names
    )


def _is_question(path: Path) -> bool:
    return path.is_file() and "__pycache__" not in path.parts


def _solutions(build: Path, out: Path, **controls: Unpack[Controls]) -> list[str]:
    file = OutputFile(out, "reprint", ".zip")
    with TemporaryDirectory(prefix="quizsmith-") as scratch:
        made = reprint(build, out=Path(scratch, "out"), solutions=True, **controls)
        Control(**controls).check()
        file.write(zipped(sorted(made.folder.glob("solutions/*.pdf"))))
    return made.warnings
