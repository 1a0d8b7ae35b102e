"""Fills the page templates from a record."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from quizsmith import glyphs
from quizsmith.glyphs import gap
from quizsmith.record.exam import Paper
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, SheetFormula, TableStep
from quizsmith.render import html, phrases
from quizsmith.render.markdown import Grid
from quizsmith.render.maths_html import maths_html, printed_width
from quizsmith.render.room import room
from quizsmith.render.svg import svg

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
        side_by_side=partial(_side_by_side, width=width),
        hanging=_hanging,
        formulas=_formulas,
        svg=partial(svg, widest=width),
    )
    environment.globals.update(phrases=phrases, room=room, letters=CHOICE_LETTERS)
    return environment


def _table(step: TableStep, width: float) -> Markup:
    return html.table(Grid(step.header, step.rows, step.footer), width)


def _hanging(label: str, ems: float) -> str:
    """A label that fills the indent of its paragraph."""
    return label + gap(ems - glyphs.width(label))


def _side_by_side(texts: Sequence[str], labels: Sequence[object], width: float) -> Markup | None:
    """Short choices in columns, or None if each needs a line."""
    if any("\n" in text for text in texts):
        return None
    cells = [
        _hanging(f"{n}.", 1.6) + str(html.inline(t)) for n, t in zip(labels, texts, strict=False)
    ]
    widest = max(map(printed_width, cells))
    # Only plain text is measured well enough to line up on a second row.
    counts = [len(cells)] if "<" in "".join(cells) else [len(cells), -(-len(cells) // 2)]
    across = next((n for n in counts if n > 1 and n * (1.1 * widest + 1.5) <= width), None)
    if across is None:
        return None
    pitch = min(width / across, 1.1 * widest + 5)
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    lines = ("".join(c + gap(pitch - printed_width(c)) for c in r[:-1]) + r[-1] for r in rows)
    return Markup("\n".join(lines))


def _formulas(questions: Iterable[DrawnQuestion]) -> list[SheetFormula]:
    """In alphabetical order, which hints at no question's method."""
    found = {formula for question in questions for formula in question.formulas}
    return sorted(found, key=lambda formula: (formula.title.casefold(), formula.latex))
