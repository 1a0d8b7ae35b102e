"""Reads one scanned page: which it is, and what is in its boxes."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from quizsmith.record.scans import Reading, ScannedPage
from quizsmith.runtime.errors import InputError
from quizsmith.scanning.aligning import Patch, Target, align, straightened
from quizsmith.scanning.bubbles import read_bubbles
from quizsmith.scanning.codes import find_codes
from quizsmith.scanning.files import open_page
from quizsmith.scanning.handwriting import lift
from quizsmith.scanning.ink import is_blank
from quizsmith.scanning.model import Model
from quizsmith.scanning.numbers import UNREAD, read_number
from quizsmith.scanning.printings import find_printing

_KEPT_SCALE = 150 / 72
_KEPT_SIDE = 1650


def read_page(
    printings: Path, model: Model | None, job: tuple[Path, ScannedPage]
) -> tuple[ScannedPage, bytes | None]:
    """Fills in a page that knows only its place in a file, and gives its picture as a JPEG."""
    path, page = job
    try:
        image = open_page(path, page.index)
    except InputError as fault:
        return replace(page, status="unreadable", note=str(fault)), None
    found = find_codes(image)
    codes = {one.code for one in found}
    if len(codes) != 1 or not (printing := find_printing(printings, code := found[0].code)):
        if len(codes) == 1:
            note = "its code is of another exam, or of a paper that has since been changed."
            page = replace(page, status="foreign", note=note)
        elif not codes and is_blank(image):
            page = replace(page, status="blank")
        else:
            note = "it shows more than one page." if codes else "no code on it could be read."
            page = replace(page, status="unknown", note=note)
        image.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
        return page, _jpeg(image)

    paper = printing.paper
    size = paper.sizes[code.page - 1]
    boxes = tuple(box for box in paper.boxes if box.page == code.page)
    targets = [
        Target(tuple(box for box in boxes if box.part == part), printing.kinds[part])
        for part in dict.fromkeys(box.part for box in boxes)
    ]
    matrix, patches = align(image, found, size, targets)
    page = replace(
        page,
        status="matched",
        label=code.label,
        code=code.code,
        layout=code.layout,
        number=code.page,
        pages=paper.pages,
        size=size,
        boxes=boxes,
        identity=paper.identity if code.page == 1 else None,
    )
    picture = straightened(image, matrix, np.array([0, 0, *size]), _KEPT_SCALE)
    return _with_readings(page, patches, model, printing.places), _jpeg(picture)


def _with_readings(
    page: ScannedPage, patches: list[Patch], model: Model | None, places: dict[str, int | None]
) -> ScannedPage:
    by_part = {patch.target.boxes[0].part: patch for patch in patches}
    bubbled = {part: p for part, p in by_part.items() if p.target.kind not in ("number", "text")}
    readings = dict(zip(bubbled, read_bubbles(list(bubbled.values())), strict=True))
    written = {}
    # One box might be taken for another, unless all are in place.
    is_aligned = all(patch.is_found for patch in patches)
    for part, patch in by_part.items():
        if part not in bubbled:
            writing = lift(patch)
            if writing.extent:
                written[part] = writing.extent
            if patch.target.kind == "number":
                readings[part] = read_number(writing, model, places[part])
            else:
                text = "…" if writing.extent or writing.doubt else ""
                readings[part] = Reading(text=text, is_sure=not writing.doubt, why=writing.doubt)
        if not is_aligned:
            readings[part] = replace(
                readings[part], is_sure=False, why="the page could not be lined up"
            )
    return replace(
        page,
        readings={part: readings[part] for part in by_part},
        written=written,
        awaits_model=not model and any(reading.text == UNREAD for reading in readings.values()),
    )


def _jpeg(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "JPEG", quality=65)
    return data.getvalue()
