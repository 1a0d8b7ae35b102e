"""A figure as a PNG, for platforms that show no SVG."""

import io

from quizsmith.output.figures.svg import svg
from quizsmith.output.pdf.engine import lay_out
from quizsmith.record.figure import Figure

_FONT_SIZE = 13
_PIXELS_A_POINT = 2 * 96 / 72
"""Twice the size at which it is shown, for sharp screens."""


def png(figure: Figure) -> bytes:
    """By way of a PDF, so that it has the very fonts and lines of the paper."""
    import pypdfium2
    from PIL import ImageOps

    pdf = lay_out(f"<p>{svg(figure)}</p>", "1100pt 700pt", _FONT_SIZE, "picture.css").pdf()
    image = (
        pypdfium2.PdfDocument(pdf.data)[0].render(scale=_PIXELS_A_POINT, grayscale=True).to_pil()
    )
    trimmed = image.crop(ImageOps.invert(image.convert("L")).getbbox())
    output = io.BytesIO()
    ImageOps.expand(trimmed, 12, "white").save(output, "PNG")
    return output.getvalue()
