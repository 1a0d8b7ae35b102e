"""Read a quadratic fit: a prediction, a change, and the turning point."""

from typing import NamedTuple

from quizsmith import (
    ANSWER,
    Draw,
    Exact,
    Measure,
    Problem,
    changes_by,
    counted,
    linear,
    question,
    rounded,
    size,
)
from quizsmith.methods import curved_fit

from ._claims import Claim, statements
from ._models import middle, span


class Curve(NamedTuple):
    """The response's range is that of its value at the turning point."""

    owner: str
    x: Measure
    y: Measure
    bend: tuple[float, float, float]
    """The least and greatest coefficient of x², and its step."""


CURVES = (
    Curve(
        "A farm",
        Measure("fertiliser dose", "dose", "kg a plot", 2, 30),
        Measure("potato yield", "yield", "kg a plot", 180, 260),
        (-0.35, -0.15, 0.01),
    ),
    Curve(
        "A car magazine",
        Measure("speed", "speed", "km/h", 30, 110, 5),
        Measure("driving range", "range", "km", 600, 800),
        (-0.08, -0.03, 0.01),
    ),
    Curve(
        "A recruitment firm",
        Measure("work experience", "experience", "years", 2, 44),
        Measure("salary", "salary", "thousand dollars", 70, 110),
        (-0.06, -0.03, 0.01),
    ),
    Curve(
        "An office manager",
        Measure("outdoor temperature", "temperature", "degrees Celsius", 2, 32),
        Measure("daily energy use", "energy", "kWh", 200, 320),
        (0.4, 0.9, 0.05),
    ),
    Curve(
        "A furniture maker",
        Measure("batch size", "batch", "chairs", 10, 90, 5),
        Measure("cost per chair", "cost", "dollars", 40, 75),
        (0.01, 0.03, 0.005),
    ),
    Curve(
        "A theatre",
        Measure("ticket price", "price", "dollars", 15, 55),
        Measure("weekly revenue", "revenue", "thousand dollars", 70, 110),
        (-0.07, -0.04, 0.01),
    ),
)
CLAIMS = (
    Claim(
        "This is a linear model, because it is linear in its coefficients.",
        "Linear regression cannot fit this model.",
        "$x^2$ is just a second predictor. A linear model need only be linear in its coefficients.",
    ),
    Claim(
        "Adding an $x^3$ term cannot raise the training RSS.",
        "Adding an $x^3$ term can raise the training RSS if the true curve is quadratic.",
        "The cubic could set its new coefficient to zero, so it fits the training data at least as "
        "well.",
    ),
    Claim(
        "Adding an $x^3$ term may raise the error on new data.",
        "Adding an $x^3$ term cannot raise the error on new data.",
        "An extra term can fit noise, and then the test error rises.",
    ),
    Claim(
        "The effect of one more unit of $x$ depends on where $x$ starts.",
        "The coefficient of $x$ can be read as the effect of one more unit of $x$.",
        "$x$ cannot change while $x^2$ is held fixed, so the slope varies along the curve.",
    ),
    Claim(
        "Without the $x^2$ term, a new fit would give $x$ another coefficient.",
        "Without the $x^2$ term, a new fit would give $x$ the same coefficient.",
        "$x$ and $x^2$ are strongly correlated here, so dropping one changes the other's "
        "coefficient.",
    ),
    Claim(
        "With $n$ observations, the fit leaves $n - 3$ residual degrees of freedom.",
        "With $n$ observations, the fit leaves $n - 2$ residual degrees of freedom.",
        "Each of the three coefficients costs one degree of freedom, the intercept included.",
    ),
)


@question("regression.polynomial", title="A quadratic term", minutes=6)
def polynomial(draw: Draw) -> Problem:
    owner, x, y, bend = draw.choice(CURVES)
    b2 = draw.decimal(*bend)
    near = middle(x) + span(x) * draw.rng.uniform(-0.05, 0.15)
    b1 = rounded(-2 * b2 * near, 1)
    b0 = rounded(draw.value(y) + b1**2 / (4 * b2), 0)
    draw.require(b0 != 0 and size(b1) != 1, "every coefficient is printed")
    at, start = draw.value(x), draw.value(x)
    end = Exact(start + draw.integer(2, 5) * round(x.step))
    draw.require(end <= x.high and at not in (start, end), "the values differ, within the data")
    problem = Problem(
        r"""
        {{ owner }} predicts the {{ y.name }} ($y$, in {{ y.units }}) from the {{ x.name }}
        ($x$, in {{ x.units }}). In the data, $x$ runs from {{ x.low }} to {{ x.high }}.
        Least squares gives

        $$\hat{y} = {{ right }}$$
        """,
        owner=owner,
        x=x,
        y=y,
        right=linear([b0, b1, b2], "x", "x^2"),
    )
    work = problem.solve(curved_fit.quadratic, [b0, b1, b2], at, start, end)
    change = work["change"]
    draw.require(change != 0, "the prediction changes")
    draw.require(size(work["turn"] - at) >= 1, "the prediction is not at the turning point")
    problem.ask(
        f"Predict the {y.name} when {x.at(at)}.",
        work["yhat"],
        decimals=2,
        unit=y.unit,
    )
    problem.ask(
        f"The {x.name} rises from {start} to {counted(end, x.unit)}. Find the change in the "
        f"predicted {y.name}, with its sign.",
        change,
        decimals=2,
        unit=y.unit,
        meaning=f"Over this stretch the predicted {y.name} {changes_by(change, y.unit, 2)}.",
    )
    before, after = ("rises", "falls") if b2 < 0 else ("falls", "rises")
    problem.ask(
        f"At what {x.name} is the predicted {y.name} {'highest' if b2 < 0 else 'lowest'}?",
        work["turn"],
        decimals=1,
        unit=x.unit,
        bounds=(0, None),
        meaning=f"The predicted {y.name} {before} until the {x.name} is {ANSWER} {x.unit}, and "
        f"then {after}.",
    )
    problem.select("Which are true?", statements(draw, CLAIMS), points=2)
    return problem
