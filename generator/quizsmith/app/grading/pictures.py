"""Cuts the pictures of scanned pages."""

from io import BytesIO

from PIL import Image, ImageDraw

from quizsmith.record.boxes import Rect
from quizsmith.runtime.errors import InputError

Size = tuple[float, float]


def cropped(picture: bytes, size: Size, rect: Rect) -> bytes:
    """`size` and `rect` are in points."""
    image = Image.open(BytesIO(picture))
    return _jpeg(image.crop(_in_pixels(image, size, rect)))


def covered(picture: bytes, size: Size, rect: Rect) -> bytes:
    image = Image.open(BytesIO(picture))
    ImageDraw.Draw(image).rectangle(_in_pixels(image, size, rect), fill="gray")
    return _jpeg(image)


def _in_pixels(image: Image.Image, size: Size, rect: Rect) -> Rect:
    if all(size) and rect[0] < rect[2] and rect[1] < rect[3]:
        shares = (min(1, max(0, at / side)) for at, side in zip(rect, size * 2, strict=True))
        pixels = (round(share * side) for share, side in zip(shares, image.size * 2, strict=True))
        left, top, right, bottom = pixels
        if left < right and top < bottom:
            return left, top, right, bottom
    raise InputError("that rectangle is not on the page.")


def _jpeg(image: Image.Image) -> bytes:
    data = BytesIO()
    image.save(data, "JPEG", quality=85)
    return data.getvalue()
