"""Which build was handed out. Its papers are locked: more can be added, and none can change."""

import json
from pathlib import Path

from quizsmith.app.course.exams import HANDED_OUT, MARKED, is_handed_out
from quizsmith.record.decisions import decision_files
from quizsmith.record.scans import SCANNED
from quizsmith.runtime.errors import InputError, action
from quizsmith.runtime.writing import as_advice, write_file

UNLOCKED = "unlocked.json"

_NOTE = {"format": 1}


def was_sat(build: Path) -> bool:
    return (build / SCANNED).is_dir() or (build / MARKED).is_dir() or bool(decision_files(build))


def is_locked(build: Path) -> bool:
    return is_handed_out(build) and not (build / UNLOCKED).exists()


def require_unlocked(build: Path) -> None:
    if is_locked(build):
        raise InputError(
            "these papers were handed out, so more can be added, but none can change.",
            f"Make a new set, or unlock this one on the Print screen of {action('serve')}.",
            file=build,
        )


def hand_out(build: Path) -> None:
    _note(build / HANDED_OUT)
    with as_advice(build):
        (build / UNLOCKED).unlink(missing_ok=True)


def unlock(build: Path) -> None:
    """One that was sat still counts as handed out."""
    if was_sat(build):
        _note(build / UNLOCKED)
    with as_advice(build):
        (build / HANDED_OUT).unlink(missing_ok=True)


def _note(path: Path) -> None:
    write_file(path, json.dumps(_NOTE).encode())
