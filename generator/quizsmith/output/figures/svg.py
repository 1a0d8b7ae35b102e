"""Draws a figure as SVG, in black and grey. It has no ids, so any number can share a page."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from markupsafe import Markup

from quizsmith.figures import glyphs
from quizsmith.figures.placing import Box, Point, label_box
from quizsmith.output.text.markdown import NUMBER
from quizsmith.record.figure import TEXT_SIZE, Figure, Mark

_UNIT = 10
"""SVG units to an em."""
_TICK = 0.3
_LINE = 1.15 * TEXT_SIZE
_INK, _PAPER = "#000", "#fff"
_STROKES = {
    "solid": 'stroke-width=".9"',
    "thick": 'stroke-width="2.2"',
    "faint": 'stroke-width=".5" stroke-opacity=".5"',
    "dashed": 'stroke-width=".9" stroke-dasharray="4 2.5"',
    "dotted": 'stroke-width="1.1" stroke-dasharray="1.1 2"',
    "dash-dot": 'stroke-width=".9" stroke-dasharray="6 2 1 2"',
}


def _polygon(radii: Sequence[float], turn: float = 0) -> str:
    angles = (turn + 2 * math.pi * corner / len(radii) for corner in range(len(radii)))
    corners = [(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]
    moves = zip([(0.0, 0.0), *corners], corners, strict=False)
    return "m" + " ".join(f"{b[0] - a[0]:.2f} {b[1] - a[1]:.2f}" for a, b in moves) + "z"


def _circle(r: float) -> str:
    k = round(r * 4 / 3, 2)
    return f"m{-r} 0c0 {k} {2 * r} {k} {2 * r} 0c0 {-k} {-2 * r} {-k} {-2 * r} 0z"


_MARKERS = {
    "dot": (_circle(2.3), _INK),
    "speck": (_circle(0.9), _INK),
    "circle": (_circle(2.6), _PAPER),
    "ring": (_circle(5.4), "none"),
    "square": (_polygon([3.3] * 4, math.pi / 4), _PAPER),
    "block": (_polygon([3] * 4, math.pi / 4), _INK),
    "triangle": (_polygon([3.5] * 3), _PAPER),
    "wedge": (_polygon([3.2] * 3), _INK),
    "diamond": (_polygon([3.3] * 4), _PAPER),
    "star": (_polygon([4.4, 1.8] * 5), _INK),
    "cross": ("m-3 -3l6 6m0 -6l-6 6", "none"),
    "plus": ("m-3.4 0h6.8m-3.4 -3.4v6.8", "none"),
}


def svg(figure: Figure, widest: float = math.inf) -> Markup:
    """Sized in ems, so that it grows with the type, but never past `widest`."""
    canvas = _Canvas(figure)
    body = "".join(canvas.elements())
    left, bottom, right, top = canvas.extent()
    scale = min(1, widest / (right - left))
    view = " ".join(f"{_UNIT * n:.1f}" for n in (left, -top, right - left, top - bottom))
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="{escape(figure.description)}" viewBox="{view}" '
        f'style="width:{scale * (right - left):.2f}em;height:{scale * (top - bottom):.2f}em">'
        f"<title>{escape(figure.description)}</title>"
        f'<g font-family="Quizsmith Text, Quizsmith Math" font-size="{_UNIT * TEXT_SIZE}">'
        f"{body}</g></svg>"
    )


def svg_size(figure: Figure, widest: float = math.inf) -> tuple[float, float]:
    """Its width and height, in ems."""
    canvas = _Canvas(figure)
    list(canvas.elements())
    left, bottom, right, top = canvas.extent()
    scale = min(1, widest / (right - left))
    return scale * (right - left), scale * (top - bottom)


def _xy(point: Point) -> str:
    return f"{_UNIT * point[0]:.1f} {-_UNIT * point[1]:.1f}"


def _segments(lines: Iterable[Iterable[Point]]) -> str:
    return "".join("M" + "L".join(map(_xy, line)) for line in lines)


def _mark(style: str, points: Sequence[Point]) -> str:
    if style in _MARKERS:
        shape, fill = _MARKERS[style]
        path = "".join(f"M{_xy(point)}{shape}" for point in points)
        return f'<path d="{path}" fill="{fill}" stroke="{_INK}" stroke-width=".9"/>'
    if style == "shade":
        return f'<path d="{_segments([points])}z" fill="#888" fill-opacity=".3"/>'
    return f'<path d="{_segments([points])}" fill="none" stroke="{_INK}" {_STROKES[style]}/>'


class _Canvas:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._boxes = [Box(0, 0, figure.width, figure.height)]

    def extent(self) -> Box:
        """Of all that has been drawn."""
        lefts, bottoms, rights, tops = zip(*self._boxes, strict=True)
        return Box(min(lefts) - 0.4, min(bottoms) - 0.4, max(rights) + 0.4, max(tops) + 0.4)

    def elements(self) -> Iterator[str]:
        figure = self._figure
        if figure.image:
            size = f'width="{_UNIT * figure.width:.1f}" height="{_UNIT * figure.height:.1f}"'
            yield f'<image y="{-_UNIT * figure.height:.1f}" {size} href="{escape(figure.image)}"/>'
        yield from self._axes()
        # Areas lie under lines, and lines under markers.
        for mark in sorted(figure.marks, key=lambda m: (m.style != "shade", m.style in _MARKERS)):
            yield _mark(mark.style, list(map(figure.place, mark.points)))
        for label in figure.labels:
            box = label_box(figure, label)
            self._boxes.append(box)
            if label.boxed:
                outline = _segments([_corners(box)])
                yield f'<path d="{outline}z" fill="{_PAPER}" stroke="{_INK}" stroke-width=".6"/>'
            lines = label.text.split("\n")
            first = (box.top + box.bottom + _LINE * (len(lines) - 1)) / 2
            for index, line in enumerate(lines):
                yield self._text(line, (box.left + box.right) / 2, first - index * _LINE)
        if figure.title:
            yield self._text(figure.title, figure.width / 2, self.extent().top + 0.4)
        yield from self._legend([mark for mark in figure.marks if mark.legend])

    def _axes(self) -> Iterator[str]:
        figure = self._figure
        x, y, width, height = figure.x, figure.y, figure.width, figure.height

        def across(value: float) -> float:
            return figure.place((value, y.low))[0]

        def up(value: float) -> float:
            return figure.place((x.low, value))[1]

        grid = [[(across(v), 0), (across(v), height)] for v in x.grid]
        grid += [[(0, up(v)), (width, up(v))] for v in y.grid]
        if grid:
            yield f'<path d="{_segments(grid)}" fill="none" stroke="#bbb" stroke-width=".4"/>'
        if not (x.ticks or y.ticks or x.label or y.label):
            return
        frame = [[(0, 0), (width, 0), (width, height), (0, height), (0, 0)]]
        frame += [[(across(v), 0), (across(v), -_TICK)] for v, _ in x.ticks]
        frame += [[(0, up(v)), (-_TICK, up(v))] for v, _ in y.ticks]
        yield f'<path d="{_segments(frame)}" fill="none" stroke="{_INK}" stroke-width=".6"/>'
        ticks = [(text, self._start(text, across(v), -0.95)) for v, text in x.ticks]
        ticks += [(text, self._start(text, -0.5, up(v), align=1)) for v, text in y.ticks]
        yield from _ticks(ticks)
        if x.label:
            yield self._text(x.label, width / 2, -2.15 if x.ticks else -0.95)
        if y.label:
            edge = -1.2 - TEXT_SIZE * max((glyphs.width(text) for _, text in y.ticks), default=-0.4)
            half = TEXT_SIZE * glyphs.width(y.label) / 2
            self._boxes.append(Box.around((edge - 0.2, height / 2), 0.5, half))
            turn = f"translate({_xy((edge, height / 2 - half))}) rotate(-90)"
            yield f'<text transform="{turn}">{escape(y.label)}</text>'

    def _legend(self, marks: Sequence[Mark]) -> Iterator[str]:
        left = self.extent().right + 0.5
        for row, mark in enumerate(marks):
            y = self._figure.height - 0.6 - 1.35 * row
            sample: list[Point] = [(left, y), (left + 1.8, y)]
            if mark.style in _MARKERS:
                sample = [(left + 0.9, y)]
            elif mark.style == "shade":
                sample = _corners(Box.around((left + 0.9, y), 0.7, 0.35))
            yield _mark(mark.style, sample)
            yield self._text(mark.legend, left + 2.2, y, align=0)

    def _text(self, text: str, x: float, y: float, align: float = 0.5) -> str:
        return _text_at([self._start(text, x, y, align)], text)

    def _start(self, text: str, x: float, y: float, align: float = 0.5) -> Point:
        """Makes room for it, centred on `y`. `align` is the share of it that lies left of `x`."""
        width = TEXT_SIZE * glyphs.width(text)
        left = x - align * width
        self._boxes.append(Box(left, y - 0.45, left + width, y + 0.45))
        return left, y - 0.28


def _ticks(ticks: Sequence[tuple[str, Point]]) -> Iterator[str]:
    """The numbers go in one element that places each digit, which is quicker to draw than many."""
    digits, places = "", []
    for text, (x, y) in ticks:
        if NUMBER.fullmatch(text):
            digits += text
            places += [(x + TEXT_SIZE * glyphs.width(text[:n]), y) for n in range(len(text))]
        else:
            yield _text_at([(x, y)], text)
    if digits:
        yield _text_at(places, digits)


def _text_at(places: Iterable[Point], text: str) -> str:
    xs, ys = zip(*(_xy(place).split() for place in places), strict=True)
    return f'<text x="{" ".join(xs)}" y="{" ".join(ys)}">{escape(text)}</text>'


def _corners(box: Box) -> list[Point]:
    left, bottom, right, top = box
    return [(left, bottom), (right, bottom), (right, top), (left, top)]
