"""Finds our QR codes on a scanned page."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from quizsmith.record.boxes import PageCode
from quizsmith.scanning.ink import Floats, Mask

_ON_A_PAGE = 3
_CORNER = 0.16
"""Of the longer side."""


@dataclass(frozen=True)
class FoundCode:
    code: PageCode
    corners: Floats
    """In pixels, clockwise from the code's own top left."""
    squares: Mask
    """Which of its modules are dark."""


def find_codes(image: Image.Image) -> list[FoundCode]:
    found: list[FoundCode] = []
    for view, origin, zoom in _views(image):
        for seen in zxingcpp.read_barcodes(
            view, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode), try_invert=False
        ):
            at = seen.position
            points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            corners = np.array([(point.x, point.y) for point in points]) / zoom + origin
            is_new = all(np.ptp([corners[0], old.corners[0]], axis=0).max() > 30 for old in found)
            if is_new and (code := PageCode.read(seen.text)):
                squares = np.asarray(seen.to_image(add_quiet_zones=False)) == 0
                found.append(FoundCode(code, corners, squares))
        if len(found) >= _ON_A_PAGE:
            break
    return found


def _views(image: Image.Image) -> Iterator[tuple[Image.Image, tuple[int, int], float]]:
    """The quickest first. The later ones bring out a code that is grey, grainy or small."""
    side = round(_CORNER * max(image.size))
    right, bottom = image.width - side, image.height - side
    origins = [(right, 0), (0, bottom), (right, bottom), (0, 0)]
    corners = [(image.crop((x, y, x + side, y + side)), (x, y)) for x, y in origins]
    for corner, origin in corners:
        yield corner, origin, 1
    yield image, (0, 0), 1
    for view, origin in [*corners, (image, (0, 0))]:
        clear = ImageOps.autocontrast(view.filter(ImageFilter.BoxBlur(0.7)), cutoff=(0.2, 30))
        yield clear, origin, 1
        zoom = 2 if max(view.size) < 2400 else 1
        larger = ImageOps.scale(ImageOps.autocontrast(view), zoom)
        yield larger.filter(ImageFilter.UnsharpMask(3, 120)), origin, zoom
