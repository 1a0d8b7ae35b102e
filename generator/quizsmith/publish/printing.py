"""Joins PDFs into one file."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import pikepdf

_BUNDLED = {
    "Quizsmith-Text": "QuizsmithText-Regular.ttf",
    "Quizsmith-Text-Bold": "QuizsmithText-Bold.ttf",
    "Quizsmith-Text-Italic": "QuizsmithText-Italic.ttf",
    "Quizsmith-Math": "QuizsmithMath-Regular.ttf",
    "Quizsmith-Mono": "QuizsmithMono-Regular.ttf",
}


def join(papers: Sequence[Path], target: Path, *, duplex: bool) -> None:
    """For `duplex`, a blank page follows a paper of odd length, so the next starts a sheet."""
    with pikepdf.new() as joined:
        for path in papers:
            with pikepdf.open(path) as paper:
                joined.pages.extend(paper.pages)
                if duplex and len(paper.pages) % 2:
                    size = pikepdf.Rectangle(paper.pages[-1].mediabox)
                    joined.add_blank_page(page_size=(size.width, size.height))
        if len(papers) > 1:
            _share_fonts(joined)
        joined.save(target, deterministic_id=True)


def _share_fonts(pdf: pikepdf.Pdf) -> None:
    """WeasyPrint's subsets keep each glyph's number, so one whole font can stand for them all."""
    whole: dict[str, pikepdf.Stream] = {}
    for font in pdf.objects:
        if isinstance(font, pikepdf.Dictionary) and "/FontFile2" in font:
            name = _BUNDLED.get(str(font.FontName).partition("+")[2])
            if name and name not in whole:
                data = (files("quizsmith.templates") / "fonts" / name).read_bytes()
                whole[name] = pdf.make_stream(data, Length1=len(data))
            if name:
                font.FontFile2 = whole[name]
