"""Tells a sheet that was scanned twice from another student's copy of the same page."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from quizsmith.record.boxes import Rect
from quizsmith.record.scans import ScannedPage, picture_path
from quizsmith.scanning.ink import FAINT, INK, Floats, blots, darkness

_ASTRAY = 2.5
"""Points by which the same handwriting may seem to move."""
_LEAST_WIDTH = 12
"""Points of handwriting. Two students might write a lone 1 alike."""
_TILE, _SLIP = 150, 4
_LEAST_DIFFERENCE, _LEAST_NAME = 10, 60
"""These four in pixels."""


@dataclass
class Sheets:
    """The sheets of paper that have been seen."""

    build: Path
    named: Collection[str]
    """The labels of papers that were printed for one student."""
    _seen: defaultdict[tuple[str, str, str, int], dict[str, dict[str, Rect]]] = field(
        default_factory=lambda: defaultdict(dict)
    )

    def add(self, page: ScannedPage) -> None:
        if page.status == "matched" and not page.repeats:
            self._copies(page)[page.id] = page.written

    def repeated_by(self, page: ScannedPage, picture: Image.Image) -> str:
        """The id of the same sheet, if any. Bubbles alone cannot tell photocopies apart."""
        width = sum(right - left for left, _, right, _ in page.written.values())
        if width < _LEAST_WIDTH and page.label not in self.named and not _is_signed(page, picture):
            return ""
        for id, written in self._copies(page).items():
            if id != page.id and _lie_alike(written, page.written):
                try:
                    with Image.open(picture_path(self.build, id)) as earlier:
                        if _has_same_ink(darkness(earlier), darkness(picture)):
                            return id
                except OSError:
                    continue
        return ""

    def _copies(self, page: ScannedPage) -> dict[str, dict[str, Rect]]:
        return self._seen[page.label, page.code, page.layout, page.number]


def _is_signed(page: ScannedPage, picture: Image.Image) -> bool:
    """There is writing along the middle of the line for the name."""
    if not page.identity:
        return False
    left, top, right, bottom = np.array(page.identity) * picture.width / page.size[0]
    middle = (left + 0.12 * (right - left), top + 6, left + 0.5 * (right - left), bottom)
    ink = darkness(picture.crop(middle)) > INK
    return bool(ndimage.minimum_filter1d(ink, 5, axis=0).sum() > _LEAST_NAME)


def _lie_alike(one: dict[str, Rect], other: dict[str, Rect]) -> bool:
    return one.keys() == other.keys() and all(
        np.allclose(rect, other[part], rtol=0, atol=_ASTRAY) for part, rect in one.items()
    )


def _has_same_ink(one: Floats, other: Floats) -> bool:
    """Tile by tile, since no two passes through a feeder are quite alike. Edges are left out."""
    edge = 4 * _TILE // 10
    for y, x in product(*(range(edge, side - edge, _TILE) for side in one.shape)):
        bottom, right = min(y + _TILE, len(one) - edge), min(x + _TILE, one.shape[1] - edge)
        tile = one[y:bottom, x:right]
        slips = product(range(-_SLIP, _SLIP + 1), repeat=2)
        moved = (other[y + dy : bottom + dy, x + dx : right + dx] for dy, dx in slips)
        match = max(moved, key=lambda candidate: float((candidate * tile).sum()))
        for a, b in ((tile, match), (match, tile)):
            extra = (a > 0.4) & (ndimage.maximum_filter(b, 3) < FAINT)
            if blots(extra[_SLIP:-_SLIP, _SLIP:-_SLIP])[1].max(initial=0) >= _LEAST_DIFFERENCE:
                return False
    return True
