"""Fits a crib sheet to its pages: as many examples as it can, then the largest type."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from quizsmith.output.pdf.crib import CribLayout, crib_layout, crib_pdf
from quizsmith.output.pdf.engine import Pdf
from quizsmith.record.crib import CribEntry
from quizsmith.record.exam import Paper
from quizsmith.runtime.errors import InputError, setting

FONT_SIZES = (7, 7.5, 8, 8.5, 9, 10, 11, 12, 14, 16)
_MISTAKES_LISTED = 8
NOTES_SHARE = 0.25
"""Of the sheet, which `space` keeps for handwriting."""


@dataclass(frozen=True)
class Fitted:
    pdf: Pdf
    font_size: float
    examples: int
    left_out: list[str]
    """The entries that lost their examples."""


def own_mistakes(made: Sequence[tuple[str, str]]) -> list[CribEntry]:
    """An entry for the student's commonest mistakes, given by question title and name."""
    facts = "\n".join(f"- {title}: {name}." for title, name in made[:_MISTAKES_LISTED])
    return [CribEntry(topic="Watch out", title="Mistakes that I made", facts=facts)] if made else []


def by_need(entries: Sequence[CribEntry], weakness: Mapping[str, float]) -> list[int]:
    """The entries that have examples, the most needed first, and each topic's first early."""
    ranked = []
    turns: dict[tuple[str, int], int] = {}
    for index, entry in enumerate(entries):
        if entry.steps:
            turn = turns[entry.topic, entry.priority] = (
                turns.get((entry.topic, entry.priority), 0) + 1
            )
            need = max((weakness.get(id, 0) for id in entry.questions), default=0)
            ranked.append((-need, entry.priority, turn, index))
    return [index for *_, index in sorted(ranked)]


def fit(
    title: str,
    entries: Sequence[CribEntry],
    *,
    pages: int,
    paper: Paper,
    space: bool,
    weakness: Mapping[str, float],
) -> Fitted:
    ranked = by_need(entries, weakness)
    allowed = pages * (1 - NOTES_SHARE * space)

    @cache
    def laid_out(examples: int, font_size: float) -> CribLayout:
        shed = set(ranked[examples:])
        kept = [replace(e, given="", steps=()) if i in shed else e for i, e in enumerate(entries)]
        return crib_layout(title, kept, paper, font_size)

    def fits(examples: int, font_size: float) -> bool:
        return laid_out(examples, font_size).pages <= allowed

    smallest, examples = FONT_SIZES[0], len(ranked)
    if fits(examples, smallest):
        size = FONT_SIZES[_last(len(FONT_SIZES), lambda n: fits(examples, FONT_SIZES[n]))]
    elif fits(0, smallest):
        size, examples = smallest, _last(examples, lambda n: fits(n, smallest))
    else:
        needed = int(laid_out(0, smallest).pages / (1 - NOTES_SHARE * space)) + 1
        raise InputError(
            f"even at {smallest} pt and with no examples, this needs {needed} pages.",
            f"Use {setting('pages', needed)}, or fewer topics.",
        )
    left_out = [entries[index].title for index in sorted(ranked[examples:])]
    return Fitted(crib_pdf(laid_out(examples, size), pages), size, examples, left_out)


def _last(count: int, holds: Callable[[int], bool]) -> int:
    """The last n below `count` for which it holds, given that it does for 0."""
    return bisect_left(range(count), True, lo=1, key=lambda n: not holds(n)) - 1
