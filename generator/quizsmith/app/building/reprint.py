"""Prints a built exam again, from its record alone."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from quizsmith.app.building import files
from quizsmith.app.building.layouts import keep_layouts, read_layouts
from quizsmith.app.building.printing import publish
from quizsmith.app.destination import Destination
from quizsmith.app.opening import Names, folder_of, listed
from quizsmith.exam.limits import FONT_SIZES
from quizsmith.exam.rebuild import find_version
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, require_within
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
    font_size: int | None = None,
    solutions: bool = False,
    **controls: Unpack[Controls],
) -> Reprinted:
    """Print an exam again into a new folder: every version, or `only` some.

    With `solutions`, it writes only worked solutions that are fit to give to students.
    """
    require_within("font_size", font_size, *FONT_SIZES)
    exam = read_record(Path(record))
    wanted = {find_version(exam, name).label for given in listed(only) for name in given.split(",")}
    versions = [version for version in exam.versions if not wanted or version.label in wanted]
    pages = [*{*map(files.solutions, versions)}] if solutions else files.printed_files(versions)
    with Destination("reprint", Path(out), pages, force=None).staging() as scratch:
        summary = publish(exam, versions, scratch, pages, Control(**controls), font_size)
    warnings = list(summary.warnings())
    try:
        keep_layouts(folder_of(record), read_layouts(Path(out)))
    except InputError as fault:
        warnings.append(f"this reprint cannot be scanned, since its layout was not saved. {fault}")
    return Reprinted(Path(out), [version.label for version in versions], warnings)
