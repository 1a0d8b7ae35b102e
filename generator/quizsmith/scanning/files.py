"""Opens the files that a scanner or a phone makes, and gives their pages in grey."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from quizsmith.runtime.errors import InputError

SUFFIXES = (".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff")
LARGEST_FILE = 2 * 10**9
MOST_PAGES = 20_000
MOST_PIXELS = 70 * 10**6

_USUAL_SCALE = 200 / 72
_LONG_SIDES = (2200, 3400)
"""In pixels. The longer is for a photo, in which the page does not fill the frame."""

# PDFium may be used by only one thread at a time.
_pdfium = threading.Lock()


def count_pages(path: Path) -> int:
    with _as_advice():
        if path.stat().st_size > LARGEST_FILE:
            cause = f"it is over the limit of {LARGEST_FILE // 10**9} GB."
            raise InputError(cause, "Scan fewer pages to a file.")
        if _is_pdf(path):
            with _pdfium, closing(pypdfium2.PdfDocument(path)) as document:
                return len(document)
        with _picture(path) as file:
            _require_few_pixels(*file.size)
            # A phone's JPEG may hold previews as further frames.
            return int(getattr(file, "n_frames", 1)) if file.format == "TIFF" else 1


def open_page(path: Path, index: int) -> Image.Image:
    """`index` counts from 1."""
    with _as_advice():
        return _rendered(path, index) if _is_pdf(path) else _frame(path, index)


def _rendered(path: Path, index: int) -> Image.Image:
    with _pdfium, closing(pypdfium2.PdfDocument(path)) as document:
        page = document[index - 1]
        for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            _require_few_pixels(*picture.get_px_size())
        side, (least, most) = max(page.get_size()), _LONG_SIDES
        # Just under, since a size is rounded up, and a scan drawn at its own size is quickest.
        scale = min(max(_USUAL_SCALE, least / side), most / side) - 1e-6
        image: Image.Image = page.render(scale, grayscale=True).to_pil().convert("L")
        return image


def _frame(path: Path, index: int) -> Image.Image:
    with _picture(path) as file:
        file.seek(index - 1)
        _require_few_pixels(*file.size)
        file.draft("L", file.size)
        across, down = map(float, file.info.get("dpi", (1, 1)))
        image = file.point(lambda value: value / 257) if file.mode.startswith("I;16") else file
        if image.has_transparency_data:
            clear = image.convert("LA")
            image = Image.new("L", image.size, 255)
            image.paste(clear, mask=clear)
        image = ImageOps.exif_transpose(image.convert("L"))
    if across > 0 and 1.2 < max(down / across, across / (down or across)) < 4:
        image = image.resize((image.width, round(image.height * across / down)))
    return image.reduce(-(-max(image.size) // (_LONG_SIDES[1] + 200)))


def _picture(path: Path) -> Image.Image:
    return Image.open(path, formats=["JPEG", "PNG", "TIFF"])


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)


def _require_few_pixels(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise _too_many_pixels()


def _too_many_pixels() -> InputError:
    cause = f"it is over the limit of {MOST_PIXELS // 10**6} megapixels a page."
    return InputError(cause, "Scan it at 200 or 300 dpi.")


@contextmanager
def _as_advice() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception as fault:  # A decoder may raise anything at a damaged file.
        if getattr(fault, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("it needs a password.", "Save a copy without one.") from None
        cause = "it is damaged, or is not a PDF, JPEG, PNG or TIFF."
        raise InputError(cause, "Scan it again, or save it as one of those.") from None
