"""Fills the page templates from a record."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from quizsmith.record.exam import Paper
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, SheetFormula, TableStep
from quizsmith.render import html, phrases
from quizsmith.render.markdown import Grid
from quizsmith.render.maths_html import maths_html
from quizsmith.render.room import room

USUAL_FONT_SIZE = 11.0

_TEXT_WIDTHS = {"letter": 504, "a4": 487}
_INDENTS = 4.2


def page(template: str, paper: Paper, font_size: float, **values: object) -> str:
    width = round(_TEXT_WIDTHS[paper] / font_size - _INDENTS, 1)
    return _environment(width).get_template(template).render(values)


@cache
def _environment(width: float) -> Environment:
    environment = Environment(
        loader=PackageLoader("quizsmith.templates", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        inline=html.inline,
        block=partial(html.block, width=width),
        lead_and_rest=partial(html.lead_and_rest, width=width),
        maths=lambda latex: Markup(maths_html(latex)),
        table=partial(_table, width=width),
        across=partial(_across, width=width),
        formulas=_formulas,
    )
    environment.globals.update(phrases=phrases, room=room, letters=CHOICE_LETTERS)
    return environment


def _table(step: TableStep, width: float) -> Markup:
    return html.table(Grid(step.header, step.rows, step.footer), width)


def _across(choices: Sequence[str], width: float) -> int:
    """How many choices fit on a line."""
    if any("\n" in choice for choice in choices):
        return 1
    longest = max(html.length(html.inline(c)) * (0.56 if "`" in c else 0.48) for c in choices)
    counts = (len(choices), 3, 2) if len(choices) in (3, 5, 6) else (4, 2)
    return next((n for n in counts if n * (longest + 2.6) <= width), 1)


def _formulas(questions: Iterable[DrawnQuestion]) -> list[SheetFormula]:
    """In alphabetical order, which hints at no question's method."""
    found = {formula for question in questions for formula in question.formulas}
    return sorted(found, key=lambda formula: (formula.title.casefold(), formula.latex))
