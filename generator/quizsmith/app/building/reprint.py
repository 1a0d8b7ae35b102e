"""Prints a built exam again, from its record alone."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from quizsmith.app.building.files import printed_files
from quizsmith.app.building.printing import publish
from quizsmith.app.destination import Destination
from quizsmith.app.opening import Names, listed
from quizsmith.exam.limits import FONT_SIZES
from quizsmith.exam.rebuild import find_version
from quizsmith.output.pdf.engine import missing_letter_warnings
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import require_within
from quizsmith.runtime.reading import Location


@dataclass(frozen=True)
class Reprinted:
    folder: Path
    labels: list[str]
    warnings: list[str]


def reprint(
    record: Location,
    *,
    out: Location,
    only: Names = (),
    font_size: int = 11,
    **controls: Unpack[Controls],
) -> Reprinted:
    """Print an exam again into a new folder: every version, or `only` some."""
    require_within("font_size", font_size, *FONT_SIZES)
    exam = read_record(Path(record))
    wanted = {find_version(exam, name).label for given in listed(only) for name in given.split(",")}
    versions = [version for version in exam.versions if not wanted or version.label in wanted]
    pages = printed_files(versions)
    with Destination("reprint", Path(out), pages, force=None).staging() as scratch:
        summary = publish(exam, versions, scratch, pages, Control(**controls), font_size)
    warnings = missing_letter_warnings(summary.missing_letters)
    return Reprinted(Path(out), [version.label for version in versions], warnings)
