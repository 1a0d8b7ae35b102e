"""A student's scanned pages with the marks beside them, and the pile of these to hand back."""

import io
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizsmith.marking.scripts import MarkedPart, Script
from quizsmith.output.pdf.engine import Pdf, lay_out
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE, page
from quizsmith.record.boxes import Rect
from quizsmith.record.exam import Heading, Paper
from quizsmith.record.scans import ScannedPage
from quizsmith.runtime.errors import InputError

Scan = tuple[ScannedPage, Path]
"""A page and its picture, which is a JPEG."""

_SHEETS = {"letter": (612, 792), "a4": (595, 842)}
_BESIDE, _ABOVE_AND_BELOW = 44 + 136, 180
"""What the margins, the notes and the heading take of a sheet, in points. See annotated.css."""
_COLOUR_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB"}


@dataclass(frozen=True)
class _Frame:
    """The room for one scan, which is shrunk so that no note covers any of it."""

    width: float
    height: float
    is_turned: bool
    notes: list[tuple[float, MarkedPart]]
    """Each after how far down the picture its answer stands."""


def annotated_pdf(heading: Heading, script: Script, scans: Sequence[Scan]) -> Pdf:
    import pikepdf

    frames = [_frame(heading.paper, script, scan) for scan in scans]
    html = page(
        "annotated.html",
        heading.paper,
        USUAL_FONT_SIZE,
        heading=heading,
        script=script,
        frames=frames,
        noted={marked.name for frame in frames for _, marked in frame.notes},
    )
    layout = lay_out(html, heading.paper, USUAL_FONT_SIZE, "key.css", "annotated.css")
    pdf, places, output = layout.pdf(), layout.places(), io.BytesIO()
    with pikepdf.open(io.BytesIO(pdf.data)) as document:
        for index, (_, picture) in enumerate(scans):
            number, rect = places[f"scan{index}"]
            (width, height), mode = _measured(picture)
            image = document.make_stream(
                picture.read_bytes(),
                Type=pikepdf.Name.XObject,
                Subtype=pikepdf.Name.Image,
                Filter=pikepdf.Name.DCTDecode,
                ColorSpace=pikepdf.Name(_COLOUR_SPACES[mode]),
                BitsPerComponent=8,
                Width=width,
                Height=height,
            )
            sheet, name = document.pages[number - 1], pikepdf.Name(f"/Scan{index}")
            # WeasyPrint's pages share their resources, and each would carry every picture.
            resources = pikepdf.Dictionary(dict(sheet.Resources.items()))
            resources.XObject = pikepdf.Dictionary(dict(resources.XObject.items()))
            sheet.Resources = resources
            sheet.add_resource(image, pikepdf.Name.XObject, name)
            sheet.contents_add(_drawing(str(name), rect, layout.sizes[number - 1][1]), prepend=True)
        document.save(output, deterministic_id=True)
    return replace(pdf, data=output.getvalue())


def divider_pdf(heading: Heading, section: str, count: int) -> Pdf:
    paper = heading.paper
    html = page("divider.html", paper, USUAL_FONT_SIZE, heading=heading, name=section, count=count)
    return lay_out(html, paper, USUAL_FONT_SIZE).pdf()


def pile_up(files: Sequence[tuple[Path, int]], paper: Paper, target: Path) -> None:
    """Joins PDFs of those lengths so that each starts a sheet, when printed on both sides.

    A qpdf job copies one picture at a time, where `join` would hold them all in memory.
    """
    import pikepdf

    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch, pikepdf.new() as empty:
        empty.add_blank_page(page_size=_SHEETS[paper])
        empty.save(blank := Path(scratch, "blank.pdf"))
        paths = (path for file, pages in files for path in [file, *[blank] * (pages % 2)])
        job = {
            "empty": "",
            "pages": [{"file": str(path), "range": "1-z"} for path in paths],
            "outputFile": str(target),
            "keepFilesOpen": "n",
            "deterministicId": "",
        }
        pikepdf.Job(job).run()


def _frame(paper: Paper, script: Script, scan: Scan) -> _Frame:
    scanned, picture = scan
    width, height = scanned.size if all(scanned.size) else _measured(picture)[0]
    across, down = _SHEETS[paper][:: -1 if width > height else 1]
    scale = min((across - _BESIDE) / width, (down - _ABOVE_AND_BELOW) / height)
    tops: dict[str, float] = {}
    for box in scanned.boxes:
        tops[box.part] = min(box.rect[1], tops.get(box.part, height))
    notes = [(tops[marked.name] * scale, marked) for marked in script.parts if marked.name in tops]
    return _Frame(width * scale, height * scale, width > height, notes)


def _measured(picture: Path) -> tuple[tuple[int, int], str]:
    from PIL import Image

    try:
        with Image.open(picture, formats=["JPEG"]) as image:
            return image.size, image.mode
    except OSError:
        remedy = f"Restore it, or delete {picture.stem}.json beside it and scan again."
        raise InputError("this picture is missing or damaged.", remedy, file=picture) from None


def _drawing(name: str, rect: Rect, page_height: float) -> bytes:
    left, top, right, bottom = rect
    matrix = f"{right - left:.2f} 0 0 {bottom - top:.2f} {left:.2f} {page_height - bottom:.2f}"
    return f"q {matrix} cm {name} Do Q\n".encode()
