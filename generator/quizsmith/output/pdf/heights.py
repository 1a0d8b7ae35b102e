"""Reckons how high a paper's questions will print, without setting them.

The sizes are those of base.css and paper.css, in ems. A page that still overflows is set again.
"""

import math
import re
from collections.abc import Sequence

from quizsmith.figures import glyphs
from quizsmith.output.figures.svg import svg_size
from quizsmith.output.pdf import bubbles
from quizsmith.output.pdf.for_print import ForPrint, code_width
from quizsmith.output.pdf.maths_html import printed_width
from quizsmith.output.pdf.pages import INDENTS, USUAL_FONT_SIZE, paper_writer, text_area
from quizsmith.output.pdf.pagination import Block, Extent, Measured
from quizsmith.output.pdf.room import lines_to_write_on, room
from quizsmith.record.exam import ExamQuestion, Heading, Version
from quizsmith.record.figure import Figure
from quizsmith.record.question import Part

ONE_SHEET_MINUTES = 10
COLUMN_OF_MARKS = 2.15

_LINE = 1.22
_GAP = 0.45
_SPARE = 0.4
"""Kept free on each page, for what the reckoning misses."""
_BLOCKS = re.compile(r"<(p|table|pre|li)\b([^>]*)>(.*?)</\1>", re.DOTALL)
_STACKED = re.compile(r'class="(?:spaced )?(?:frac|root|fence)')
_SMALLEST_SHARE = 0.9
"""In large print, a page is turned rather than set a table or figure smaller than this."""


def measured(heading: Heading, version: Version, font_size: float) -> Measured:
    width, upright = (side / font_size for side in text_area(heading.paper))
    turned = text_area(heading.paper, is_turned=True)[1] / font_size
    questions, section = [], ""
    for question in version.questions:
        is_wide = (
            font_size > USUAL_FONT_SIZE and _widest(question) * _SMALLEST_SHARE > width - INDENTS
        )
        writer = paper_writer(heading, font_size, is_turned=is_wide)
        is_new, section = question.slot.section != section, question.slot.section
        stem = _stem(question, writer) + 2.4 * bool(is_new and section)
        blocks = [Block(stem), *(_part(question, part, writer) for part in question.parts)]
        if question is version.questions[-1]:
            ending = 2.4 + _formula_sheet(heading, width)
            blocks[-1] = Block(blocks[-1].height + ending, blocks[-1].room)
        questions.append(Extent(question.slot.position, tuple(blocks), is_wide))
    top = _heading(heading, len(questions), width)
    return Measured(top, tuple(questions), upright - _SPARE, turned - _SPARE)


def marks_across(width: float) -> int:
    """How many questions a row of the grid of marks holds."""
    return max(2, int((width / 0.85 - 7.5) / COLUMN_OF_MARKS))


def _heading(heading: Heading, questions: int, width: float) -> float:
    title = _lines(glyphs.width(heading.title) * 1.8, width - 8 - 6 * bool(heading.look.logo))
    facts = _lines(glyphs.width(heading.course + heading.date) + 12, width - 8)
    typed = sum(_lines(glyphs.width(line), width) for line in heading.instructions.splitlines())
    grid = 4.5 * math.ceil(questions / marks_across(width))
    return 1.9 * title + _LINE * (facts + typed + _lines(73, width)) + grid + 6.2


def _formula_sheet(heading: Heading, width: float) -> float:
    """Only a short quiz has it on its last page."""
    if not heading.formula_sheet or heading.minutes > ONE_SHEET_MINUTES:
        return 0
    return 4 + 4.2 * len(heading.formula_sheet) / (1 + (width > 40))


def _stem(question: ExamQuestion, writer: ForPrint) -> float:
    is_lettered = len(question.parts) > 1
    if not (question.prompt or question.figures or is_lettered):
        return 1
    text = _text(question.prompt, writer, writer.width + 2.3, 4.6 * is_lettered)
    return 0.95 + text + _figures(question.figures, writer.width)


def _part(question: ExamQuestion, part: Part, writer: ForPrint) -> Block:
    width = writer.width + 0.5
    height = _text(part.prompt, writer, width, 4.6 + glyphs.width(bubbles.how_to_mark(part)))
    if part.kind == "number":
        height += 2.6 + _GAP
    elif part.kind == "text":
        height += 0.8 + 2 * lines_to_write_on(part)
    elif part.kind in ("choice", "multi"):
        height += _choices(part.choices, writer, width)
    else:
        rows, count = (part.items, len(part.choices)) if part.items else (part.choices,) * 2
        beside = bubbles.GRID_COLUMN * (count if isinstance(count, int) else len(count)) + 2.2
        height += 2.3 + sum(_text(row, writer, width - beside) - 0.1 for row in rows)
        height += _choices(part.choices, writer, width) if part.items else 0
    return Block(height, room(question, part))


def _choices(texts: Sequence[str], writer: ForPrint, width: float) -> float:
    if columns := bubbles.columns_for(texts, writer):
        is_stacked = any(_STACKED.search(writer.inline(text)) for text in texts)
        return (1.6 + is_stacked) * math.ceil(len(texts) / columns[0]) + _GAP
    return sum(_text(text, writer, width - bubbles.INDENT) - 0.17 for text in texts) + 0.2


def _text(markdown: str, writer: ForPrint, width: float, added: float = 0) -> float:
    """`added` is the width of what the template puts on its first paragraph."""
    lead, rest = writer.lead_and_rest(markdown)
    height = _paragraph(lead, width, added)
    for tag, attributes, inner in _BLOCKS.findall(rest):
        size = re.search(r"font-size:([\d.]+)em", attributes)
        if tag == "pre":
            height += (float(size[1]) if size else 0.82) * (1.3 * (inner.count("\n") + 1) + 1.5)
        elif tag == "table":
            height += (float(size[1]) if size else 0.95) * _table(inner, width)
        else:
            height += _paragraph(inner, width) + (0.3 + 0.7 * bool(_STACKED.search(inner))) * (
                "display" in attributes
            )
    return height


def _paragraph(html: str, width: float, added: float = 0) -> float:
    lines = _lines(printed_width(html) + added, width) + html.count("<br>")
    return _LINE * lines + _GAP + 0.9 * min(lines, len(_STACKED.findall(html)))


def _table(html: str, width: float) -> float:
    rows = [list(map(printed_width, row.split("</t")[:-1])) for row in _cells(html)]
    needs = sum(max(column) + 1.3 for column in zip(*rows, strict=False))
    squeeze = min(1, width / 0.95 / needs)
    widest = max(map(max, rows)) * squeeze
    lines = sum(_lines(max(row), widest) if squeeze < 1 else 1 for row in rows)
    return _LINE * (lines + (squeeze < 1)) + 0.12 * len(rows) + 1.0


def _cells(table: str) -> list[str]:
    rows = re.findall(r"<tr[^>]*>(.*?)</tr>", table, re.DOTALL)
    return [re.sub(r"</t[dh]>", "</t", row) for row in rows]


def _figures(figures: Sequence[Figure], width: float) -> float:
    rows: list[float] = []
    left = 0.0
    for across, up in (svg_size(figure, width) for figure in figures):
        if across > left:
            rows.append(0)
            left = width + 2.3
        rows[-1], left = max(rows[-1], up + 0.4), left - across - 0.3
    return sum(rows) + 0.5 * bool(rows)


def _widest(question: ExamQuestion) -> float:
    """Of its code and figures, which cannot wrap."""
    fences = re.findall(r"```\w*\n(.*?)```", "\n".join(question.wording), re.DOTALL)
    widths = [0.82 * code_width(code) for code in fences]
    return max([0, *widths, *(svg_size(figure)[0] for figure in question.figures)])


def _lines(length: float, width: float) -> int:
    """A line ends short by half a word or so."""
    return 1 if length <= width else math.ceil(length / max(1, width - 1.3))
