"""Markdown as HTML. A subclass says how its medium sets maths, tables and code."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from quizsmith.figures.glyphs import gap
from quizsmith.output.text.markdown import NUMBER, Grid, blocks, grid, spans
from quizsmith.output.text.maths import with_percents
from quizsmith.record.question import TableStep

_POINT = re.compile(r"\(−?[\d.]+(, −?[\d.]+){1,3}\)")
"""Such as (6, 4), which must not break across lines."""
_TAGS = {
    "strong": "b",
    "em": "i",
    "paragraph": "p",
    "bullet_list": "ul",
    "ordered_list": "ol",
    "list_item": "li",
    "blockquote": "blockquote",
}


class Writer(ABC):
    def __init__(self) -> None:
        # Versions repeat most of their text.
        self.inline = lru_cache(maxsize=8192)(self._inline)
        self.lead_and_rest = lru_cache(maxsize=2048)(self._lead_and_rest)

    @abstractmethod
    def maths(self, latex: str) -> Markup: ...

    @abstractmethod
    def ruled(self, rows: Sequence[Sequence[str]], *, has_footer: bool) -> str:
        """A table, from cells of HTML. The header comes first."""

    @abstractmethod
    def code(self, source: str) -> str: ...

    def block(self, markdown: str) -> Markup:
        lead, rest = self.lead_and_rest(markdown)
        return Markup("<p>{}</p>{}").format(lead, rest) if lead else rest

    def table(self, cells: Grid | TableStep) -> Markup:
        if not cells.rows:
            values = f"{gap(1.55)} ".join(map(self.inline, cells.header))
            return Markup(f'<p class="display">{values}</p>')
        rows = [cells.header, *cells.rows, *([cells.footer] if cells.footer else [])]
        texts = [[str(self.inline(cell)) for cell in row] for row in rows]
        return Markup(self.ruled(texts, has_footer=bool(cells.footer)))

    def _inline(self, markdown: str) -> Markup:
        return Markup(markdown if NUMBER.fullmatch(markdown) else self._nodes(spans(markdown)))

    def _lead_and_rest(self, markdown: str) -> tuple[Markup, Markup]:
        """The text of an opening paragraph, to run on from a label; and the blocks after it."""
        nodes = blocks(markdown)
        lead = nodes.pop(0).children if nodes and nodes[0].type == "paragraph" else []
        return Markup(self._nodes(lead)), Markup(self._nodes(nodes))

    def _nodes(self, nodes: Iterable[SyntaxTreeNode]) -> str:
        return "".join(map(self._node, nodes))

    def _node(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return _POINT.sub(
                    lambda p: p[0].replace(" ", "\xa0"), escape(node.content, quote=False)
                )
            case "softbreak":
                return " "
            case "hardbreak":
                return "<br>"
            case "code_inline":
                return f"<code>{escape(node.content)}</code>"
            case "math_inline":
                return str(self.maths(with_percents(node.content)))
            case "math_block":
                return f'<p class="display">{self.maths(with_percents(node.content.strip()))}</p>'
            case "fence":
                return self.code(node.content.rstrip())
            case "table":
                return str(self.table(grid(node)))
        inner = self._nodes(node.children)
        tag = None if node.hidden else _TAGS.get(node.type)
        return f"<{tag}>{inner}</{tag}>" if tag else inner
