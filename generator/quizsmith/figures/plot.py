"""A figure under construction. All its text is plain Unicode, and it needs no colour."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Self

from quizsmith.figures.placing import Box, Point, Side, Wanted, clipped, place_labels
from quizsmith.record.figure import Figure, Label, Mark, Marker, Scale, Stroke
from quizsmith.working.numbers import Number

Pair = Sequence[Number]


class Plot:
    """`description` is for those who cannot see it; on a paper it must not give the answer away.

    `width` and `height` are in ems. Without a `height`, both axes have the same scale.
    """

    def __init__(
        self,
        description: str,
        x: Scale,
        y: Scale,
        *,
        width: float = 18,
        height: float | None = 11,
        title: str = "",
    ) -> None:
        height = height or width * (y.high - y.low) / (x.high - x.low)
        self._frame = Figure(
            description=description, title=title, width=width, height=height, x=x, y=y
        )
        self._window = Box(x.low, y.low, x.high, y.high)
        self._marks: list[Mark] = []
        self._labels: list[Wanted] = []

    def points(
        self,
        points: Iterable[Pair],
        marker: Marker = "dot",
        *,
        labels: Sequence[str] = (),
        legend: str = "",
    ) -> Self:
        places = tuple(map(_point, points))
        if outside := [place for place in places if not clipped(place, place, self._window)]:
            raise ValueError(f"the point {outside[0]} lies outside the axes")
        self._marks.append(Mark(style=marker, points=places, legend=legend))
        for place, text in zip(places, labels, strict=bool(labels)):
            self.text(place, text)
        return self

    def line(self, points: Iterable[Pair], stroke: Stroke = "solid", *, legend: str = "") -> Self:
        """Through `points`, cut off at the axes."""
        runs: list[list[Point]] = []
        for start, end in pairwise(map(_point, points)):
            if visible := clipped(start, end, self._window):
                if not runs or runs[-1][-1] != visible[0]:
                    runs.append([visible[0]])
                runs[-1].append(visible[1])
        for index, run in enumerate(runs):
            self._marks.append(
                Mark(style=stroke, points=tuple(run), legend="" if index else legend)
            )
        return self

    def rule(
        self, a: Number, b: Number, c: Number, stroke: Stroke = "solid", *, legend: str = ""
    ) -> Self:
        """The straight line ax + by = c, right across the plot."""
        box = self._window
        if b:
            ends = [(x, (c - a * x) / b) for x in (box.left, box.right)]
        else:
            ends = [(float(c / a), y) for y in (box.bottom, box.top)]
        return self.line(ends, stroke, legend=legend)

    def shade(self, corners: Iterable[Pair], *, legend: str = "") -> Self:
        """A pale grey area, such as a bar or a region."""
        self._marks.append(Mark(style="shade", points=tuple(map(_point, corners)), legend=legend))
        return self

    def text(self, at: Pair, text: str, side: Side = "auto", *, boxed: bool = False) -> Self:
        """Beside `at`, or with "centre" on it. A `boxed` label may cover lines."""
        if text:
            self._labels.append(Wanted(Label(text=text, at=_point(at), boxed=boxed), side))
        return self

    def figure(self) -> Figure:
        drawn = replace(self._frame, marks=tuple(self._marks))
        return replace(drawn, labels=place_labels(drawn, self._labels))


def _point(pair: Pair) -> Point:
    x, y = pair
    return float(f"{float(x):.7g}"), float(f"{float(y):.7g}")
