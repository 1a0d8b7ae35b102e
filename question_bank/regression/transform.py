"""Read a fit in which the response, the predictor or both are logged."""

import math
from collections.abc import Callable
from typing import NamedTuple

from quizsmith import Draw, Exact, Measure, Problem, changes_by, counted, linear, question, rounded
from quizsmith.methods import curved_fit

from ._models import middle


class Form(NamedTuple):
    logs_x: bool
    logs_y: bool
    solver: Callable[..., None]


LOG_Y = Form(False, True, curved_fit.logged_response)
LOG_X = Form(True, False, curved_fit.logged_predictor)
LOG_BOTH = Form(True, True, curved_fit.logged_both)


class Setting(NamedTuple):
    """The response's range is that of its value when the predictor is at mid-range."""

    owner: str
    form: Form
    x: Measure
    y: Measure
    slope: tuple[float, float, float]
    """The least, the greatest and the step."""


SETTINGS = (
    Setting(
        "A used-car dealer",
        LOG_Y,
        Measure("car's age", "age", "years", 2, 12),
        Measure("price", "price", "thousand dollars", 11, 19),
        (-0.19, -0.09, 0.01),
    ),
    Setting(
        "A labour economist",
        LOG_Y,
        Measure("time in education", "education", "years", 9, 20),
        Measure("hourly wage", "wage", "dollars", 22, 36),
        (0.06, 0.12, 0.005),
    ),
    Setting(
        "A hospital",
        LOG_Y,
        Measure("time since the dose", "time", "hours", 2, 14),
        Measure("drug concentration", "level", "mg/L", 12, 30),
        (-0.24, -0.11, 0.01),
    ),
    Setting(
        "A retailer",
        LOG_X,
        Measure("advertising budget", "budget", "thousand dollars", 12, 90),
        Measure("monthly revenue", "revenue", "thousand dollars", 300, 460),
        (32, 68, 1),
    ),
    Setting(
        "A typing school",
        LOG_X,
        Measure("practice time", "practice", "hours", 12, 120),
        Measure("typing speed", "speed", "words a minute", 52, 68),
        (6, 11, 0.1),
    ),
    Setting(
        "A call centre",
        LOG_X,
        Measure("agent's experience", "experience", "weeks", 4, 60),
        Measure("call length", "length", "seconds", 240, 330),
        (-48, -22, 1),
    ),
    Setting(
        "A supermarket",
        LOG_BOTH,
        Measure("price of coffee", "price", "dollars", 4, 16),
        Measure("weekly demand", "demand", "bags", 150, 320),
        (-1.8, -1.15, 0.05),
    ),
    Setting(
        "A letting agent",
        LOG_BOTH,
        Measure("floor area", "area", "m²", 30, 140),
        Measure("weekly rent", "rent", "dollars", 380, 620),
        (0.55, 0.85, 0.01),
    ),
    Setting(
        "A freight firm",
        LOG_BOTH,
        Measure("distance", "distance", "km", 40, 400, 10),
        Measure("delivery cost", "cost", "dollars", 250, 480),
        (0.52, 0.8, 0.01),
    ),
)


@question("regression.transform", title="A logged variable", minutes=5, level="hard")
def transform(draw: Draw) -> Problem:
    form = draw.once("form", (LOG_Y, LOG_X, LOG_BOTH))
    owner, _, x, y, slopes = draw.choice(setting for setting in SETTINGS if setting.form == form)
    b1, level, at = draw.decimal(*slopes), draw.value(y), draw.value(x)
    term = b1 * (math.log(middle(x)) if form.logs_x else middle(x))
    b0 = rounded(math.log(level) - term, 2) if form.logs_y else rounded(level - term, 0)
    draw.require(b0 != 0, "there is an intercept")
    if form.logs_x:
        percent = draw.integer(20, 90, 5)
        move, rise = Exact(100 + percent, 100), f"{percent}%"
    else:
        move = Exact(draw.integer(3, 6))
        rise = counted(move, x.unit)
    left = r"\ln \hat{y}" if form.logs_y else r"\hat{y}"
    right = linear([b0, b1], r"\ln x" if form.logs_x else "x")
    problem = Problem(rf"""
        {owner} predicts the {y.name} ($y$, in {y.units}) from the {x.name}
        ($x$, in {x.units}). Here $\ln$ is the natural logarithm.

        $${left} = {right}$$
        """)
    work = problem.solve(form.solver, b0, b1, at, move)
    problem.ask(
        rf"Find the predicted {y.name}, $\hat{{y}}$, when {x.at(at)}.",
        work["yhat"],
        decimals=1,
        unit=y.unit,
        bounds=(0, None),
    )
    change, unit = work["change"], "%" if form.logs_y else y.unit
    problem.ask(
        f"The {x.name} rises by {rise}. Find the {'percentage ' * form.logs_y}change in the "
        f"predicted {y.name}, with its sign. Work from the equation, not from the shortcut for "
        "small changes.",
        change,
        decimals=1,
        points=2,
        unit=unit,
        meaning=f"The predicted {y.name} {changes_by(change, unit, 1)}, whatever the "
        f"{x.name} was at the start.",
    )
    return problem
