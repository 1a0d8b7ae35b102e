"""The Markdown that questions are written in: no raw HTML, links or images; tables and maths."""

from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin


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
    # So that "$5 or $6" is money.
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False)


def blocks(markdown: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(_parser().parse(markdown)).children


def spans(markdown: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(_parser().parseInline(markdown)).children


def grid(table: SyntaxTreeNode) -> Grid:
    rows = [
        tuple(cell.children[0].content for cell in row.children)
        for section in table.children
        for row in section.children
    ]
    return Grid(rows[0], tuple(rows[1:]))
