"""An exam's results as files. Grades and gradebooks come from the marks as they stand."""

import io
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from quizsmith.app.course.exams import MARKED
from quizsmith.app.grading import results
from quizsmith.app.grading.basis import BASIS, is_current
from quizsmith.app.grading.desk import Desk
from quizsmith.app.grading.returns import HAND_BACK
from quizsmith.marking.amendments import amended
from quizsmith.runtime.listing import read_listing
from quizsmith.runtime.reading import Source
from quizsmith.tables.gradebook import Gradebook, fill_gradebook, fillable_columns, grades
from quizsmith.tables.sheet import read_sheet


def grades_file(desk: Desk) -> bytes:
    return _written(partial(results.write_grades, desk.exam(), desk.scripts()))


def filled(desk: Desk, gradebook: Source, column: str | None, *, rescale: bool) -> Gradebook:
    exam = desk.exam()
    out_of = max(amended(exam, version).points for version in exam.versions)
    sheet, marks = read_sheet(gradebook), grades(desk.scripts())
    return fill_gradebook(sheet, marks, exam.heading.title, out_of, column, rescale=rescale)


def gradebook_file(gradebook: Gradebook) -> bytes:
    return _written(partial(results.write_gradebook, gradebook))


def gradebook_columns(gradebook: Source) -> list[str]:
    return fillable_columns(read_sheet(gradebook))


def current_files(build: Path) -> list[str]:
    """The report and the pages to hand back, unless a mark may have changed since."""
    folder = build / MARKED
    names = (results.REPORT, HAND_BACK, "feedback") if is_current(folder, build) else ()
    return [name for name in names if (folder / name).exists()]


def files_from_a_table(build: Path) -> list[str]:
    """Those that `mark` wrote from a table of responses, of which the desk knows nothing."""
    folder = build / MARKED
    names = () if (folder / BASIS).exists() else (results.GRADES, results.REPORT, "feedback")
    return [name for name in names if (folder / name).exists()]


def feedback_archive(build: Path) -> bytes:
    written = read_listing(build / MARKED).written.get("mark")
    paths = sorted((build / MARKED).glob("feedback/*.pdf"))
    return zipped(p for p in paths if written is None or f"feedback/{p.name}" in written)


def zipped(paths: Iterable[Path]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in paths:
            archive.write(path, path.name)
    return data.getvalue()


def _written(write: Callable[[Path], None]) -> bytes:
    with TemporaryDirectory(prefix="quizsmith-") as scratch:
        write(path := Path(scratch, "table.csv"))
        return path.read_bytes()
