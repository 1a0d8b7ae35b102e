"""Read a linear spline, and count the coefficients of a cubic one."""

from typing import NamedTuple

from quizsmith import (
    ANSWER,
    Draw,
    Exact,
    Measure,
    Number,
    Problem,
    Working,
    changes_by,
    counted,
    linear,
    question,
    size,
)
from quizsmith.methods import splines

from ._models import span

Range = tuple[float, float, float]
"""The least, the greatest and the step."""


class Setting(NamedTuple):
    """The response's range is that of the intercept."""

    owner: str
    x: Measure
    y: Measure
    slopes: tuple[Range, Range, Range]
    """Those of the three pieces, from the left."""


SETTINGS = (
    Setting(
        "A recruitment firm",
        Measure("work experience", "experience", "years", 0, 40),
        Measure("salary", "salary", "thousand dollars", 32, 48),
        ((2.1, 3.2, 0.1), (0.7, 1.4, 0.1), (-0.6, 0.3, 0.1)),
    ),
    Setting(
        "An office manager",
        Measure("outdoor temperature", "temperature", "degrees Celsius", 0, 35),
        Measure("daily energy use", "energy", "kWh", 380, 460),
        ((-13, -8, 0.5), (-2.5, 2.5, 0.5), (7, 14, 0.5)),
    ),
    Setting(
        "A farm",
        Measure("fertiliser dose", "dose", "kg a plot", 0, 30),
        Measure("potato yield", "yield", "kg a plot", 90, 130),
        ((6, 9, 0.5), (1.5, 4, 0.5), (-3.5, -0.5, 0.5)),
    ),
    Setting(
        "A retailer",
        Measure("advertising budget", "budget", "thousand dollars", 0, 90),
        Measure("monthly revenue", "revenue", "thousand dollars", 150, 240),
        ((3.2, 4.8, 0.1), (1.5, 2.6, 0.1), (0.2, 0.8, 0.1)),
    ),
    Setting(
        "A dairy",
        Measure("time since calving", "calving", "weeks", 0, 30),
        Measure("weekly milk yield", "milk", "litres", 160, 200),
        ((4, 7, 0.5), (-2.5, -0.5, 0.5), (-6, -3.5, 0.5)),
    ),
    Setting(
        "A typing school",
        Measure("practice time", "practice", "hours", 0, 60),
        Measure("typing speed", "speed", "words a minute", 15, 28),
        ((1.1, 1.6, 0.1), (0.5, 0.8, 0.1), (0.1, 0.3, 0.1)),
    ),
)


def _read_then_count(
    work: Working, coefficients: list[Number], knots: list[int], at: int, count: int
) -> None:
    splines.read_linear(work, coefficients, knots, at)
    splines.count_cubic(work, count)


@question("regression.spline", title="Regression splines", minutes=5, level="hard")
def spline(draw: Draw) -> Problem:
    owner, x, y, ranges = draw.choice(SETTINGS)
    first, second, third = (draw.decimal(*each) for each in ranges)
    coefficients: list[Number] = [
        draw.value(y),
        first,
        Exact(second - first),
        Exact(third - second),
    ]
    draw.require(second and third, "no piece is flat")
    draw.require(1 not in map(size, coefficients), "every coefficient is printed")
    knots = [round(span(x) * draw.rng.uniform(share, share + 0.12)) for share in (0.22, 0.6)]
    at, count = draw.integer(knots[0] + 2, knots[1] - 2), draw.integer(3, 9)
    problem = Problem(
        r"""
        {{ owner }} predicts the {{ y.name }} ($y$, in {{ y.units }}) from the {{ x.name }}
        ($x$, in {{ x.units }}) with a linear spline:

        $$\hat{y} = {{ right }}$$

        Here $(u)_{+}$ is $u$ if $u$ is positive, and 0 otherwise.
        """,
        owner=owner,
        x=x,
        y=y,
        right=linear(coefficients, "x", *(f"(x - {knot})_{{+}}" for knot in knots)),
    )
    work = problem.solve(_read_then_count, coefficients, knots, at, count)
    problem.ask(f"Predict the {y.name} when {x.at(at)}.", work["yhat"], decimals=1, unit=y.unit)
    problem.ask(
        f"Find the slope of the spline where $x$ is over {knots[1]}.",
        work["slope"],
        decimals=1,
        meaning=f"There, the predicted {y.name} {changes_by(third, y.unit, 1)} when the {x.name} "
        f"rises by {counted(1, x.unit)}. A knot's coefficient is the change in slope at that knot.",
    )
    problem.ask(
        f"Another model cuts the range of $x$ at {count} knots, and fits a separate cubic to each "
        "piece, with no constraints. How many coefficients has it, counting the intercepts?",
        work["separate"],
        bounds=(1, None),
        meaning="Nothing makes these pieces meet, so the curve can jump at a knot.",
    )
    problem.ask(
        f"A cubic spline has {count} interior knots. At each, the curve and its first two "
        "derivatives are continuous, and there are no other constraints. How many free "
        "coefficients has it, counting the intercept?",
        work["spline"],
        bounds=(1, None),
        meaning=f"With just {ANSWER} coefficients, the curve is smooth and varies less from sample "
        "to sample than separate cubics do.",
    )
    return problem
