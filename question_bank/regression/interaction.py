"""Read a model in which one predictor's slope depends on another: a number, or a dummy."""

import math

from quizsmith import Draw, Exact, Measure, Problem, changes_by, counted, linear, question, rounded
from quizsmith.methods import regression

from ._models import intercept, is_plausible, legend, level_effects, middle, slope, span


@question("regression.interaction", title="An interaction term", minutes=5, level="hard")
def interaction(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    first, second = draw.pick(story.measures, 2)
    if draw.once("second predictor", ("dummy", "number")) == "dummy":
        category = draw.choice(story.categories)
        effects = level_effects(draw, story, category)
        one, zero = draw.pick(category.levels, 2)
        second = Measure(category.name, "", "", 0, 1, effect=effects[one] - effects[zero])
        draw.require(abs(second.effect) > span(response) / 20, "the two groups differ")
        meaning = f'{category.name.capitalize()}: 1 for "{one}", 0 for "{zero}"'
        x2 = [1, 1]
        held = [f'"{one}"'] * 2
        step = f'the {category.name} changes from "{zero}" to "{one}"'
    else:
        meaning, x2 = second.heading, _two_values(draw, second)
        held = [counted(value, second.unit) for value in x2]
        step = f"the {second.name} rises by {counted(1, second.unit)}"
    coefficients = _coefficients(draw, response, first, second)
    x1 = _two_values(draw, first)
    problem = story.problem(
        r"""
        {{ owner }} fits a model with an interaction to data on {{ subjects }}:

        $$\hat{y} = {{ terms }}$$
        """,
        legend(response, [first.heading, meaning]),
        terms=linear(coefficients, "x_1", "x_2", "x_1 x_2"),
    )
    work = problem.solve(regression.with_interaction, coefficients, [x1[0], x2[0]], [x1[1], x2[1]])
    draw.require(is_plausible(work["yhat"], response), "the prediction is plausible")
    problem.ask(
        f"Predict the {response.name} when {first.at(x1[0])} and the {second.name} is {held[0]}.",
        work["yhat"],
        decimals=2,
        unit=response.unit,
    )
    changes = [
        (first, f"the {first.name} rises by {counted(1, first.unit)}", second, held[1]),
        (second, step, first, counted(x1[1], first.unit)),
    ]
    for number, (own, change, other, value) in enumerate(changes, start=1):
        result = work[f"slope:{number}"]
        draw.require(result * own.effect > 0, "each effect has a sensible sign")
        problem.ask(
            f"The {other.name} is fixed at {value}. Find the change in $\\hat{{y}}$, with its "
            f"sign, when {change}.",
            result,
            decimals=2,
            unit=response.unit,
            meaning=f"The prediction {changes_by(result, response.unit, 2)}. Because of the "
            f"interaction, this change depends on the {other.name}.",
        )
    return problem


def _two_values(draw: Draw, measure: Measure) -> list[int]:
    return draw.integers(2, max(2, round(measure.low)), round(measure.high), distinct=True)


def _coefficients(draw: Draw, response: Measure, first: Measure, second: Measure) -> list[Exact]:
    """The story's slopes hold at mid-range, and the interaction is too weak to reverse them."""
    e1, e2 = slope(draw, first), slope(draw, second)
    strength = min(abs(e1) / span(second), abs(e2) / span(first)) * draw.rng.uniform(0.6, 1.4)
    b3 = rounded(draw.sign() * strength, -math.floor(math.log10(strength)))
    m1, m2 = middle(first), middle(second)
    b1, b2 = rounded(e1 - b3 * m2, 2), rounded(e2 - b3 * m1, 1)
    draw.require(b1 and b2, "both main effects appear")
    return [intercept(draw, response, b1 * m1 + b2 * m2 + b3 * m1 * m2), b1, b2, b3]
