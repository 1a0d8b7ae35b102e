"""Tables for a terminal, with their decimal points in line."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from quizsmith.output.text.markdown import NUMBER, Grid


class RuledTable:
    """A table too wide for the screen is cut into several, since a folded number misleads."""

    def __init__(self, cells: Grid, inline: Callable[[str], Text]) -> None:
        self._has_footer = bool(cells.footer)
        body = [*cells.rows, cells.footer] if cells.footer else cells.rows
        self._columns = [
            _column(inline(head), column, inline)
            for head, *column in zip(cells.header, *body, strict=True)
        ]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        labels, *others = self._columns
        shown = [labels]
        for column in others:
            if len(shown) > 1 and sum(c.width + 3 for c in [*shown, column]) > options.max_width:
                yield self._table(shown)
                shown = [labels]
            shown.append(column)
        yield self._table(shown)

    def _table(self, columns: list["_Column"]) -> Table:
        table = Table(box=box.SIMPLE, show_edge=False, show_footer=self._has_footer)
        for column in columns:
            table.add_column(
                column.head,
                column.cells[-1],
                min_width=column.width,
                overflow="fold",
            )
        rows = list(zip(*(column.cells for column in columns), strict=True))
        for row in rows[: len(rows) - self._has_footer]:
            table.add_row(*row)
        return table


class _Column(NamedTuple):
    head: Text
    cells: list[Text]
    width: int
    """Of its longest word."""


def _column(head: Text, cells: Sequence[str], inline: Callable[[str], Text]) -> _Column:
    tails = [len(found[2] or "") if (found := NUMBER.fullmatch(cell)) else None for cell in cells]
    longest = max((tail for tail in tails if tail is not None), default=None)
    widest = max(
        len(c) + (longest or 0) - t if t is not None else 0
        for c, t in zip(cells, tails, strict=True)
    )
    texts = [
        inline(cell) if tail is None else Text((cell + " " * ((longest or 0) - tail)).rjust(widest))
        for cell, tail in zip(cells, tails, strict=True)
    ]
    words = (word for text in [head, *texts] for word in text.plain.split())
    return _Column(head, texts, max(widest, *map(len, words), 0))
