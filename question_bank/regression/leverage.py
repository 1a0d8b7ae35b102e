"""Tell a point of high leverage from an outlier, and find the one that tilts the line."""

import math

from quizsmith import (
    ANSWER,
    Draw,
    Exact,
    Measure,
    Plot,
    Problem,
    axis,
    axis_around,
    fixed,
    listed,
    question,
    rounded,
)
from quizsmith.methods import regression_diagnostics as diagnostics
from quizsmith.methods.regression_diagnostics import Point

from ._models import is_plausible, middle, span

NAMES = "PQRS"
N = 24
LINES = 18
"""The plot is this many grid lines wide."""


@question("regression.leverage", title="Leverage and outliers", minutes=5)
def leverage(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    measure = draw.choice(m for m in story.measures if span(m) >= LINES + 2)
    stride = next(s for s in (5, 2, 1) if (LINES + 1) * s <= span(measure))
    left = stride * math.ceil(measure.low / stride)
    places = _places(draw)
    mean = left + stride * (1 - min(across for across, _ in places))
    level = middle(response) + measure.effect * (mean - middle(measure))
    points: list[Point] = [
        (
            Exact(mean + stride * across),
            rounded(level + measure.effect * stride * (across + off), 1),
        )
        for across, off in places
    ]
    draw.require(all(is_plausible(y, response) for _, y in points), "the values are plausible")
    marked, rest = dict(zip(NAMES, draw.shuffled(points[:4]), strict=True)), points[4:]
    _require_clear(draw, marked, rest)
    problem = story.problem(
        r"""
        {{ owner }} fits a least-squares line to these data on {{ n }} {{ subjects }}.
        Each $x$ lies on a grid line. Here $\bar{x} = {{ mean }}$ and
        $S_{xx} = \sum (x - \bar{x})^2 = {{ sxx }}$. A point's leverage is
        $h = 1/n + (x - \bar{x})^2 / S_{xx}$.
        """,
        n=N,
        mean=mean,
        sxx=sum((x - mean) ** 2 for x, _ in points),
    )
    problem.figure(_plot(measure, response, marked, rest, left, stride))
    work = problem.solve(diagnostics.unusual_points, marked, rest)
    problem.ask_which(
        "Which marked point has the highest leverage?", work.decision("leverage"), shuffle=False
    )
    problem.ask(
        "Find the highest leverage.",
        work["h"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"The mean leverage is 2/{N}, or {fixed(Exact(2, N), 3)}, so {ANSWER} is high. It "
        f"depends on the {measure.name} alone, and not on the {response.name}.",
    )
    problem.ask_which(
        "Which marked point has the largest residual in size?",
        work.decision("outlier"),
        shuffle=False,
        meaning=f"It is an outlier: its {response.name} is unusual for its {measure.name}.",
    )
    problem.ask_which(
        "Removing which one of the marked points would change the slope most? Judge by eye.",
        work.decision("pull"),
        shuffle=False,
    )
    return problem


def _places(draw: Draw) -> list[tuple[int, float]]:
    """Each point's distance from the mean of x, and from the trend. The first four are marked."""
    side, far = draw.sign(), draw.integer(8, 9)
    ends = [side * far, -side * (far - 2)]
    # Either end may be the one that is off the trend, so the highest leverage need not pull most.
    offs = draw.shuffled([draw.sign() * draw.rng.uniform(7, 8.5), draw.rng.uniform(-0.3, 0.3)])
    marked = [
        *zip(ends, offs, strict=True),
        (draw.integer(-1, 1), draw.sign() * draw.rng.uniform(10.5, 12)),
        (draw.sign() * draw.integer(2, 3), draw.sign() * draw.rng.uniform(3.5, 4.5)),
    ]
    cloud = [across for across in range(-4, 5) for _ in range(2)]
    short = -sum(across for across, _ in marked)
    cloud += [short // 2, short - short // 2]
    heights = draw.rng.uniform(0.4, 1.8, len(cloud))
    heights[-2:] = 2.6  # These two share their x with a pair, and would hide behind it.
    # Neighbours in the list lie on opposite sides of the trend, so that fewer points overlap.
    return marked + [(x, (-1) ** i * float(heights[i])) for i, x in enumerate(cloud)]


def _require_clear(draw: Draw, marked: dict[str, Point], rest: list[Point]) -> None:
    b0, b1 = diagnostics.line_through([*marked.values(), *rest])
    *_, second, first = sorted(abs(y - b0 - b1 * x) for x, y in marked.values())
    draw.require(first > 1.5 * second, "one residual is clearly the largest")
    slopes = diagnostics.slopes_without(marked, rest).values()
    *_, second, first = sorted(abs(slope - b1) for slope in slopes)
    draw.require(first > 2.5 * second, "one point clearly pulls most")


def _plot(
    x: Measure, y: Measure, marked: dict[str, Point], rest: list[Point], left: int, stride: int
) -> Plot:
    b0, b1 = diagnostics.line_through([*marked.values(), *rest])
    places = listed(
        f"{name} at ({across}, {fixed(up, 1)}), where the line is at {fixed(b0 + b1 * across, 1)}"
        for name, (across, up) in marked.items()
    )
    cloud = [across for across, _ in rest]
    ups = [up for _, up in (*marked.values(), *rest)]
    room_for_label = max(ups) + (max(ups) - min(ups)) / 20
    plot = Plot(
        f"A scatter plot with its line. The unmarked points lie near the line, with x from "
        f"{min(cloud)} to {max(cloud)}. The marked points are {places}.",
        axis(f"{x.heading}, x", left, left + LINES * stride, 2 * stride, grid=stride),
        axis_around(y.heading, [*ups, room_for_label]),
        width=24,
        height=13,
    )
    plot.rule(-b1, 1, b0).points(rest, "circle")
    return plot.points(marked.values(), "block", labels=list(marked))
