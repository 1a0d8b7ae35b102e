"""Sets a crib sheet in columns.

Each column is set as a narrow page of its own, and these are then placed side by side on the
sheets. That is quicker than CSS columns, and tells exactly how much room the material takes.
"""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

import pikepdf
from jinja2 import Environment
from markupsafe import Markup

from quizsmith.output.figures.svg import svg
from quizsmith.output.html.crib_text import UnbrokenSigns
from quizsmith.output.html.templates import environment
from quizsmith.output.pdf.engine import Layout, Pdf, lay_out
from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.record.crib import CribEntry
from quizsmith.record.exam import Paper

_SHEETS = {"letter": (612, 792), "a4": (595.276, 841.89)}
_MARGIN, _GUTTER = 20, 9
_NARROWEST_EMS = 22
_RULING = 17

Whole = Literal["entries", "paragraphs", "lines"]


@dataclass(frozen=True)
class CribLayout:
    columns: Layout
    paper: Paper
    across: int
    last_depth: float
    """How much of the last column is used, in points."""

    @property
    def pages(self) -> float:
        share = self.last_depth / _column(self.paper, self.across)[1]
        return (self.columns.pages - 1 + min(1, share)) / self.across


class _WholeFormulas(UnbrokenSigns, ForPrint):
    def maths(self, latex: str) -> Markup:
        """One that could break gets a box, which moves to the next line whole."""
        html = super().maths(latex)
        return Markup('<span class="whole">{}</span>').format(html) if " " in _text(html) else html


def _text(html: str) -> str:
    return re.sub("<[^>]*>", "", html)


@cache
def _environment(width: float) -> Environment:
    made = environment(_WholeFormulas(width))
    made.filters["svg"] = partial(svg, widest=width)
    return made


def crib_layout(
    title: str, entries: Sequence[CribEntry], paper: Paper, font_size: float, whole: Whole = "lines"
) -> CribLayout:
    """`whole` is what no column's end may split."""
    across = next((n for n in (3, 2) if _column(paper, n)[0] >= _NARROWEST_EMS * font_size), 1)
    width, height = _column(paper, across)
    template = _environment(round(width / font_size - 1, 1)).get_template("crib.html")
    html = template.render(title=title, entries=entries, whole=whole)
    columns = lay_out(html, f"{width}pt {height}pt", font_size, "crib.css")
    return CribLayout(columns, paper, across, columns.depth_of("end"))


def crib_pdf(layout: CribLayout, pages: int) -> Pdf:
    """Whatever room is left over is ruled for notes."""
    columns = layout.columns.pdf()
    width, height = _column(layout.paper, layout.across)
    output = io.BytesIO()
    with pikepdf.open(io.BytesIO(columns.data)) as source, pikepdf.new() as sheets:
        for index in range(pages * layout.across):
            if index % layout.across == 0:
                sheet = sheets.add_blank_page(page_size=_SHEETS[layout.paper])
            left = _MARGIN + index % layout.across * (width + _GUTTER)
            used: float = 0
            if index < columns.pages:
                place = pikepdf.Rectangle(left, _MARGIN, left + width, _MARGIN + height)
                sheet.add_overlay(source.pages[index], place)
                used = layout.last_depth if index == columns.pages - 1 else height
            levels = range(_MARGIN, int(_MARGIN + height - used - _RULING), _RULING)
            rules = " ".join(f"{left:.1f} {y} m {left + width:.1f} {y} l" for y in levels)
            if rules:
                sheet.contents_add(f"q .7 G .4 w {rules} S Q".encode())
        sheets.save(output, deterministic_id=True)
    return Pdf(output.getvalue(), pages, columns.missing_letters)


def _column(paper: Paper, across: int) -> tuple[float, float]:
    width, height = _SHEETS[paper]
    return (width - 2 * _MARGIN + _GUTTER) / across - _GUTTER, height - 2 * _MARGIN
