"""A simulated student's pen: digits, marks in bubbles, and scribbles, drawn on a page's picture."""

import math
from collections.abc import Sequence
from random import Random

import numpy
from PIL import Image, ImageDraw

from quizsmith.record.boxes import Rect

Point = tuple[float, float]

_SHAPES = {
    "0": ["30 10 03 07 19 39 57 52 30 20"],
    "1": ["12 30 30 39"],
    "2": ["02 10 40 52 44 09 09 59"],
    "3": ["01 20 50 52 24 24 55 58 29 08"],
    "4": ["30 06 06 66", "41 49"],
    "5": ["50 10 10 04 04 33 55 58 29 08"],
    "6": ["40 11 05 08 29 58 55 24 06"],
    "7": ["00 50 50 34 29"],
    "8": ["41 30 00 03 35 57 59 09 07 24 53 51 30"],
    "9": ["51 30 01 04 34 51 51 55 49"],
    "-": ["05 55"],
    ".": ["19 19"],
}
"""Each stroke's guide points, across and down on a grid 9 high. A repeated point is a corner."""


class Pen:
    """One writer. Places are in points, on a picture with `scale` pixels to a point."""

    def __init__(self, writer: str, scale: float) -> None:
        self._chance, self._scale = Random(writer), scale
        between = self._chance.uniform
        self._slant, self._breadth, self._height = (
            between(0, 0.2),
            between(0.9, 1.2),
            between(13, 16),
        )
        self._thickness, self._shade = between(1.0, 1.4), self._chance.randrange(10, 60)
        self._habit = self._chance.choice(["fill", "fill", "tick", "cross"])

    def write(self, page: Image.Image, text: str, box: Rect) -> Rect:
        """A number. Gives the room that it took."""
        left, top, right, bottom = box
        unit = min(self._height / 9, (right - left - 10) / (9.5 * len(text)))
        x = start = left + self._chance.uniform(4, 7)
        y = (top + bottom - 9 * unit) / 2 + self._chance.uniform(-1, 1)
        for letter in text:
            for stroke in _SHAPES[letter]:
                grid = {pair: self._shaken(pair) for pair in stroke.split()}
                guides = (grid[pair] for pair in stroke.split())
                points = [
                    (x + (u * self._breadth + (9 - v) * self._slant) * unit, y + v * unit)
                    for u, v in guides
                ]
                self._stroke(page, _rounded(points), 1.7 if letter == "." else 1)
            x += (5 if letter == "." else 8) * self._breadth * unit
        return start, y, x, y + 9 * unit

    def cross_out(self, page: Image.Image, box: Rect) -> None:
        left, top, right, bottom = box
        self._stroke(page, [(left - 2, top), (right, bottom)])
        self._stroke(page, [(left - 2, bottom), (right, top)])

    def choose(self, page: Image.Image, bubble: Rect) -> None:
        left, top, right, bottom = bubble
        x, y, radius = (left + right) / 2, (top + bottom) / 2, (bottom - top) / 2
        if self._habit == "cross":
            self.cross_out(page, (left + 2, top, right, bottom))
        elif self._habit == "tick":
            self._stroke(page, [(left + 1, y), (x - 1, bottom - 2), (right + 1, top - 2)], 1.2)
        else:
            spiral = ((radius * step / 90, step * 0.35) for step in range(85))
            self._stroke(page, [(x + r * math.cos(a), y + r * math.sin(a)) for r, a in spiral], 1.5)

    def scribble(self, page: Image.Image, box: Rect) -> None:
        """Loops that stand for a written answer."""
        left, top, right, _ = box
        x = left + 6
        while x < left + 0.75 * (right - left):
            heights = [
                self._chance.choice([4, 4, 5, 10]) for _ in range(self._chance.randint(3, 8))
            ]
            loops = [
                (x + 5 * n + across, top + 16 - up)
                for n, height in enumerate(heights)
                for across, up in ((0, -1), (5, height), (2, height))
            ]
            self._stroke(page, _rounded(loops), 0.7)
            x += 5 * len(heights) + 9

    def _shaken(self, pair: str) -> Point:
        return int(pair[0]) + self._chance.gauss(0, 0.15), int(pair[1]) + self._chance.gauss(
            0, 0.15
        )

    def _stroke(self, page: Image.Image, points: Sequence[Point], weight: float = 1) -> None:
        pixels = [(x * self._scale, y * self._scale) for x, y in points]
        width, canvas = self._thickness * weight * self._scale, ImageDraw.Draw(page)
        canvas.line(pixels, self._shade, round(width), "curve")
        for end in (pixels[0], pixels[-1]):
            canvas.circle(end, width / 2, self._shade)


def _rounded(guides: Sequence[Point]) -> list[Point]:
    """Chaikin's corner cutting."""
    points = numpy.array(guides)
    for _ in range(3):
        cuts = [0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]]
        points = numpy.vstack([points[:1], numpy.stack(cuts, axis=1).reshape(-1, 2), points[-1:]])
    return [(x, y) for x, y in points.tolist()]
