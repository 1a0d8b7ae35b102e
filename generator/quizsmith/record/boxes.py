"""Where the answer boxes stand on printed papers, and the codes by which a scan finds its page."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import read_bytes

BOXES_NAME = "boxes.json"
LAYOUTS = "layouts"
"""The folder, in a build, of the boxes of its reprints."""

FORMAT = 1
CODE_SIDE = 28.35
"""10 mm, in points."""

Rect = tuple[float, float, float, float]
"""Left, top, right and bottom, in points from the page's top left."""

_CODE_INSET = 21
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LARGEST = 500 * 10**6


@dataclass(frozen=True, kw_only=True)
class Box:
    part: str
    page: int
    rect: Rect
    choice: int | None = None
    item: int | None = None


@dataclass(frozen=True, kw_only=True)
class PaperBoxes:
    pages: int
    boxes: tuple[Box, ...]
    code: str
    """The version's."""
    layout: str
    """A digest of the boxes, the heading and the student. Empty if the pages have no codes."""
    sizes: tuple[tuple[float, float], ...]
    """Each page's width and height."""
    identity: Rect | None = None
    """The name and id, on the first page."""


@dataclass(frozen=True)
class PageCode:
    """As text it has at most 20 letters for most labels, and so fits the coarsest QR code."""

    code: str
    layout: str
    page: int
    label: str

    def __str__(self) -> str:
        page = _DIGITS[self.page // len(_DIGITS)] + _DIGITS[self.page % len(_DIGITS)]
        return f"Q{FORMAT}{self.code}{self.layout}{page}{self.label}"

    @classmethod
    def read(cls, text: str) -> "PageCode | None":
        found = re.fullmatch(
            rf"Q{FORMAT}([0-9A-Z]{{6}})([0-9A-Z]{{4}})([0-9A-Z]{{2}})([A-Z]\w*)", text
        )
        return cls(found[1], found[2], int(found[3], len(_DIGITS)), found[4]) if found else None


def code_places(width: float, height: float) -> list[Rect]:
    """Three corners. The top left is kept for the staple."""
    right, bottom = width - _CODE_INSET - CODE_SIDE, height - _CODE_INSET - CODE_SIDE
    corners = [(right, _CODE_INSET), (_CODE_INSET, bottom), (right, bottom)]
    return [(x, y, x + CODE_SIDE, y + CODE_SIDE) for x, y in corners]


def boxes_json(papers: Mapping[str, PaperBoxes]) -> bytes:
    def fields(value: object) -> dict[str, object]:
        return {name: field for name, field in vars(value).items() if field is not None}

    return json.dumps({"format": FORMAT, "papers": papers}, default=fields).encode()


def read_boxes(path: Path) -> dict[str, PaperBoxes]:
    from pydantic import TypeAdapter

    try:
        data = json.loads(read_bytes(path, _LARGEST))
        if data["format"] == FORMAT:
            return TypeAdapter(dict[str, PaperBoxes]).validate_python(data["papers"])
    except (ValueError, KeyError, TypeError):
        raise InputError("it is damaged.", "Restore it from a backup.", file=path) from None
    raise InputError("a newer quizsmith wrote it.", "Upgrade quizsmith.", file=path)
