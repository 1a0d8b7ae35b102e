"""Marks a table of responses, and writes grades, feedback and a report."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

from quizsmith.app.destination import Destination
from quizsmith.app.grading import results
from quizsmith.marking import scripts as marking
from quizsmith.marking.amendments import amended, count_rulings
from quizsmith.output.pdf.engine import missing_letter_warnings
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, setting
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
    responses: Source,
    *,
    out: Location,
    force: bool = False,
    gradebook: Source | None = None,
    column: str | None = None,
    rescale: bool = True,
    **controls: Unpack[Controls],
) -> Marked:
    """Mark `responses` against a build's folder or record, and perhaps fill a `gradebook`."""
    if (column or not rescale) and not gradebook:
        asked = setting("column") if column else setting("rescale", False)
        raise InputError(f"{asked} needs {setting('gradebook')}.")
    folder, control = Path(out), Control(**controls)
    results.require_apart(folder, responses, gradebook)
    exam = read_record(Path(record))
    versions = [amended(exam, version) for version in exam.versions]
    rows, notes = read_responses(read_sheet(responses, as_shown=True), versions)
    scripts = [marking.mark(row) for row in control.each(rows, len(rows), "Marking")]
    if rulings := count_rulings(exam):
        notes.append(f"Applied {counted(rulings, 'amendments')}.")
    if blanks := sum(part.outcome == "blank" for script in scripts for part in script.parts):
        notes.append(f"{counted(blanks, 'blank answers')} scored 0.")
    files = [results.GRADES, results.REVIEW, results.REPORT, *results.feedback_files(scripts)]
    totals, filled = {version.points for version in versions}, None
    if gradebook:
        book, title = read_sheet(gradebook), exam.heading.title
        filled = fill_gradebook(book, grades(scripts), title, max(totals), column, rescale=rescale)
        files.append(results.GRADEBOOK)
        notes += filled.notes
    if len(totals) > 1:
        notes.append("A part is dropped from only some versions, so their totals are out of less.")
    destination = Destination("mark", folder, files, force=force, earlier=results.earlier_results)
    had_gradebook = (folder / results.GRADEBOOK).exists()
    with destination.staging() as scratch:
        missing = results.write_results(exam, scripts, filled, scratch, control)
        control.check()
    if had_gradebook and not (folder / results.GRADEBOOK).exists():
        remedy = f"Add {setting('gradebook')} to fill a new one."
        notes.append(f"Removed the earlier marking's {results.GRADEBOOK}. {remedy}")
    queries = list(results.queries(scripts))
    warnings = missing_letter_warnings(missing)
    return Marked(folder, results.grade_rows(exam, scripts), queries, notes, warnings)
