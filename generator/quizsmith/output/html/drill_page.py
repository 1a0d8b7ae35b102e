"""The drill as one self-contained page."""

import base64
import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from quizsmith.output.figures.svg import svg
from quizsmith.output.html.crib_data import crib_data
from quizsmith.output.html.for_browser import ForBrowser
from quizsmith.output.html.judging_data import judging_data
from quizsmith.output.html.templates import environment
from quizsmith.output.terminal.questions import inline as as_text
from quizsmith.output.text import hints, phrases
from quizsmith.output.text.good_answer import points_for_students
from quizsmith.record.crib import CribEntry
from quizsmith.record.exam import Paper
from quizsmith.record.figure import Figure, Scale
from quizsmith.record.question import DrawnQuestion, Part
from quizsmith.record.storage import to_json

# Others build on these as they load. The rest follow by name, and app.js starts the page.
_FIRST = ("page.css", "arithmetic.js", "typed.js", "judge.js", "store.js", "schedule.js", "dom.js")


def packed(variants: Sequence[DrawnQuestion]) -> str:
    """One question's variants, compressed: the page unpacks them when it is asked."""
    text = to_json([_variant(variant) for variant in variants])
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def drill_page(
    title: str,
    topics: Mapping[str, str],
    questions: Mapping[str, str],
    crib: Sequence[CribEntry],
    crib_pages: int = 2,
    paper: Paper = "letter",
) -> str:
    """`topics` gives titles by name, and `questions` what `packed` made, by id."""
    folder = files("quizsmith.templates")
    font = base64.b64encode((folder / "fonts" / "QuizsmithMath-Web.woff2").read_bytes()).decode()
    sheet = crib_data(crib, crib_pages, paper)
    data = json.dumps({"topics": topics, "questions": questions, "crib": sheet})
    return (
        _environment()
        .get_template("web/page.html")
        .render(
            title=title,
            font=font,
            style=_joined(".css"),
            script=_joined(".js"),
            data=Markup(data.replace("<", "\\u003c")),
        )
    )


def _joined(suffix: str) -> Markup:
    """The page's scripts or styles as one text."""
    folder = files("quizsmith.templates") / "web"
    rest = {file.name for file in folder.iterdir()} - {*_FIRST, "app.js"}
    names = [name for name in (*_FIRST, *sorted(rest), "app.js") if name.endswith(suffix)]
    return Markup("\n".join((folder / name).read_text("utf-8") for name in names))


def _variant(question: DrawnQuestion) -> dict[str, Any]:
    data = judging_data(question)
    for stored, part in zip(data["parts"], question.parts, strict=True):
        stored |= _shown(question, part)
    stem = _writer().block(question.prompt) + _macros().figures(question.figures)
    return data | {"title": question.title, "stem": stem}


def _shown(question: DrawnQuestion, part: Part) -> dict[str, Any]:
    writer, macros = _writer(), _macros()
    names = (
        name for mistake in part.mistakes for name in [mistake.name, *mistake.name.split("; or ")]
    )
    return {
        "prompt": writer.block(part.prompt),
        "choices": [writer.block(c) if "\n" in c else writer.inline(c) for c in part.choices],
        "tags": phrases.tags(part),
        "options": [as_text(c).plain for c in part.choices if part.kind in ("order", "match")],
        "items": list(map(writer.inline, part.items)),
        "names": {name: writer.inline(name) for name in names if writer.inline(name) != name},
        "hints": [macros.working([hint]) for hint in hints.ladder(question, part)],
        "solution": macros.solution(question, part, points_for_students(part)),
        "reasons": list(map(writer.inline, part.reasons)),
    }


def _with_legend_below(figure: Figure) -> Markup:
    """Beside the plot, a legend would take a third of a phone's width."""
    keys = tuple(replace(mark, points=()) for mark in figure.marks if mark.legend)
    if not keys:
        return svg(figure)
    plot = replace(figure, marks=tuple(replace(mark, legend="") for mark in figure.marks))
    blank = Scale(low=0, high=1)
    words = "Legend: " + ", ".join(f"{key.style} for {key.legend}" for key in keys)
    legend = Figure(description=words, width=0, height=1.2, x=blank, y=blank, marks=keys)
    return svg(plot) + Markup('<span class="legend">{}</span>').format(svg(legend))


@cache
def _writer() -> ForBrowser:
    return ForBrowser()


@cache
def _environment() -> Environment:
    made = environment(_writer())
    made.filters["svg"] = _with_legend_below
    return made


@cache
def _macros() -> Any:
    return _environment().get_template("web/pieces.html").module
