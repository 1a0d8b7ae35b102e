"""Matches scanned pages to a build's papers, and reads their answers."""

import glob
import hashlib
import io
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from quizsmith.app.building.layouts import layout_files
from quizsmith.app.opening import folder_of
from quizsmith.record.scans import SCANNED, ScannedPage, Status, read_pages, save_page
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, action
from quizsmith.runtime.listing import digest
from quizsmith.runtime.pool import in_parallel
from quizsmith.runtime.reading import Location, Source, Upload
from quizsmith.runtime.writing import write_file

if TYPE_CHECKING:
    from quizsmith.app.grading.desk import Summary
    from quizsmith.marking.booklets import Booklet
    from quizsmith.scanning.model import Model

_MOST_LISTED = 20
_MOST_WORKERS = 3
"""Each holds the model, so more would take over 1 GB."""
_UNMATCHED: dict[Status, str] = {
    "blank": "blank",
    "foreign": "of another exam",
    "unknown": "unknown",
    "unreadable": "unreadable",
}

_Job = tuple[Path, ScannedPage]


@dataclass(frozen=True)
class Scanned:
    pages: dict[Status, int]
    """What became of the pages in these files."""
    repeats: int
    """Matched pages that are second scans of a sheet."""
    already: int
    """Pages that an earlier run had read."""
    notes: list[str]
    """A line for each page that is neither matched nor blank."""
    warnings: list[str]

    @property
    def account(self) -> str:
        counts = {"matched": self.pages.get("matched", 0) - self.repeats, "repeated": self.repeats}
        counts |= {word: self.pages.get(status, 0) for status, word in _UNMATCHED.items()}
        total = sum(self.pages.values())
        listed = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
        earlier = f" An earlier run had read {self.already:,} of them." * bool(self.already)
        return f"{total:,} page{'s' * (total != 1)}: {listed}.{earlier}"


def scan(
    build: Location,
    files: Source | Iterable[Source],
    *,
    model: Location | None = None,
    **controls: Unpack[Controls],
) -> Scanned:
    """Read PDFs, pictures or folders of them, and keep each page in the build's folder.

    It can be stopped and run again, and a file that was read before adds nothing. `model` is a
    folder that holds the handwriting model, which is otherwise downloaded once.
    """
    from PIL import Image

    from quizsmith.scanning.pages import read_page
    from quizsmith.scanning.repeats import Sheets

    control, folder = Control(**controls), folder_of(build)
    control = replace(control, jobs=min(control.jobs, _MOST_WORKERS))
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as name:
        scratch = Path(name)
        jobs = _pages_in(_sources(files, folder), scratch, control)
        sheets = Sheets(folder, _prepare(Path(build), scratch))
        done: dict[str, ScannedPage] = {}
        for page in read_pages(folder):
            sheets.add(page)
            if page.id in jobs and page.status not in ("unreadable", "foreign"):
                done[page.id] = _brief(page)
        is_wanted = len(done) < len(jobs) or any(page.awaits_model for page in done.values())
        reader, warnings = _model(model) if is_wanted else (None, [])
        waiting = [
            job for id, job in jobs.items() if id not in done or (reader and done[id].awaits_model)
        ]
        task = partial(read_page, scratch, reader)
        with in_parallel(task, waiting, control, "Reading") as results:
            for page, picture in results:
                if earlier := done.get(page.id):
                    page = replace(page, time=earlier.time, repeats=earlier.repeats)
                elif picture and page.status == "matched":
                    same = sheets.repeated_by(page, Image.open(io.BytesIO(picture)))
                    page = replace(page, repeats=same)
                save_page(folder, page, picture)
                sheets.add(page)
                done[page.id] = _brief(page)
    pages = [done[id] for id in jobs]
    return Scanned(
        pages=dict(Counter(page.status for page in pages)),
        repeats=sum(bool(page.repeats) for page in pages),
        already=len(jobs) - len(waiting),
        notes=[f"{page.file}, page {page.index}: {page.note}" for page in pages if page.note],
        warnings=warnings,
    )


def what_is_left(summary: "Summary", build: Location) -> list[str]:
    """Of all that has been scanned, in this run and earlier ones."""

    def sheets(pages: Iterable[ScannedPage]) -> list[str]:
        return [
            f"{page.file} page {page.index}"
            + f" (paper {page.label}, page {page.number})" * bool(page.label)
            for page in pages
        ]

    def owner(booklet: "Booklet") -> str:
        return f"paper {booklet.label}" + (f" ({booklet.student.name})" if booklet.student else "")

    lists = {
        "Missing pages": [f"{owner(booklet)} page {n}" for booklet, n in summary.missing],
        "Scanned twice, and counted once": sheets(summary.repeats),
        "Pages for a person to place": sheets([*summary.unknown, *summary.loose]),
        "Booklets that need a student": list(map(owner, summary.unnamed)),
        "Students with no pages": [student.name for student in summary.absent],
    }
    lines = [
        f"{title} ({len(items):,}): {'; '.join(items[:_MOST_LISTED])}"
        + "; …" * (len(items) > _MOST_LISTED)
        for title, items in lists.items()
        if items
    ]
    counts = {
        "settled by the machine": summary.by_machine,
        "settled by a person": summary.by_person,
        "left for a person": summary.left,
        "on missing pages": summary.on_missing_pages,
    }
    listed = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    if summary.parts:
        lines.append(f"{summary.parts:,} answers: {listed}.")
    is_done = not (summary.left or summary.unknown or summary.loose or summary.unnamed)
    step = action("serve", build)
    return [*lines, *summary.warnings, f"{'To look them over' if is_done else 'Next'}: {step}"]


def _brief(page: ScannedPage) -> ScannedPage:
    return replace(page, boxes=(), readings={}, written={})


def _prepare(build: Path, scratch: Path) -> set[str]:
    """Files the printings for the workers, and gives the labels of the papers that have names."""
    from quizsmith.scanning.printings import file_printings

    exam = read_record(build)
    if not file_printings(exam, layout_files(folder_of(build)), scratch):
        cause = "its papers have no codes in their corners, so they cannot be scanned."
        raise InputError(cause, "Type the answers into responses.csv instead.", file=build)
    return {version.label for version in exam.versions if version.student}


def _model(folder: Location | None) -> "tuple[Model | None, list[str]]":
    from quizsmith.scanning.model import fetch_model, open_model

    if folder is not None:
        return open_model(Path(folder)), []
    try:
        return open_model(fetch_model()), []
    except InputError as fault:
        return None, [f"handwritten numbers are left for a person, because {fault}"]


def _sources(files: Source | Iterable[Source], build: Path) -> list[Path | Upload]:
    """Windows leaves it to the program to expand `*.pdf`."""
    from quizsmith.scanning.files import SUFFIXES

    found: list[Path | Upload] = []
    for given in [files] if isinstance(files, str) or not isinstance(files, Iterable) else files:
        if isinstance(given, Upload):
            found.append(given)
            continue
        named = [Path(given)] if Path(given).exists() else map(Path, sorted(glob.glob(str(given))))
        paths = [
            path
            for one in named
            for path in (sorted(one.glob("[!.]*")) if one.is_dir() else [one])
            if path.is_file() and (path == one or path.suffix.lower() in SUFFIXES)
            if path.resolve().parent != (build / SCANNED).resolve()
        ]
        if not paths:
            remedy = "Give a PDF, JPEG, PNG or TIFF file, or a folder of them."
            raise InputError("there are no scans there.", remedy, file=given)
        found += paths
    if not found:
        raise InputError("no scans were given.", "Give a PDF, JPEG, PNG or TIFF file.")
    return found


def _pages_in(sources: list[Path | Upload], scratch: Path, control: Control) -> dict[str, _Job]:
    """By id. A file that will not open counts as one page, unless none of them opens."""
    from quizsmith.scanning.files import MOST_PAGES, count_pages

    jobs: dict[str, _Job] = {}
    faults = []
    time = datetime.now(UTC).isoformat(timespec="microseconds")
    for number, source in enumerate(control.each(sources, len(sources), "Opening")):
        path = source if isinstance(source, Path) else scratch / f"upload-{number}"
        if isinstance(source, Upload):
            write_file(path, source.data)
        try:
            count, batch = count_pages(path), str(digest(path))[:16]
        except InputError as fault:
            faults.append(fault.at(source))
            count, batch = 1, _short_digest(f"{source.name} {path.stat().st_size}")
        if len(jobs) + count > MOST_PAGES:
            cause = f"it takes this run past the limit of {MOST_PAGES:,} pages."
            raise InputError(cause, "Scan the files in several runs.", file=source)
        for index in range(1, count + 1):
            id = _short_digest(f"{batch} {index}")
            name = source.name.encode(errors="replace").decode()
            page = ScannedPage(
                id=id, file=name, batch=batch, index=index, time=time, status="unknown"
            )
            jobs.setdefault(id, (path, page))
    if len(faults) == len(sources):
        raise faults[0]
    return jobs


def _short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
