"""Markdown as the HTML that is printed."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from quizsmith.output.html.writer import Writer
from quizsmith.output.pdf.maths_html import maths_html
from quizsmith.output.pdf.tables import shrunk, table_html

_MONOSPACE = 0.6


class ForPrint(Writer):
    """`width` is the room across the page, in ems. Tables need `has_cells` for a screen reader."""

    def __init__(self, width: float, *, is_our_font: bool = True, has_cells: bool = False) -> None:
        super().__init__()
        self.is_our_font = is_our_font
        self._is_spaced = is_our_font and not has_cells
        self.width = width

    def maths(self, latex: str) -> Markup:
        return Markup(maths_html(latex, self.width))

    def ruled(self, rows: Sequence[Sequence[str]], *, has_footer: bool) -> str:
        return table_html(
            rows, has_footer=has_footer, width=self.width, is_our_font=self._is_spaced
        )

    def code(self, source: str) -> str:
        return f"<pre{shrunk(code_width(source), self.width, 0.82)}>{escape(source)}</pre>"


def code_width(source: str) -> float:
    return _MONOSPACE * max(map(len, source.split("\n"))) + 2
