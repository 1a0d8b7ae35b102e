"""Marks scans or a table of responses, and writes grades, feedback and a report."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Unpack

from quizsmith.app.destination import Destination
from quizsmith.app.grading import results
from quizsmith.app.grading.basis import BASIS, basis_of
from quizsmith.app.grading.desk import Desk
from quizsmith.app.grading.desk_tables import write_responses
from quizsmith.app.grading.returns import Returned, return_files, write_returns
from quizsmith.marking import scripts as marking
from quizsmith.marking.amendments import amended, count_rulings
from quizsmith.marking.credit import credited
from quizsmith.marking.scripts import Script
from quizsmith.output.pdf.engine import engine, missing_letter_warnings
from quizsmith.record.exam import Exam
from quizsmith.record.scans import picture_path
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, action, setting
from quizsmith.runtime.reading import Location, Source
from quizsmith.tables.gradebook import fill_gradebook, grades
from quizsmith.tables.responses import read_responses
from quizsmith.tables.sheet import read_sheet
from quizsmith.working.text import counted


@dataclass(frozen=True)
class Marked:
    folder: Path
    grades: list[dict[str, str | float | None]] = field(repr=False)
    """The rows of `grades.csv`. A mark that awaits a person is None, and so is its total."""
    queries: list[results.Query]
    notes: list[str]
    warnings: list[str]


def mark(
    record: Location,
    responses: Source | None = None,
    *,
    out: Location,
    force: bool = False,
    gradebook: Source | None = None,
    column: str | None = None,
    rescale: bool = True,
    **controls: Unpack[Controls],
) -> Marked:
    """Mark `responses` against a build's folder or record, and perhaps fill a `gradebook`.

    With no `responses`, the marks come from the build's scans and its markers' decisions.
    """
    if (column or not rescale) and not gradebook:
        asked = setting("column") if column else setting("rescale", False)
        raise InputError(f"{asked} needs {setting('gradebook')}.")
    folder, control = Path(out), Control(**controls)
    results.require_apart(folder, responses, gradebook)
    notes: list[str] = []
    warnings: list[str] = []
    if responses:
        exam = read_record(Path(record))
        scripts, notes = _from_table(exam, responses, control)
        returned = [Returned(script) for script in scripts]
    else:
        basis = basis_of(
            record
        )  # Taken first, so that a decision made meanwhile dates the results.
        exam, scripts, returned, warnings = _from_desk(record)
    versions = [amended(exam, version) for version in exam.versions]
    if rulings := count_rulings(exam):
        notes.append(f"Applied {counted(rulings, 'amendments')}.")
    if blanks := sum(part.outcome == "blank" for script in scripts for part in script.parts):
        notes.append(f"{counted(blanks, 'blank answers')} scored 0.")
    files = [results.GRADES, results.REVIEW, results.REPORT, *return_files(returned)]
    files += [] if responses else [results.RESPONSES, BASIS]
    totals, filled = {version.points for version in versions}, None
    if gradebook:
        book, title = read_sheet(gradebook), exam.heading.title
        filled = fill_gradebook(book, grades(scripts), title, max(totals), column, rescale=rescale)
        files.append(results.GRADEBOOK)
        notes += filled.notes
    if len(totals) > 1:
        notes.append("A part is dropped from only some versions, so their totals are out of less.")
    destination = Destination(
        "mark",
        folder,
        files,
        force=force,
        earlier=results.earlier_results,
        spared=[results.RESPONSES] * results.is_read(folder / results.RESPONSES, responses),
    )
    had_gradebook = (folder / results.GRADEBOOK).exists()
    with destination.staging() as scratch:
        engine()
        missing = write_returns(exam, returned, scratch, control)
        if not responses:
            write_responses(scratch / results.RESPONSES, exam, scripts)
            (scratch / BASIS).write_bytes(basis)
        # Last, since workers start more slowly once this process has set a page.
        results.write_results(exam, scripts, filled, scratch)
        control.check()
    if had_gradebook and not (folder / results.GRADEBOOK).exists():
        remedy = f"Add {setting('gradebook')} to fill a new one."
        notes.append(f"Removed the earlier marking's {results.GRADEBOOK}. {remedy}")
    queries = list(results.queries(scripts))
    warnings += missing_letter_warnings(missing)
    return Marked(folder, results.grade_rows(exam, scripts), queries, notes, warnings)


def _from_table(exam: Exam, responses: Source, control: Control) -> tuple[list[Script], list[str]]:
    versions = [amended(exam, version) for version in exam.versions]
    rows, notes = read_responses(read_sheet(responses, as_shown=True), versions)
    credit = partial(credited, rules=exam.credit)
    return [marking.mark(row, credit) for row in control.each(rows, len(rows), "Marking")], notes


def _from_desk(record: Location) -> tuple[Exam, list[Script], list[Returned], list[str]]:
    desk = Desk(record, marker="mark")
    summary, marked = desk.summary(), desk.marked_booklets()
    if not summary.booklets and not summary.pages:
        remedy = (
            f"Give a table of responses, or first read the papers with {action('scan', record)}."
        )
        raise InputError("nothing has been scanned or typed in.", remedy, file=desk.build)
    returned = []
    for booklet, script in marked:
        numbered = (replace(page, number=number) for number, page in booklet.pages.items())
        # An extra sheet may be a page of some paper, but it has none of this script's answers.
        extras = (replace(page, boxes=()) for page in booklet.extras)
        pictures = [(page, picture_path(desk.build, page.id)) for page in (*numbered, *extras)]
        if script.parts:
            section = booklet.student.section if booklet.student else ""
            returned.append(Returned(script, [p for p in pictures if p[1].is_file()], section))
    warnings = list(summary.warnings)
    if unplaced := len(summary.unknown) + len(summary.loose):
        pages = counted(unplaced, "scanned pages")
        warnings.append(f"no booklet holds {pages}. Place or set aside each in the browser.")
    return desk.exam(), [script for _, script in marked], returned, warnings
