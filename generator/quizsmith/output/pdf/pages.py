"""Fills the page templates from a record."""

from collections.abc import Sequence
from functools import cache, partial

from jinja2 import Environment, TemplateSyntaxError
from markupsafe import Markup

from quizsmith.figures import glyphs
from quizsmith.figures.glyphs import gap
from quizsmith.output.figures.svg import svg
from quizsmith.output.html.templates import environment
from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.output.pdf.maths_html import printed_width
from quizsmith.output.pdf.room import room
from quizsmith.record.exam import OUR_LOOK, Look, Paper
from quizsmith.runtime.errors import InputError

USUAL_FONT_SIZE = 11.0

_TEXT_WIDTHS = {"letter": 504, "a4": 487}
_INDENTS = 4.2


def page(
    template: str, paper: Paper, font_size: float, look: Look = OUR_LOOK, /, **values: object
) -> str:
    """A look's templates take the place of ours, which they can still reach as `default/NAME`."""
    width = round(_TEXT_WIDTHS[paper] / font_size - _INDENTS, 1)
    try:
        return _for_print(width, look).get_template(template).render(values)
    except Exception as fault:  # An instructor's template may raise anything.
        if not look.templates or isinstance(fault, InputError):
            raise
        place = (
            f"{fault.name}, line {fault.lineno}"
            if isinstance(fault, TemplateSyntaxError)
            else template
        )
        raise InputError(
            f"{type(fault).__name__}: {fault}", file="templates", place=place
        ) from None


def filled(template: str, width: float, **values: object) -> str:
    """`width` is the room across the page, in ems."""
    return _for_print(width, OUR_LOOK).get_template(template).render(values)


@cache
def _for_print(width: float, look: Look) -> Environment:
    writer = ForPrint(width, is_our_font=not look.is_restyled)
    made = environment(writer, look.templates)
    made.filters.update(
        side_by_side=partial(_side_by_side, writer=writer, width=width),
        hanging=_hanging,
        widest=lambda texts: max(map(glyphs.width, texts)),
        svg=partial(svg, widest=width),
    )
    made.globals.update(room=room)
    return made


def _hanging(label: str, ems: float) -> str:
    """A label that fills the indent of its paragraph."""
    return label + gap(ems - printed_width(label))


def _side_by_side(
    texts: Sequence[str], labels: Sequence[object], writer: ForPrint, width: float
) -> Markup | None:
    """Short choices in columns, or None if each needs a line."""
    if any("\n" in text for text in texts):
        return None
    cells = [
        _hanging(f"{n}.", 1.6) + str(writer.inline(t)) for n, t in zip(labels, texts, strict=False)
    ]
    widest = max(map(printed_width, cells))
    # Only plain text in our font is measured well enough to line up on a second row.
    is_measured = writer.is_our_font and "<" not in "".join(cells)
    counts = [len(cells), -(-len(cells) // 2)] if is_measured else [len(cells)]
    across = next((n for n in counts if n > 1 and n * (1.1 * widest + 1.5) <= width), None)
    if across is None:
        return None
    pitch = min(width / across, 1.1 * widest + 5)
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    lines = ("".join(c + gap(pitch - printed_width(c)) for c in r[:-1]) + r[-1] for r in rows)
    return Markup("\n".join(lines))
