"""Finds each label a place that is clear of markers, lines and other labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from quizsmith.figures import glyphs
from quizsmith.record.figure import TEXT_SIZE, Figure, Label, Marker, Stroke
from quizsmith.working.numbers import Degenerate

Point = tuple[float, float]
Side = Literal["auto", "centre", "above", "below", "left", "right"]

_SIDES = {"centre": (0, 0), "above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
_TRIED = ((1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1))
_MARKER_REACH = {"ring": 0.6, "star": 0.5, "speck": 0.15}
_USUAL_REACH = 0.34


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, centre: Point, across: float, up: float) -> "Box":
        return cls(centre[0] - across, centre[1] - up, centre[0] + across, centre[1] + up)

    def meets(self, other: "Box") -> bool:
        is_level = self.bottom < other.top and other.bottom < self.top
        return is_level and self.left < other.right and other.left < self.right


@dataclass(frozen=True)
class Wanted:
    label: Label
    side: Side


def half_size(label: Label) -> Point:
    lines = label.text.split("\n")
    padding = 0.3 * label.boxed
    width = max(map(glyphs.width, lines)) * TEXT_SIZE
    return width / 2 + padding + 0.04, (len(lines) * 1.15 - 0.25) * TEXT_SIZE / 2 + padding


def label_box(figure: Figure, label: Label) -> Box:
    x, y = figure.place(label.at)
    return Box.around((x + label.offset[0], y + label.offset[1]), *half_size(label))


def clipped(start: Point, end: Point, box: Box) -> tuple[Point, Point] | None:
    """The part of a segment that lies in `box`, by Liang and Barsky's method."""
    run, rise = end[0] - start[0], end[1] - start[1]
    first, last = 0.0, 1.0
    for speed, room in (
        (-run, start[0] - box.left),
        (run, box.right - start[0]),
        (-rise, start[1] - box.bottom),
        (rise, box.top - start[1]),
    ):
        if speed < 0:
            first = max(first, room / speed)
        elif speed > 0:
            last = min(last, room / speed)
        elif room < 0:
            return None
    if first > last:
        return None
    entry = (start[0] + first * run, start[1] + first * rise) if first else start
    return entry, (start[0] + last * run, start[1] + last * rise) if last < 1 else end


def place_labels(figure: Figure, wanted: Sequence[Wanted]) -> tuple[Label, ...]:
    """Raises `Degenerate` if one has no room, so that the question is drawn again."""
    _require_room_for_ticks(figure)
    if not wanted:
        return ()
    markers = [
        (point, _MARKER_REACH.get(mark.style, _USUAL_REACH))
        for mark in figure.marks
        if mark.style in get_args(Marker)
        for point in mark.points
    ]
    taken = [Box.around(figure.place(point), reach, reach) for point, reach in markers]
    lines = [
        segment
        for mark in figure.marks
        if mark.style in get_args(Stroke) and mark.style != "faint"
        for segment in pairwise(map(figure.place, mark.points))
    ]
    placed: list[Label] = []
    for item in sorted(wanted, key=lambda item: item.side == "auto"):
        reach = max((r for point, r in markers if point == item.label.at), default=0.15)
        for label in _candidates(item, reach):
            box = label_box(figure, label)
            is_on_ticks = (figure.y.ticks and box.left < 0) or (figure.x.ticks and box.bottom < 0)
            is_crossed = not label.boxed and any(clipped(*line, box) for line in lines)
            if not (is_on_ticks or is_crossed or any(map(box.meets, taken))):
                placed.append(label)
                taken.append(box)
                break
        else:
            raise Degenerate("every label of the figure has room")
    return tuple(placed)


def _candidates(item: Wanted, reach: float) -> Iterator[Label]:
    across, up = half_size(item.label)
    for right, above in _TRIED if item.side == "auto" else [_SIDES[item.side]]:
        clear = reach + 0.08
        # At a corner, clearing the marker one way is enough.
        lift = clear * (0.4 if right else 1)
        offset = (round(right * (across + clear), 3), round(above * (up + lift), 3))
        yield replace(item.label, offset=offset)


def _require_room_for_ticks(figure: Figure) -> None:
    for (first, before), (second, after) in pairwise(figure.x.ticks):
        apart = figure.place((second, 0))[0] - figure.place((first, 0))[0]
        if apart < (glyphs.width(before) + glyphs.width(after)) * TEXT_SIZE / 2 + 0.2:
            raise Degenerate("the ticks of the x axis have room")
    for (first, _), (second, _) in pairwise(figure.y.ticks):
        if figure.place((0, second))[1] - figure.place((0, first))[1] < TEXT_SIZE:
            raise Degenerate("the ticks of the y axis have room")
