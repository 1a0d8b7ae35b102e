"""The documents that are printed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from quizsmith.output.pdf.engine import Pdf, lay_out
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE, page
from quizsmith.record.exam import Heading, Paper, Version
from quizsmith.record.question import DrawnQuestion, Step


def key_pdf(
    heading: Heading,
    version: Version,
    font_size: float = USUAL_FONT_SIZE,
    *,
    solutions: bool = False,
) -> Pdf:
    """The marker's key or, with `solutions`, one that is fit to post."""
    look = heading.look
    if solutions:
        # A student's name and extra time are private.
        version = replace(version, student=None, minutes=None)
        if "solutions" not in dict(look.templates).get("key.html", ""):
            # Templates that were written for the marker would print the marker's notes.
            look = replace(look, templates=())
    html = page(
        "key.html",
        heading.paper,
        font_size,
        look,
        heading=version.own(heading),
        version=version,
        solutions=solutions,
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
