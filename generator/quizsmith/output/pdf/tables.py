"""Tables ruled as in a book, with their decimal points in line. Cells arrive as HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape

from quizsmith.figures import glyphs
from quizsmith.output.pdf.maths_html import printed_width
from quizsmith.output.text.markdown import NUMBER

_PADDING = 0.65
_SIZE = 0.95
_MOST_KEPT_TOGETHER = 20
_WIDEST_CENTRED = 8


@dataclass(frozen=True)
class _Column:
    cells: Sequence[str]
    """The heading first."""
    is_flush_left: bool
    shifts: list[float]
    """How far right of centre each cell moves, twice over, to bring its point into line."""

    @property
    def width(self) -> float:
        return max(printed_width(c) + abs(s) for c, s in zip(self.cells, self.shifts, strict=True))


def table_html(
    rows: Sequence[Sequence[str]], *, has_footer: bool, width: float, is_our_font: bool
) -> str:
    """`rows` starts with the header. `width` is the room for it, in ems."""
    is_words = all(
        not re.search("[<𝐀-𝜛]", cell) and not NUMBER.fullmatch(cell) for r in rows[1:] for cell in r
    )
    by_column = list(zip(*rows, strict=True))
    # Columns of text agree: if one is too long to centre, none is centred.
    is_flush_left = is_words or any(map(_is_long_text, by_column[1:]))
    columns = [_column(cells, is_flush_left or not i) for i, cells in enumerate(by_column)]
    total = sum(column.width + 2 * _PADDING for column in columns)
    text = "".join(cell for row in rows for cell in row)
    if is_our_font and "<" not in text and glyphs.is_bundled(text) and total * _SIZE <= width:
        return _as_lines(columns, has_footer, total)
    return _as_cells(columns, has_footer, width)


def shrunk(needs: float, width: float, size: float) -> str:
    """A style that sets something smaller, if at `size` it would run off the page."""
    return f' style="font-size:{width / needs:.3f}em"' if needs * size > width else ""


def _is_long_text(cells: Sequence[str]) -> bool:
    body = cells[1:]
    return not any(map(NUMBER.fullmatch, body)) and max(map(printed_width, body)) > _WIDEST_CENTRED


def _column(cells: Sequence[str], is_text_flush_left: bool) -> _Column:
    numbers = [None, *(NUMBER.fullmatch(cell) for cell in cells[1:])]
    reaches = [n and (glyphs.width(n[1]), glyphs.width(n[2] or "")) for n in numbers]
    left, right = (max((r[side] for r in reaches if r), default=0) for side in (0, 1))
    shifts = [(left - r[0]) - (right - r[1]) if r else 0 for r in reaches]
    return _Column(cells, not any(numbers) and is_text_flush_left, shifts)


def _as_lines(columns: Sequence[_Column], has_footer: bool, total: float) -> str:
    """Each row as one line of text, spaced by measure: several times quicker to set than cells."""
    lines = [""] * len(columns[0].cells)
    start = _PADDING
    for column in columns:
        width = column.width
        for row, (cell, shift) in enumerate(zip(column.cells, column.shifts, strict=True)):
            indent = 0 if column.is_flush_left else (width - printed_width(cell) + shift) / 2
            lines[row] += glyphs.gap(start + indent - glyphs.width(unescape(lines[row]))) + cell
        start += width + 2 * _PADDING
    head, *body = lines
    foot = f'<div class="foot">{body.pop()}</div>' if has_footer else ""
    rows = "\n".join(body)
    return (
        f'<div class="grid{" long" * (len(body) > _MOST_KEPT_TOGETHER)}" '
        f'style="width:{total:.2f}em"><div class="head">{head}</div>'
        f"{rows}{foot}</div>"
    )


def _as_cells(columns: Sequence[_Column], has_footer: bool, width: float) -> str:
    rows = [""] * len(columns[0].cells)
    for column in columns:
        for row, (cell, shift) in enumerate(zip(column.cells, column.shifts, strict=True)):
            tag, style = "td" if row else "th", ' class="left"' * column.is_flush_left
            if abs(shift) > 0.01:
                side = "left" if shift > 0 else "right"
                style = f' style="padding-{side}:{_PADDING + abs(shift):.3f}em"'
            rows[row] += f"<{tag}{style}>{cell}</{tag}>"
    head, *body = (f"<tr>{row}</tr>" for row in rows)
    if has_footer:
        body[-1] = body[-1].replace("<tr>", '<tr class="total">')
    words = ([w for c in column.cells for w in re.split(r" (?![^<>]*>)", c)] for column in columns)
    narrowest = sum(2 * _PADDING + max(map(printed_width, column)) for column in words)
    size = shrunk(narrowest * 1.08, width, _SIZE)
    return f"<table{size}><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
