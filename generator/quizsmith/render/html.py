"""Markdown as HTML for print. `width` is the room across the page, in ems."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from quizsmith.glyphs import gap
from quizsmith.render.markdown import Grid, blocks, grid, spans
from quizsmith.render.maths_html import maths_html
from quizsmith.render.tables import NUMBER, shrunk, table_html

_MONOSPACE = 0.6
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


def table(cells: Grid, width: float) -> Markup:
    if not cells.rows:
        return Markup(f'<p class="display">{gap(1.8).join(map(inline, cells.header))}</p>')
    rows = [cells.header, *cells.rows, *([cells.footer] if cells.footer else [])]
    texts = [[str(inline(cell)) for cell in row] for row in rows]
    return Markup(table_html(texts, has_footer=bool(cells.footer), width=width))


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
            needs = _MONOSPACE * max(map(len, node.content.split("\n"))) + 2
            return f"<pre{shrunk(needs, width, 0.82)}>{escape(node.content.rstrip())}</pre>"
        case "table":
            return table(grid(node), width)
    inner = _nodes(node.children, width)
    tag = None if node.hidden else _TAGS.get(node.type)
    return f"<{tag}>{inner}</{tag}>" if tag else inner
