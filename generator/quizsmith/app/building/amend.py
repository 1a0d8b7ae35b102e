"""Changes the amendments of a build, and rewrites its keys to match."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from quizsmith.app.building.files import earlier_build, key, marking_files
from quizsmith.app.building.printing import publish
from quizsmith.app.destination import Destination
from quizsmith.exam import rulings
from quizsmith.record.exam import Exam
from quizsmith.record.question import Ruling
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.listing import LOCK, locked
from quizsmith.runtime.reading import Location
from quizsmith.runtime.writing import as_advice


@dataclass(frozen=True)
class Amended:
    rulings: list[str]
    """Those made, or taken back."""
    warnings: list[str]
    already_stood: bool = False
    """If so, nothing was stored."""


def amend(
    record: Location,
    part: str | None = None,
    *,
    version: str | None = None,
    accept: str | float | None = None,
    only: bool = False,
    full_marks: bool = False,
    drop: bool = False,
    undo: bool = False,
    **controls: Unpack[Controls],
) -> Amended:
    """Rule on a part that was found faulty after printing, or take a ruling back."""
    if (accept is not None) + full_marks + drop + undo != 1:
        flags = ", ".join(setting(name, True) for name in ("full_marks", "drop", "undo"))
        raise InputError(f"give one of {setting('accept')}, {flags}.")
    if only and not version:
        raise InputError(f"{setting('only', True)} needs {setting('version')}.")

    def decide(exam: Exam) -> rulings.Decision:
        if undo:
            return rulings.undo(exam, part, version)
        if not part:
            raise InputError("give the part to rule on, such as 2b.")
        ruling: Ruling = "drop" if drop else "full-marks" if full_marks else "accept"
        typed = None if accept is None else str(accept)
        return rulings.rule(exam, part, version, ruling, typed, only=only)

    path = Path(record, RECORD_NAME) if Path(record).is_dir() else Path(record)
    if path.name != RECORD_NAME:
        cause = f"amend works in a build's folder, on the file named {RECORD_NAME}."
        raise InputError(cause, file=path)
    if not path.with_name(LOCK).exists():
        decide(read_record(path))  # So that a slip leaves no lock file behind.
    # Locked from the reading on, so that amendments made at once take turns.
    with as_advice(path.parent), locked(path.parent):
        before = read_record(path)
        decision = decide(before)
        exam = decision.exam
        if exam == before:
            return Amended(decision.lines, [], already_stood=True)
        keyed = [version for version in exam.versions if (path.parent / key(version)).exists()]
        files = [RECORD_NAME, *marking_files(keyed)]
        destination = Destination(
            "build",
            path.parent,
            files,
            force=True,
            earlier=earlier_build,
            carried=(path, before),
            keeps_rest=True,
        )
        with destination.staging() as scratch:
            summary = publish(exam, exam.versions, scratch, files, Control(**controls))
    warnings = [*decision.warnings, rulings.uneven_totals(summary.totals)]
    return Amended(decision.lines, list(filter(None, warnings)))
