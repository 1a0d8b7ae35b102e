"""Joins PDFs into one file."""

from collections.abc import Sequence
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import pikepdf
from fontTools.ttLib import TTFont


def join(papers: Sequence[Path], target: Path, *, duplex: bool) -> None:
    """For `duplex`, a blank page follows a paper of odd length, so the next starts a sheet."""
    with pikepdf.new() as joined:
        for path in papers:
            with pikepdf.open(path) as paper:
                # Links within a paper would lead astray here, and this file is only printed.
                for holder in (paper.Root, *(page.obj for page in paper.pages)):
                    for links in {"/Names", "/Annots"} & holder.keys():
                        del holder[links]
                joined.pages.extend(paper.pages)
                if duplex and len(paper.pages) % 2:
                    size = pikepdf.Rectangle(paper.pages[-1].mediabox)
                    joined.add_blank_page(page_size=(size.width, size.height))
        if len(papers) > 1:
            _share_fonts(joined)
        joined.save(target, deterministic_id=True)


def _share_fonts(pdf: pikepdf.Pdf) -> None:
    """WeasyPrint's subsets keep each glyph's number, so one whole font can stand for them all."""
    bundled = {file.name: file for file in (files("quizsmith.templates") / "fonts").iterdir()}
    whole: dict[str, pikepdf.Stream] = {}
    for font in pdf.objects:
        if isinstance(font, pikepdf.Dictionary) and "/FontFile2" in font:
            # The font's own PostScript name: the PDF has Pango's name for it, which can be wrong.
            names = TTFont(BytesIO(font.FontFile2.read_bytes()), lazy=True).get("name")
            name = f"{names.getDebugName(6)}.ttf" if names else ""
            if name in bundled:
                if name not in whole:
                    data = bundled[name].read_bytes()
                    whole[name] = pdf.make_stream(data, Length1=len(data))
                font.FontFile2 = whole[name]
