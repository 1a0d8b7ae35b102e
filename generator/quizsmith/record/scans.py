"""What `scan` keeps of each page, in a build's folder `scanned`: a picture, and its readings."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from quizsmith.record.boxes import Box, Rect
from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import read_bytes
from quizsmith.runtime.writing import write_file

SCANNED = "scanned"
FORMAT = 1

Status = Literal["matched", "blank", "foreign", "unknown", "unreadable"]
"""`foreign` is a page of another exam, and `unreadable` a file or page that would not open."""

_LARGEST = 10**7


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What the machine made of one part. It was never told the right answer."""

    text: str
    """As a marker would type it: `-2.61`, `A, C`, `1-B 2-A`. It is empty for a blank."""
    is_sure: bool
    others: tuple[str, ...] = ()
    """Less likely readings, the likeliest first."""
    why: str = ""
    """Why it is not sure, such as "crossed out"."""


@dataclass(frozen=True, kw_only=True)
class ScannedPage:
    format: int = FORMAT
    id: str
    """A digest of its file and its place there, so that a file scanned again adds nothing."""
    file: str
    batch: str
    """A digest of the file. Pages are neighbours if they share it."""
    index: int
    """In its file, from 1."""
    time: str
    status: Status
    note: str = ""
    label: str = ""
    code: str = ""
    layout: str = ""
    number: int = 0
    pages: int = 0
    """These five name a matched page: its paper, printing and number, and the paper's length."""
    size: tuple[float, float] = (0, 0)
    """In points. A matched page's picture is straightened to cover just this."""
    boxes: tuple[Box, ...] = ()
    identity: Rect | None = None
    readings: dict[str, Reading] = field(default_factory=dict)
    """By part, such as `4a`."""
    repeats: str = ""
    """The id of an earlier scan of the same sheet of paper, told by its ink."""
    written: dict[str, Rect] = field(default_factory=dict)
    """Where the handwriting lies in each box that has some."""
    awaits_model: bool = False
    """Its numbers were left unread, for want of the model."""


def picture_path(build: Path, id: str) -> Path:
    return build / SCANNED / f"{id}.jpg"


def save_page(build: Path, page: ScannedPage, picture: bytes | None = None) -> None:
    """The picture goes first, so that a kill never leaves readings without it."""
    if picture:
        write_file(picture_path(build, page.id), picture)
    write_file(build / SCANNED / f"{page.id}.json", to_json(page).encode())


def read_pages(build: Path) -> Iterator[ScannedPage]:
    from pydantic import TypeAdapter, ValidationError

    reader = TypeAdapter(ScannedPage)
    for path in sorted((build / SCANNED).glob("[!.]*.json")):
        try:
            page = reader.validate_json(read_bytes(path, _LARGEST))
        except ValidationError:
            raise InputError("it is damaged.", "Delete it, and scan again.", file=path) from None
        if page.format != FORMAT:
            raise InputError("a newer quizsmith wrote it.", "Upgrade quizsmith.", file=path)
        yield page
