"""The documents that are printed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quizsmith.record.exam import Heading, Paper, Version
from quizsmith.record.question import DrawnQuestion, Step
from quizsmith.render.pages import USUAL_FONT_SIZE, page
from quizsmith.render.pdf import Pdf, to_pdf

ONE_SHEET_MINUTES = 10
_SQUEEZES = (0.75, 0.55, 0.3)


def paper_pdf(heading: Heading, version: Version, font_size: float = USUAL_FONT_SIZE) -> Pdf:
    """A short quiz gives up some of its room to work, if that keeps it to one sheet."""

    def typeset(room_scale: float) -> Pdf:
        values = {"heading": heading, "version": version, "room_scale": room_scale}
        html = page("paper.html", heading.paper, font_size, **values)
        return to_pdf(html, heading.paper, font_size, "paper.css")

    roomy = typeset(1)
    if roomy.pages > 2 and heading.minutes <= ONE_SHEET_MINUTES and font_size <= USUAL_FONT_SIZE:
        return next((pdf for pdf in map(typeset, _SQUEEZES) if pdf.pages <= 2), roomy)
    return roomy


def key_pdf(heading: Heading, version: Version, font_size: float = USUAL_FONT_SIZE) -> Pdf:
    html = page("key.html", heading.paper, font_size, heading=heading, version=version)
    return to_pdf(html, heading.paper, font_size, "key.css")


class Sample(NamedTuple):
    level: str
    question: DrawnQuestion


def catalog_pdf(topics: Mapping[str, Sequence[Sample]], paper: Paper) -> Pdf:
    html = page("catalog.html", paper, USUAL_FONT_SIZE, topics=topics)
    return to_pdf(html, paper, USUAL_FONT_SIZE, "key.css", "catalog.css")


def working_pdf(title: str, steps: Sequence[Step], paper: Paper = "letter") -> Pdf:
    html = page("working.html", paper, USUAL_FONT_SIZE, title=title, steps=steps)
    return to_pdf(html, paper, USUAL_FONT_SIZE, "key.css")
