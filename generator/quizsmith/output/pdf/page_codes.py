"""Finds the boxes on a paper that is set, and stamps each page with its codes."""

import base64
import hashlib
import io
import re
from dataclasses import replace

from quizsmith.output.pdf.bubbles import read_box_id
from quizsmith.output.pdf.engine import Layout, Pdf
from quizsmith.record.boxes import CODE_SIDE, Box, PageCode, PaperBoxes, code_places
from quizsmith.record.exam import Heading, Version


def boxes_of(layout: Layout, heading: Heading, version: Version) -> PaperBoxes:
    """A paper that lacks any part's box cannot be scanned, so it lists none and gets no codes."""
    places = layout.places()
    boxes = [
        Box(part=found[0], page=page, rect=rect, choice=found[1], item=found[2])
        for id, (page, rect) in places.items()
        if (found := read_box_id(id))
    ]
    numbered = enumerate(version.questions, start=1)
    if {box.part for box in boxes} != {f"{n}{p.label}" for n, q in numbered for p in q.parts}:
        boxes = []
    printed = (boxes, layout.sizes, heading.title, heading.course, heading.date, version.student)
    digest = base64.b32encode(hashlib.sha256(repr(printed).encode()).digest()).decode()
    has_codes = boxes and heading.codes and heading.layout == "plain"
    return PaperBoxes(
        pages=layout.pages,
        boxes=tuple(boxes),
        code=version.code,
        layout=digest[:4] if has_codes else "",
        sizes=tuple(layout.sizes),
        identity=places["identity"][1] if "identity" in places else None,
    )


def with_codes(pdf: Pdf, label: str, paper: PaperBoxes) -> Pdf:
    import pikepdf

    if not paper.layout:
        return pdf
    output = io.BytesIO()
    with pikepdf.open(io.BytesIO(pdf.data)) as document:
        for number, (page, size) in enumerate(zip(document.pages, paper.sizes, strict=True), 1):
            modules, path = _squares(str(PageCode(paper.code, paper.layout, number, label)))
            scale = CODE_SIDE / modules
            codes = "".join(
                f"q {scale:.4f} 0 0 {-scale:.4f} {x:.2f} {size[1] - y:.2f} cm {path} f Q\n"
                for x, y, _, _ in code_places(*size)
            )
            page.contents_add(b"q\n", prepend=True)
            # A screen reader passes over an artifact.
            page.contents_add(f"\nQ /Artifact BMC 0 g\n{codes}EMC\n".encode())
        document.save(output, deterministic_id=True)
    return replace(pdf, data=output.getvalue())


def _squares(text: str) -> tuple[int, str]:
    """The modules along a side, and a PDF path of the dark ones."""
    import numpy
    import zxingcpp

    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    image = numpy.asarray(code.to_image(add_quiet_zones=False))
    side, pixels = len(image), image.tobytes()
    runs = (
        f"{run.start()} {row} {len(run[0])} 1 re"
        for row in range(side)
        for run in re.finditer(b"\0+", pixels[row * side : (row + 1) * side])
    )
    return side, " ".join(runs)
