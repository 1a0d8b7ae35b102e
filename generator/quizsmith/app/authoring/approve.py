"""Gives or withdraws leave for specs to run a folder's Python, or to copy a file."""

from pathlib import Path

from quizsmith.app.opening import Folders, listed
from quizsmith.exam import approvals
from quizsmith.exam.named_files import meant_by


def approve(paths: Folders, *, undo: bool = False) -> list[Path]:
    """Approve folders, files, or all that a spec names. Returns what was approved or withdrawn."""
    places = list(map(Path, listed(paths)))
    if undo:
        for place in places:
            approvals.withdraw(place)
    else:
        places = [meant for place in places for meant in meant_by(place)]
        approvals.approve(places)
    return places
