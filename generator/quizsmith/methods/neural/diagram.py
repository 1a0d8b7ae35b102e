"""A network with one hidden layer, drawn with its weights and biases."""

import math
from collections.abc import Sequence
from itertools import pairwise

from quizsmith.figures.plot import Plot
from quizsmith.methods.neural import Unit
from quizsmith.record.figure import Scale
from quizsmith.working.text import given, listed

Point = tuple[float, float]

# In ems.
_RADIUS = 1.0
_COLUMNS = (1.5, 17.0, 26.0)
_GAPS = (10.0, 5.0, 5.0)
_MARGIN = 2.2


def diagram(
    names: Sequence[Sequence[str]], layers: Sequence[Sequence[Unit]], symbols: Sequence[str] = ()
) -> Plot:
    """The inputs, one hidden layer and the output. `symbols` names each layer's one weight."""
    height = max(gap * (len(each) - 1) for gap, each in zip(_GAPS, names, strict=True))
    x, y = (
        Scale(low=0, high=_COLUMNS[-1] + _MARGIN),
        Scale(low=-_MARGIN, high=height + _RADIUS + 0.1),
    )
    plot = Plot(_described(names, layers, symbols), x, y, width=x.high, height=None)
    centres = [
        [(column, height / 2 + gap * ((len(each) - 1) / 2 - row)) for row in range(len(each))]
        for column, gap, each in zip(_COLUMNS, _GAPS, names, strict=True)
    ]
    for each, places in zip(names, centres, strict=True):
        for name, centre in zip(each, places, strict=True):
            plot.line(_circle(centre)).text(centre, name, "centre")
    for depth, (starts, ends) in enumerate(pairwise(centres)):
        prefix = f"{symbols[depth]} = " if symbols else ""
        for unit, end in zip(layers[depth], ends, strict=True):
            plot.text((end[0], end[1] - _RADIUS - 0.6), f"bias {given(unit.bias)}", "centre")
            for weight, start in zip(unit.weights, starts, strict=True):
                # The steeper a link of a fan, the earlier its weight, to stay clear of crossings.
                along = 0.65 - 0.38 * abs(end[1] - start[1]) / height if len(ends) > 1 else 0.5
                rim = _RADIUS / math.dist(start, end)
                plot.line([_between(start, end, rim), _between(start, end, 1 - rim)])
                plot.text(_between(start, end, along), prefix + given(weight), "centre", boxed=True)
    return plot


def _described(
    names: Sequence[Sequence[str]], layers: Sequence[Sequence[Unit]], symbols: Sequence[str]
) -> str:
    sentences = ["A network."]
    for depth, (sources, targets) in enumerate(pairwise(names)):
        prefix = f"{symbols[depth]} = " if symbols else ""
        for name, unit in zip(targets, layers[depth], strict=True):
            links = zip(unit.weights, sources, strict=True)
            weights = listed(f"weight {prefix}{given(w)} from {source}" for w, source in links)
            sentences.append(f"Unit {name} has bias {given(unit.bias)}, with {weights}.")
    return " ".join(sentences)


def _circle(centre: Point) -> list[Point]:
    angles = (math.tau * step / 32 for step in range(33))
    return [(centre[0] + _RADIUS * math.cos(a), centre[1] + _RADIUS * math.sin(a)) for a in angles]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
