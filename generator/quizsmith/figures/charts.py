"""Box plots and bar plots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from quizsmith.figures import glyphs
from quizsmith.figures.axes import gridded_axis, named_axis
from quizsmith.figures.plot import Plot
from quizsmith.record.figure import TEXT_SIZE, Scale
from quizsmith.working.numbers import Number

_HALF_BOX, _HALF_CAP, _HALF_BAR = 0.27, 0.14, 0.33
_WIDEST = 30


@dataclass(frozen=True)
class Box:
    """What one box shows. `low` and `high` are the ends of the whiskers."""

    low: Number
    q1: Number
    median: Number
    q3: Number
    high: Number
    outliers: Sequence[Number] = ()
    name: str = ""


def box_plot(
    description: str, boxes: Sequence[Box], x: Scale | str, *, width: float = 28, title: str = ""
) -> Plot:
    """Boxes on their sides, the first at the top. If `x` is only a label, the axis is chosen."""
    if isinstance(x, str):
        x = gridded_axis(x, [v for box in boxes for v in (box.low, box.high, *box.outliers)])
    y = named_axis("", [box.name for box in reversed(boxes)])
    y = replace(y, ticks=tuple(tick for tick in y.ticks if tick[1]))
    plot = Plot(description, x, y, width=width, height=1 + 2.6 * len(boxes), title=title)
    for level, box in enumerate(reversed(boxes), start=1):
        if not box.low <= box.q1 <= box.median <= box.q3 <= box.high:
            raise ValueError("the five numbers of a box must be in order")
        if box.low < x.low or box.high > x.high:
            raise ValueError("a whisker runs outside the axis")
        _block(plot, box.q1, box.q3, level - _HALF_BOX, level + _HALF_BOX)
        plot.line([(box.median, level - _HALF_BOX), (box.median, level + _HALF_BOX)], "thick")
        for edge, end in ((box.q1, box.low), (box.q3, box.high)):
            plot.line([(edge, level), (end, level)])
            plot.line([(end, level - _HALF_CAP), (end, level + _HALF_CAP)])
        if box.outliers:
            plot.points([(value, level) for value in box.outliers], "circle")
    return plot


def bar_plot(
    description: str,
    heights: Mapping[str, Number],
    y: Scale | str,
    *,
    label: str = "",
    title: str = "",
) -> Plot:
    """A bar for each name, rising from 0. If `y` is only a label, the axis is chosen.

    `label` says what the names are.
    """
    if isinstance(y, str):
        y = gridded_axis(y, [0, *heights.values()], most_lines=20)
    room = max(map(glyphs.width, heights)) * TEXT_SIZE + 0.5
    width = max(14, max(room, min(3, _WIDEST / len(heights))) * (len(heights) + 0.2))
    plot = Plot(description, named_axis(label, list(heights)), y, width=width, title=title)
    for place, height in enumerate(heights.values(), start=1):
        if not y.low <= height <= y.high:
            raise ValueError("a bar runs outside the axis")
        _block(plot, place - _HALF_BAR, place + _HALF_BAR, max(0, y.low), height)
    return plot


def _block(plot: Plot, left: Number, right: Number, bottom: Number, top: Number) -> None:
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    plot.shade(corners).line([*corners, corners[0]])
