"""Fills the page templates from a record."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from jinja2 import Environment, TemplateSyntaxError
from markupsafe import Markup

from quizsmith.figures import glyphs
from quizsmith.figures.glyphs import gap
from quizsmith.output.figures.svg import svg
from quizsmith.output.html.templates import environment
from quizsmith.output.pdf import bubbles
from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.output.pdf.maths_html import printed_width
from quizsmith.output.pdf.room import lines_to_write_on, room
from quizsmith.record.exam import OUR_LOOK, Heading, Look, Paper, Spelling
from quizsmith.runtime.errors import InputError

USUAL_FONT_SIZE = 11.0

INDENTS = 4.2

_SHEETS = {"letter": (612, 792), "a4": (595, 842)}
_MARGINS = (48 + 48, 56 + 54)
"""Of a paper. Other documents have narrower lines."""
_NARROWER = 12


def text_area(paper: Paper, *, is_turned: bool = False) -> tuple[float, float]:
    """Its width and height, in points."""
    width, height = _SHEETS[paper][:: -1 if is_turned else 1]
    return width - _MARGINS[0], height - _MARGINS[1]


def page(
    template: str, paper: Paper, font_size: float, look: Look = OUR_LOOK, /, **values: object
) -> str:
    """A look's templates take the place of ours, which they can still reach as `default/NAME`.

    If the values have a `heading`, its spelling is followed.
    """
    spelling = getattr(values.get("heading"), "spelling", "uk")
    writer = _writer(
        round(_width(paper, font_size) - _NARROWER / font_size, 1),
        not look.is_restyled,
        has_cells=False,
    )
    return _rendered(template, _for_print(writer, look, spelling), look, values)


def paper_page(
    template: str, exam: Heading, font_size: float, /, *, is_turned: bool = False, **values: object
) -> Markup:
    made = _for_print(paper_writer(exam, font_size, is_turned=is_turned), exam.look, exam.spelling)
    return Markup(_rendered(template, made, exam.look, values | {"is_turned": is_turned}))


def paper_writer(heading: Heading, font_size: float, *, is_turned: bool) -> ForPrint:
    width = _width(heading.paper, font_size, is_turned=is_turned)
    return _writer(width, not heading.look.is_restyled, has_cells=True)


def _width(paper: Paper, font_size: float, *, is_turned: bool = False) -> float:
    return round(text_area(paper, is_turned=is_turned)[0] / font_size - INDENTS, 1)


def _rendered(template: str, made: Environment, look: Look, values: Mapping[str, object]) -> str:
    try:
        return made.get_template(template).render(values)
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
    return (
        _for_print(_writer(width, True, has_cells=False), OUR_LOOK, "uk")
        .get_template(template)
        .render(values)
    )


@cache
def _writer(width: float, is_our_font: bool, *, has_cells: bool) -> ForPrint:
    return ForPrint(width, is_our_font=is_our_font, has_cells=has_cells)


@cache
def _for_print(writer: ForPrint, look: Look, spelling: Spelling) -> Environment:
    made, width = environment(writer, look.templates, spelling), writer.width
    made.filters.update(
        side_by_side=partial(_side_by_side, writer=writer, width=width),
        hanging=_hanging,
        widest=lambda texts: max(map(glyphs.width, texts)),
        svg=partial(svg, widest=width),
    )
    made.globals.update(
        room=room,
        lines_to_write_on=lines_to_write_on,
        box_id=bubbles.box_id,
        bubble=bubbles.bubble,
        bubbled=partial(bubbles.choices_html, writer=writer),
        how_to_mark=bubbles.how_to_mark,
    )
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
    counts = [-(-len(cells) // rows) for rows in ((1, 2, 3) if is_measured else (1,))]
    across = next((n for n in counts if n > 1 and n * (1.1 * widest + 1.5) <= width), None)
    if across is None:
        return None
    pitch = min(width / across, 1.1 * widest + 5)
    rows = (cells[start : start + across] for start in range(0, len(cells), across))
    lines = ("".join(c + gap(pitch - printed_width(c)) for c in r[:-1]) + r[-1] for r in rows)
    return Markup("\n".join(lines))
