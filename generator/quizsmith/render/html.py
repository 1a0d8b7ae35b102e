"""Markdown as HTML for print. `width` is the room across the page, in ems."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape, unescape

from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from quizsmith.render.markdown import Grid, blocks, grid, spans
from quizsmith.render.maths_html import maths_html

NUMBER = re.compile(r"([−-]?\d+)(\.\d+)?")

# Advance widths in the bundled fonts, in ems.
_DIGIT, _POINT, _MINUS, _MONO = 0.495, 0.245, 0.72, 0.6
_CELL_PADDING = 1.3
_TAGS = {
    "strong": "b",
    "em": "i",
    "paragraph": "p",
    "bullet_list": "ul",
    "ordered_list": "ol",
    "list_item": "li",
    "blockquote": "blockquote",
}


@lru_cache(maxsize=8192)
def inline(markdown: str) -> Markup:
    return Markup(markdown if NUMBER.fullmatch(markdown) else _nodes(spans(markdown), 0))


@lru_cache(maxsize=1024)
def block(markdown: str, width: float) -> Markup:
    return Markup(_nodes(blocks(markdown), width))


@lru_cache(maxsize=1024)
def lead_and_rest(markdown: str, width: float) -> tuple[Markup, Markup]:
    """The text of an opening paragraph, to run on from a label; and the blocks after it."""
    nodes = blocks(markdown)
    lead = nodes.pop(0).children if nodes and nodes[0].type == "paragraph" else []
    return Markup(_nodes(lead, width)), Markup(_nodes(nodes, width))


def length(html: str) -> int:
    """About how many characters wide it prints."""
    return len(unescape(re.sub("<[^>]*>", "", html)))


def table(cells: Grid, width: float) -> Markup:
    """Ruled as in a book. Numbers are centred as a block, with their decimal points in line."""
    if not cells.rows:
        values = "".join(f"<span>{inline(value)}</span> " for value in cells.header)
        return Markup(f'<p class="values">{values}</p>')
    body = [*cells.rows, cells.footer] if cells.footer else cells.rows
    is_words = not any(NUMBER.fullmatch(cell) or "$" in cell for row in body for cell in row)
    columns = [_column(c, is_words or not i) for i, c in enumerate(zip(*body, strict=True))]
    heads = [inline(head) for head in cells.header]
    sides = [' class="left"' if 'class="left"' in column[0] else "" for column in columns]
    head = "".join(f"<th{side}>{text}</th>" for side, text in zip(sides, heads, strict=True))
    rows = [f"<tr>{''.join(row)}</tr>" for row in zip(*columns, strict=True)]
    if cells.footer:
        rows[-1] = rows[-1].replace("<tr>", '<tr class="total">')
    narrowest = sum(
        _CELL_PADDING + _DIGIT * max(map(_longest_word, (text, *column)))
        for text, column in zip(heads, columns, strict=True)
    )
    return Markup(
        f"<table{_shrunk(narrowest * 1.05, width)}><thead><tr>{head}</tr></thead>"
        f"<tbody>{''.join(rows)}</tbody></table>"
    )


def _column(cells: Sequence[str], is_labels: bool) -> list[str]:
    numbers = [NUMBER.fullmatch(cell) for cell in cells]
    reaches = [number and _reach(number) for number in numbers]
    left, right = (max((r[side] for r in reaches if r), default=0) for side in (0, 1))
    is_prose = not any(numbers) and (is_labels or max(length(inline(c)) for c in cells) > 16)
    written = []
    for cell, reach in zip(cells, reaches, strict=True):
        style = ' class="left"' if is_prose else ""
        if reach and abs(shift := (left - reach[0]) - (right - reach[1])) > 0.01:
            side = "left" if shift > 0 else "right"
            style = f' style="padding-{side}:{_CELL_PADDING / 2 + abs(shift):.3f}em"'
        written.append(f"<td{style}>{inline(cell)}</td>")
    return written


def _reach(number: re.Match[str]) -> tuple[float, float]:
    """How far a number runs to each side of its decimal point."""
    whole, decimals = number[1], number[2] or ""
    sign = 0 if whole.isdigit() else _MINUS - _DIGIT
    return sign + _DIGIT * len(whole), _POINT + _DIGIT * (len(decimals) - 1) if decimals else 0


def _longest_word(html: str) -> int:
    if 'class="maths"' in html:
        return length(html)
    return max(map(len, re.sub("<[^>]*>", "", html).split()), default=0)


def _shrunk(needs: float, width: float, size: float = 0.95) -> str:
    return f' style="font-size:{width / needs:.3f}em"' if needs * size > width else ""


def _nodes(nodes: Iterable[SyntaxTreeNode], width: float) -> str:
    return "".join(_node(node, width) for node in nodes)


def _node(node: SyntaxTreeNode, width: float) -> str:
    match node.type:
        case "text":
            return escape(node.content, quote=False)
        case "softbreak":
            return " "
        case "hardbreak":
            return "<br>"
        case "code_inline":
            return f"<code>{escape(node.content)}</code>"
        case "math_inline":
            return maths_html(node.content)
        case "math_block":
            return f'<p class="display">{maths_html(node.content.strip())}</p>'
        case "fence":
            needs = _MONO * max(map(len, node.content.split("\n"))) + 2
            return f"<pre{_shrunk(needs, width, 0.82)}>{escape(node.content.rstrip())}</pre>"
        case "table":
            return table(grid(node), width)
    inner = _nodes(node.children, width)
    tag = None if node.hidden else _TAGS.get(node.type)
    return f"<{tag}>{inner}</{tag}>" if tag else inner
