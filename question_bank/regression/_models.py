"""Plausible fitted equations and simulated data sets, made from a story."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith import Category, Draw, Exact, Measure, Number, Story, exact, linear, rounded, table

# Where common sense orders a category's levels, from the lowest response to the highest.
_RANKED = {
    "parking": ("street", "yard", "garage"),
    "plan": ("basic", "family", "premium"),
    "smoking": ("never", "former", "current"),
    "diet": ("vegan", "vegetarian", "pescatarian", "mixed"),
    "coaching": ("personal", "group", "online"),
    "site": ("street", "campus", "mall", "airport"),
    "food": ("cakes", "sandwiches", "meals"),
}


@dataclass(frozen=True)
class Model:
    """A fitted equation in x₁, x₂, …, with its intercept first."""

    response: Measure
    measures: Sequence[Measure]
    coefficients: Sequence[Exact]

    @property
    def latex(self) -> str:
        symbols = [f"x_{j}" for j in range(1, len(self.measures) + 1)]
        return rf"\hat{{y}} = {linear(self.coefficients, *symbols)}"

    @property
    def legend(self) -> str:
        return legend(self.response, [measure.heading for measure in self.measures])


def legend(response: Measure, predictors: Sequence[str]) -> str:
    """A table of what y, x₁, x₂, … stand for."""
    rows = [(f"$x_{j}$", meaning) for j, meaning in enumerate(predictors, start=1)]
    return table(["Symbol", "Variable"], [("$y$", response.heading), *rows])


def middle(measure: Measure) -> Exact:
    return Exact((exact(measure.low) + exact(measure.high)) / 2)


def span(measure: Measure) -> float:
    return measure.high - measure.low


def is_plausible(value: Number, measure: Measure) -> bool:
    return measure.low <= value <= measure.high


def slope(draw: Draw, measure: Measure) -> Exact:
    """Near the story's effect, with its sign, to two figures or so."""
    value = measure.effect * draw.rng.uniform(0.7, 1.3)
    return rounded(value, 1 if abs(measure.effect) >= 1 else 2)


def intercept(draw: Draw, response: Measure, at_middle: Number) -> Exact:
    """A whole number that centres the predictions, given the other terms' total at mid-range."""
    shift = span(response) * draw.rng.uniform(-0.08, 0.08)
    value = rounded(middle(response) + shift - at_middle, 0)
    draw.require(value != 0, "there is an intercept")
    return value


def fitted_model(draw: Draw, story: Story, measures: Sequence[Measure]) -> Model:
    slopes = [slope(draw, measure) for measure in measures]
    at_middle = sum(b * middle(measure) for b, measure in zip(slopes, measures, strict=True))
    return Model(story.response, measures, [intercept(draw, story.response, at_middle), *slopes])


def level_effects(draw: Draw, story: Story, category: Category) -> dict[str, int]:
    """What each level adds to the response: all different, and in a sensible order."""
    ranked = _RANKED.get(category.column) or draw.shuffled(category.levels)
    effects = draw.integers(len(ranked), 0, round(span(story.response) / 5), distinct=True)
    by_level = dict(zip(ranked, sorted(effects), strict=True))
    return {level: by_level[level] for level in category.levels}


def simulate(
    draw: Draw, model: Model, n: int, *, noise: float
) -> tuple[list[float], dict[str, list[float]]]:
    """The response, and the predictors by column name, for `n` subjects.

    The predictors are independent and uniform. The errors are normal, with an SD of `noise`
    times the response's range, and the response is recorded to one decimal place.
    """
    y = float(model.coefficients[0]) + draw.rng.normal(0, noise * span(model.response), n)
    columns = {}
    for measure, b in zip(model.measures, model.coefficients[1:], strict=True):
        steps = draw.rng.integers(round(span(measure) / measure.step) + 1, size=n)
        values = measure.low + measure.step * steps
        y += float(b) * values
        columns[measure.column] = values.tolist()
    return y.round(1).tolist(), columns
