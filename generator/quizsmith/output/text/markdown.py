"""The Markdown that questions are written in: no raw HTML, links or images; tables and maths."""

import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from quizsmith.output.text.literals import dollars, stars_and_blanks

NUMBER = re.compile(r"([−-]?\d+)(\.\d+)?")


@dataclass(frozen=True)
class Grid:
    """A table's cells, each still Markdown. One with no rows is a list of values."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    footer: tuple[str, ...] = ()


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "smartquotes"]).disable(["link", "image", "autolink", "reference"])
    parser.disable(["heading", "lheading", "hr", "code"])
    parser.use(dollarmath_plugin, allow_labels=False)
    parser.inline.ruler.at("math_inline", dollars)
    parser.inline.ruler.before("emphasis", "stars_and_blanks", stars_and_blanks)
    return parser


def blocks(markdown: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(_parser().parse(markdown)).children


def spans(markdown: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(_parser().parseInline(markdown)).children


def formulas(markdown: str) -> list[str]:
    """The LaTeX of each piece of maths."""
    tokens = (t for token in _parser().parse(markdown) for t in token.children or [token])
    return [token.content.strip() for token in tokens if token.type.startswith("math_")]


def grid(table: SyntaxTreeNode) -> Grid:
    rows = [
        tuple(cell.children[0].content for cell in row.children)
        for section in table.children
        for row in section.children
    ]
    return Grid(rows[0], tuple(rows[1:]))
