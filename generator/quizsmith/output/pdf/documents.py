"""The documents that are printed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from quizsmith.output.pdf.engine import Layout, Pdf, lay_out
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE, filled, page
from quizsmith.output.pdf.scanned_paper import scanned_paper_pdf
from quizsmith.record.exam import Heading, Paper, Version
from quizsmith.record.question import DrawnQuestion, Step

ONE_SHEET_MINUTES = 10
_SHEET_COLUMN = 22
_SQUEEZES = (0.75, 0.55, 0.3)


def paper_pdf(heading: Heading, version: Version, font_size: float = USUAL_FONT_SIZE) -> Pdf:
    """A short quiz gives up some of its room to work, if that keeps it to one sheet."""

    sheet = Markup(filled("formula_sheet.html", _SHEET_COLUMN, entries=heading.formula_sheet))

    if heading.layout != "plain":
        return scanned_paper_pdf(heading, version, font_size, sheet)

    def typeset(room_scale: float) -> Layout:
        values = {
            "heading": heading,
            "version": version,
            "room_scale": room_scale,
            "formula_sheet": sheet,
        }
        html = page("paper.html", heading.paper, font_size, heading.look, **values)
        return lay_out(html, heading.paper, font_size, "paper.css", look=heading.look)

    roomy = typeset(1)
    if roomy.pages > 2 and heading.minutes <= ONE_SHEET_MINUTES and font_size <= USUAL_FONT_SIZE:
        return next((tight for tight in map(typeset, _SQUEEZES) if tight.pages <= 2), roomy).pdf()
    return roomy.pdf()


def key_pdf(heading: Heading, version: Version, font_size: float = USUAL_FONT_SIZE) -> Pdf:
    html = page(
        "key.html",
        heading.paper,
        font_size,
        heading.look,
        heading=heading,
        version=version,
    )
    return lay_out(html, heading.paper, font_size, "key.css", look=heading.look).pdf()


class Sample(NamedTuple):
    level: str
    question: DrawnQuestion


def catalog_pdf(
    topics: Mapping[str, Sequence[Sample]], paper: Paper, *, contents: bool = True
) -> Pdf:
    html = page("catalog.html", paper, USUAL_FONT_SIZE, topics=topics, contents=contents)
    return lay_out(html, paper, USUAL_FONT_SIZE, "key.css", "catalog.css").pdf()


def practice_pdf(title: str, questions: Sequence[DrawnQuestion], paper: Paper) -> Pdf:
    html = page("practice.html", paper, USUAL_FONT_SIZE, title=title, questions=questions)
    return lay_out(html, paper, USUAL_FONT_SIZE, "key.css", "practice.css").pdf()


def working_pdf(title: str, steps: Sequence[Step], paper: Paper = "letter") -> Pdf:
    html = page("working.html", paper, USUAL_FONT_SIZE, title=title, steps=steps)
    return lay_out(html, paper, USUAL_FONT_SIZE, "key.css").pdf()
