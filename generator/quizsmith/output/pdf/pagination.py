"""Decides what goes on each page, once for all versions, from how high their questions are."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from quizsmith.output.pdf.pages import USUAL_FONT_SIZE
from quizsmith.record.exam import Pagination

Start = tuple[int, int]
"""A question's place on the paper, and its first block on a page: 0 is the stem, 1 part (a)."""

MINUTES_A_PAGE = 7.5
CONTINUATION = 3.0
"""The height of the line that opens a question's second page."""

_SHARES = (1, 0.85, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0, -0.06)
"""Of the room to work that the questions would like. Below 0, the type gives way a little."""
_SHARE_IF_TOO_LONG = 0.4
_LEAST_STEM_ALONE = 0.35
"""The share of a page that a stem must fill, to stand there without its first part."""
_LEAST_FOR_A_WHOLE_PAGE = 0.3
_MOST_ROOM = 1.3
"""The share beyond which what is spare stays at the foot of the page."""


@dataclass(frozen=True)
class Block:
    """A stem or a part. Sizes are in ems."""

    height: float
    room: float = 0

    def at(self, share: float) -> float:
        return self.height + share * (self.room if share > 0 else self.height)


@dataclass(frozen=True)
class Extent:
    """How much of a page one question takes."""

    position: int
    """In the spec."""
    blocks: tuple[Block, ...]
    is_wide: bool = False
    """It needs its page turned."""


@dataclass(frozen=True)
class Measured:
    """One version, in its own order."""

    heading: float
    questions: tuple[Extent, ...]
    upright: float
    turned: float
    """The heights of the two kinds of page."""

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(question.position for question in self.questions)

    def capacity(self, start: Start | None) -> float:
        is_wide = start is not None and self.questions[start[0]].is_wide
        return self.turned if is_wide else self.upright


def paginate(versions: Iterable[Measured], minutes: float, font_size: float) -> Pagination:
    """As much room to work as the pages for so many minutes allow."""
    by_order: dict[tuple[int, ...], Measured] = {}
    for version in versions:
        by_order[version.order] = _highest(by_order.get(version.order, version), version)
    orders = list(by_order.values())

    def pages(share: float) -> int:
        return max(1 + len(_breaks(order, share)) for order in orders)

    allowed = max(2, math.ceil(minutes / MINUTES_A_PAGE))
    # Large print takes the pages that it needs.
    counts = (n for n in map(pages, _SHARES) if n <= allowed and font_size <= USUAL_FONT_SIZE)
    count = next(counts, None) or pages(_SHARE_IF_TOO_LONG)
    # The back of the last sheet is there to be used.
    most = 2 * math.ceil(max(count, allowed) / 2)
    count = max(count, min(most, pages(1)))
    breaks = spread_over(orders[0], count) if len(orders) == 1 else None
    return Pagination(font_size=font_size, pages=count, breaks=breaks)


def spread_over(version: Measured, pages: int) -> tuple[Start, ...]:
    """Where each page after the first starts, with as much room as so many pages allow."""
    ways = [_breaks(version, share) for share in _SHARES]
    breaks = next((way for way in ways if len(way) < pages), ways[-1])
    # Pages to spare go between questions, the fullest page first.
    while len(breaks) + 1 < pages:
        free = [(i, 0) for i in range(1, len(version.questions)) if (i, 0) not in breaks]
        if not free:
            break
        wider = (tuple(sorted([*breaks, start])) for start in free)
        breaks = max(wider, key=lambda way: sorted(room_scales(version, way)))
    return _evened(version, breaks)


def suits(pagination: Pagination, version: Measured) -> bool:
    """Whether a version with these questions can be laid out that way."""
    breaks = pagination.breaks
    if breaks is None:
        return len(spread_over(version, pagination.pages)) < pagination.pages
    questions = version.questions
    is_shaped = all(i < len(questions) and k < len(questions[i].blocks) for i, k in breaks)
    return is_shaped and min(room_scales(version, breaks)) >= _SHARES[-1]


def room_scales(version: Measured, breaks: Sequence[Start]) -> list[float]:
    """For each page, the share of its room to work that fills it, as `Block.at` takes it."""
    heights, rooms = [version.heading], [0.0]
    for index, question in enumerate(version.questions):
        for place, block in enumerate(question.blocks):
            if (index, place) in breaks:
                heights.append(CONTINUATION * bool(place))
                rooms.append(0)
            heights[-1] += block.height
            rooms[-1] += block.room
    capacities = map(version.capacity, [None, *breaks])
    shares = map(_share, capacities, heights, rooms)
    return [min(_MOST_ROOM, share) for share in shares]


def _share(capacity: float, height: float, room: float) -> float:
    return (capacity - height) / (max(room, 0.1) if height < capacity else height)


def _evened(version: Measured, breaks: Sequence[Start]) -> tuple[Start, ...]:
    """As many breaks, moved to where the pages are least cramped. It splits no more questions."""
    end = (len(version.questions), 0)
    stops = sorted({*breaks, *((index, 0) for index in range(1, end[0])), end})
    # The least strain of the pages before each stop, and their breaks, by how many there are.
    best: dict[Start | None, dict[int, tuple[float, tuple[Start, ...]]]] = {None: {0: (0, ())}}
    for first, start in enumerate([None, *stops[:-1]]):
        for stop, strain in _pages_from(version, start, stops[first:]):
            ways = best.setdefault(stop, {})
            for count, (before, way) in best[start].items():
                if count + 1 not in ways or before + strain < ways[count + 1][0]:
                    ways[count + 1] = (before + strain, (*way, stop))
    found = best[end].get(len(breaks) + 1)
    return found[1][:-1] if found else tuple(breaks)


def _pages_from(
    version: Measured, start: Start | None, stops: Sequence[Start]
) -> Iterator[tuple[Start, float]]:
    """Each place where a page that starts there could stop, and how cramped it would be."""
    capacity, room = version.capacity(start), 0.0
    height = CONTINUATION * bool(start[1]) if start else version.heading
    for (index, place), stop in pairwise([start or (0, 0), *stops]):
        blocks = version.questions[index].blocks[place : stop[1] if stop[0] == index else None]
        if blocks and version.capacity((index, place)) != capacity:
            return
        height += sum(block.height for block in blocks)
        room += sum(block.room for block in blocks)
        share = _share(capacity, height, room + 1)
        if share < _SHARES[-1] and stop != stops[0]:
            return
        # This sum is least when all pages have the same share, and climbs steeply near none.
        yield stop, (room + 1) / (max(share, _SHARES[-1]) + 0.1)


def _breaks(version: Measured, share: float) -> tuple[Start, ...]:
    breaks: list[Start] = []
    left, is_turned = version.upright - version.heading, False
    for index, question in enumerate(version.questions):
        page, blocks = version.capacity((index, 0)), question.blocks
        least = min(share, _LEAST_FOR_A_WHOLE_PAGE)
        is_whole = sum(block.at(least) for block in blocks) <= page
        # If it must be split, its stem at least shares a page with its first part.
        together = blocks if is_whole else blocks[:2]
        needs = sum(block.at(share) for block in together)
        # The first question makes do with less, rather than leave the heading alone on a page.
        to_stay = sum(block.at(least) for block in together) if index == 0 else needs
        if to_stay > left or question.is_wide != is_turned:
            breaks.append((index, 0))
            left, is_turned = page, question.is_wide
        if is_whole:
            left -= needs
            continue
        for place, block in enumerate(blocks):
            may_break = place > 1 or (place and blocks[0].height > _LEAST_STEM_ALONE * page)
            if may_break and block.at(share if place > 1 else 0) > left:
                breaks.append((index, place))
                left = page - CONTINUATION
            left -= block.at(share)
    return tuple(breaks)


def _highest(first: Measured, second: Measured) -> Measured:
    def higher(one: Extent, other: Extent) -> Extent:
        pairs = zip(one.blocks, other.blocks, strict=False)
        blocks = (Block(max(a.height, b.height), max(a.room, b.room)) for a, b in pairs)
        return Extent(one.position, tuple(blocks), one.is_wide or other.is_wide)

    questions = tuple(map(higher, first.questions, second.questions))
    return replace(first, heading=max(first.heading, second.heading), questions=questions)
