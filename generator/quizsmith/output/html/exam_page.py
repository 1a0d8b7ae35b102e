"""A paper, key or set of solutions as one web page that a screen reader can read."""

import base64
from functools import cache
from importlib.resources import files
from typing import Literal

from jinja2 import Environment

from quizsmith.output.figures.svg import svg
from quizsmith.output.html.for_browser import ForBrowser
from quizsmith.output.html.templates import environment
from quizsmith.record.exam import Heading, Spelling, Version

Document = Literal["paper", "key", "solutions"]

LANGUAGES = {"uk": "en-GB", "us": "en-US"}


def exam_page(document: Document, heading: Heading, version: Version, font_size: float) -> bytes:
    font = (files("quizsmith.templates") / "fonts" / "QuizsmithMath-Web.woff2").read_bytes()
    page = _environment(heading.spelling).get_template("web/exam.html")
    return page.render(
        document=document,
        heading=heading,
        version=version,
        language=LANGUAGES[heading.spelling],
        font=base64.b64encode(font).decode(),
        font_size=font_size,
    ).encode()


@cache
def _environment(spelling: Spelling) -> Environment:
    made = environment(ForBrowser(), spelling=spelling)
    made.filters["svg"] = svg
    return made
