"""Fits a crib sheet to its pages: readable type, then as many examples as it can."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, inf

from quizsmith.output.pdf.crib import CribLayout, Whole, crib_layout, crib_pdf
from quizsmith.output.pdf.engine import Pdf
from quizsmith.record.crib import CribEntry
from quizsmith.record.exam import Paper
from quizsmith.runtime.errors import InputError, setting

FONT_SIZES = (8, 8.5, 9, 9.5, 10, 11, 12, 14, 16)
SMALL_PRINT = (7.5, 7)
"""Only for a sheet that would otherwise lose entries, or most of its examples."""
_FEWEST_EXAMPLES = 1 / 3
_CLEANEST_FIRST: tuple[Whole, ...] = ("entries", "paragraphs")
_MISTAKES_LISTED = 8
NOTES_SHARE = 0.25
"""Of the sheet, which `space` keeps for handwriting."""


@dataclass(frozen=True)
class Fitted:
    pdf: Pdf
    font_size: float
    examples: int
    bare: list[str]
    """The entries that lost their examples."""
    dropped: list[str]
    """Those that are left out whole."""
    pages_for_all: int


def own_mistakes(made: Sequence[tuple[str, str]]) -> list[CribEntry]:
    """An entry for the student's commonest mistakes, given by question title and name."""
    facts = "\n".join(f"- {title}: {name}." for title, name in made[:_MISTAKES_LISTED])
    return [CribEntry(topic="Watch out", title="Mistakes that I made", facts=facts)] if made else []


def by_need(entries: Sequence[CribEntry], weakness: Mapping[str, float]) -> list[int]:
    """The entries' places, the most needed first, and each topic's first early."""
    ranked = []
    turns: Counter[tuple[str, int, bool]] = Counter()
    for index, entry in enumerate(entries):
        turns[kind := (entry.topic, entry.priority, bool(entry.steps))] += 1
        need = max((weakness.get(id, 0) for id in entry.questions), default=inf)
        ranked.append((-need, entry.priority, turns[kind], index))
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
    worked = [index for index in ranked if entries[index].steps]
    share, everything = 1 - NOTES_SHARE * space, len(ranked) + len(worked)

    def cut(pieces: int) -> tuple[list[int], list[int]]:
        """What is dropped and what is left bare, when room goes to entries and then examples."""
        return ranked[pieces:], worked[max(0, pieces - len(ranked)) :]

    @cache
    def laid_out(pieces: int, font_size: float, whole: Whole = "lines") -> CribLayout:
        dropped, bare = cut(pieces)
        kept = [
            replace(entry, given="", steps=()) if index in bare else entry
            for index, entry in enumerate(entries)
            if index not in dropped
        ]
        return crib_layout(title, kept, paper, font_size, whole)

    def fits(pieces: int, font_size: float) -> bool:
        return laid_out(pieces, font_size).pages <= pages * share

    def most(least: int, font_size: float) -> int:
        return least + _last(everything - least + 1, lambda n: fits(least + n, font_size))

    usual, smallest = FONT_SIZES[0], SMALL_PRINT[-1]
    enough, half = len(ranked) + ceil(_FEWEST_EXAMPLES * len(worked)), ceil(len(ranked) / 2)
    if fits(everything, usual):
        pieces = everything
        size = FONT_SIZES[_last(len(FONT_SIZES), lambda n: fits(everything, FONT_SIZES[n]))]
    elif size := next((size for size in (usual, *SMALL_PRINT) if fits(enough, size)), 0):
        pieces = most(enough, size)
    elif fits(half, smallest):
        size, pieces = smallest, most(half, smallest)
    else:
        needed = ceil(laid_out(len(ranked), smallest).pages / share)
        raise InputError(
            f"even at {smallest} pt and with no examples, this needs {needed} pages.",
            f"Use {setting('pages', needed)}, or fewer topics.",
        )
    dropped, bare = cut(pieces)
    # Spare room buys cleaner breaks between columns.
    cleaner = (laid_out(pieces, size, whole) for whole in _CLEANEST_FIRST)
    layout = next((each for each in cleaner if each.pages <= pages * share), laid_out(pieces, size))
    return Fitted(
        crib_pdf(layout, pages),
        size,
        len(worked) - len(bare),
        [entries[index].title for index in sorted(bare) if index not in dropped],
        [entries[index].title for index in sorted(dropped)],
        ceil(laid_out(everything, usual).pages / share),
    )


def _last(count: int, holds: Callable[[int], bool]) -> int:
    """The last n below `count` for which it holds, given that it does for 0."""
    return bisect_left(range(count), True, lo=1, key=lambda n: not holds(n)) - 1
