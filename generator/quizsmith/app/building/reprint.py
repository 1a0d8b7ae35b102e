"""Prints a built exam again, from its record alone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import call
from pathlib import Path
from typing import Unpack

from quizsmith.app.building import files
from quizsmith.app.building.drawing import size_of
from quizsmith.app.building.layouts import keep_layouts, read_layouts
from quizsmith.app.building.printing import publish
from quizsmith.app.destination import Destination
from quizsmith.app.opening import Names, folder_of, listed
from quizsmith.exam.limits import FONT_SIZES
from quizsmith.exam.rebuild import find_version
from quizsmith.marking.amendments import amended
from quizsmith.output.html.exam_page import exam_page
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE
from quizsmith.output.word import find_pandoc, word_file
from quizsmith.record.exam import Exam, Version
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, require_within, suggestion
from quizsmith.runtime.pool import in_parallel
from quizsmith.runtime.reading import Location

FORMATS = ("pdf", "html", "docx")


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
    format: str = "pdf",
    **controls: Unpack[Controls],
) -> Reprinted:
    """Print an exam again into a new folder: every version, or `only` some.

    With `solutions`, it writes only worked solutions that are fit to give to students.
    The `format` is "pdf", "html" for a screen reader, or "docx" for Word.
    """
    if (format := format.casefold()) not in FORMATS:
        raise InputError(f'no format "{format}".', suggestion(format, FORMATS))
    require_within("font_size", font_size, *FONT_SIZES)
    exam = read_record(Path(record))
    wanted = {find_version(exam, name).label for given in listed(only) for name in given.split(",")}
    versions = [version for version in exam.versions if not wanted or version.label in wanted]
    papers = [] if solutions else versions
    if format != "pdf":
        documents = _documents(exam, versions, format, font_size, solutions=solutions)
        _write(documents, papers, Path(out), Control(**controls))
        return Reprinted(Path(out), [version.label for version in versions], [])
    pages = [*{*map(files.solutions, versions)}] if solutions else files.printed_files(versions)
    pages += [name for paper in papers for name in files.handout_files(paper)]
    with Destination("reprint", Path(out), pages, force=None).staging() as scratch:
        summary = publish(exam, versions, scratch, pages, Control(**controls), font_size)
    warnings = list(summary.warnings())
    try:
        keep_layouts(folder_of(record), read_layouts(Path(out)))
    except InputError as fault:
        warnings.append(f"this reprint cannot be scanned, since its layout was not saved. {fault}")
    return Reprinted(Path(out), [version.label for version in versions], warnings)


def _documents(
    exam: Exam, versions: list[Version], format: str, font_size: int | None, *, solutions: bool
) -> dict[str, Callable[[], bytes]]:
    """What makes each file, by its name."""
    make = exam_page if format == "html" else word_file
    if format == "docx":
        find_pandoc()
    made: dict[str, Callable[[], bytes]] = {}
    for version in versions:
        own = version.own(exam.heading)
        # A key that several papers share has no one student's time on it.
        shared = own if version.label == version.variant else exam.heading
        worked = (shared, amended(exam, version), font_size or USUAL_FONT_SIZE)
        if solutions:
            made[files.solutions(version)] = partial(make, "solutions", *worked)
        else:
            size = size_of(version, font_size)
            made[files.paper(version)] = partial(make, "paper", own, version, size)
            made[files.key(version)] = partial(make, "key", *worked)
    return {name.removesuffix("pdf") + format: job for name, job in made.items()}


def _write(
    documents: dict[str, Callable[[], bytes]], papers: list[Version], out: Path, control: Control
) -> None:
    """With the data files of those `papers`."""
    names = [*documents, *(name for paper in papers for name in files.handouts(paper))]
    with (
        Destination("reprint", out, names, force=None).staging() as scratch,
        in_parallel(call, list(documents.values()), control, "Printing") as made,
    ):
        for name, data in zip(documents, made, strict=True):
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(data)
        for paper in papers:
            files.write_handouts(scratch, paper)
        control.check()
