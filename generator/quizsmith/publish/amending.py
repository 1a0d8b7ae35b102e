"""Changes the amendments of a build, and rewrites its keys to match."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from quizsmith.errors import InputError
from quizsmith.exam.rulings import Decision, uneven_totals
from quizsmith.publish.build import Progress, publish
from quizsmith.publish.folder import Destination, as_advice, marking_files
from quizsmith.publish.listing import LOCK, locked
from quizsmith.record.exam import Exam
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.render.pages import USUAL_FONT_SIZE


def amend(
    record: Path, decide: Callable[[Exam], Decision], *, workers: int | None, progress: Progress
) -> Decision:
    """The folder is locked from the reading on, so amendments made at once take turns."""
    record = record / RECORD_NAME if record.is_dir() else record
    if record.name != RECORD_NAME:
        raise InputError(
            f"{record}: amend works in a build's folder, on the file named {RECORD_NAME}."
        )
    if not record.with_name(LOCK).exists():
        decide(read_record(record))  # So that a slip leaves no lock file behind.
    with as_advice(record.parent), locked(record.parent):
        before = read_record(record)
        decision = decide(before)
        exam = decision.exam
        files = [RECORD_NAME, *marking_files(exam.versions)]
        destination = Destination(
            record.parent, files, force=True, carried=(record, before), keeps_rest=True
        )
        with destination.staging() as scratch:
            summary = publish(
                exam,
                exam.versions,
                scratch,
                files,
                font_size=USUAL_FONT_SIZE,
                workers=workers,
                progress=progress,
            )
    warnings = [*decision.warnings, uneven_totals(summary.totals)]
    return replace(decision, warnings=list(filter(None, warnings)))
