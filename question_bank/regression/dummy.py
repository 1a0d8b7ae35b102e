"""Read a model in which a category is coded as dummies."""

from collections.abc import Mapping, Sequence

from quizsmith import (
    Draw,
    Mistake,
    Number,
    Problem,
    Working,
    counted,
    listed,
    question,
    size,
    table,
)
from quizsmith.methods import regression

from ._models import intercept, is_plausible, level_effects, middle, slope

NO_DUMMY = Mistake("left out the level's coefficient", "b0 + b1 * x1")


def read_dummies(
    work: Working,
    line: Sequence[Number],
    shifts: Mapping[str, Number],
    x: Number,
    levels: Sequence[str],
    counts: Sequence[int],
) -> None:
    """`levels` are the one to predict for, then the two to compare."""
    own, first, second = levels
    work.say(f"The dummy for {own}, $x_2$, is 1. The other dummies are 0, so they drop out.")
    regression.predict(work, [*line, shifts[own]], [x, 1], mistakes=[NO_DUMMY])
    symbols = {"first": rf"b_{{\text{{{first}}}}}", "second": rf"b_{{\text{{{second}}}}}"}
    work.step(regression.LEVEL_GAP, symbols=symbols, first=shifts[first], second=shifts[second])
    work.say("A predictor with $k$ levels needs $k - 1$ dummies. Add these over the predictors.")
    work.step(regression.DUMMIES, k=counts, needed=[k - 1 for k in counts])


@question("regression.dummy", title="Dummy variables", minutes=5, level="core")
def dummy(draw: Draw) -> Problem:
    story = draw.story()
    response, measure = story.response, draw.choice(story.measures)
    category, extra = draw.pick(story.categories, 2)
    effects, baseline = level_effects(draw, story, category), draw.choice(category.levels)
    shifts = {level: e - effects[baseline] for level, e in effects.items() if level != baseline}
    b1 = slope(draw, measure)
    b0 = intercept(draw, response, b1 * middle(measure))
    x, towns = draw.value(measure), draw.integer(4, 10)
    own, (first, second) = draw.choice(list(shifts)), draw.pick(list(shifts), 2)
    rows: list[tuple[str, Number]] = [("Intercept", b0), (measure.heading, b1)]
    rows += [(f"{category.name.capitalize()}: {level}", b) for level, b in shifts.items()]
    problem = Problem(
        """
        {{ story.owner }} predicts the {{ y.name }} of {{ story.subjects }}, in {{ y.units }}, from
        the {{ measure.name }} and the {{ category.name }}. The {{ category.name }} is
        {{ levels }}, and is coded with 0/1 dummy variables.

        {{ coefficients }}
        """,
        story=story,
        y=response,
        measure=measure,
        category=category,
        levels=listed([f'"{level}"' for level in category.levels], "or"),
        coefficients=table(["Term", "Coefficient"], rows),
    )
    counts = [len(extra.levels), towns]
    work = problem.solve(read_dummies, [b0, b1], shifts, x, [own, first, second], counts)
    draw.require(is_plausible(work["yhat"], response), "the prediction is plausible")
    problem.choose(
        "Which level is the baseline?",
        baseline,
        dict.fromkeys(shifts, ""),
        order=category.levels,
        why=f'"{baseline.capitalize()}" has no dummy, so it is the level at which all the dummies '
        "are 0. Each of the other levels is measured against it.",
    )
    problem.ask(
        f"Predict the {response.name} when the {measure.name} is {counted(x, measure.unit)} and "
        f'the {category.name} is "{own}".',
        work["yhat"],
        decimals=2,
        unit=response.unit,
    )
    gap = work["gap"]
    problem.ask(
        f"Two {story.subjects} have the same {measure.name}. The {category.name} is "
        f'"{first}" for A and "{second}" for B. Find A\'s predicted {response.name} minus B\'s.',
        gap,
        unit=response.unit,
        meaning=f'With the {measure.name} held fixed, the prediction for "{first}" is '
        f"{counted(size(gap), response.unit)} {'above' if gap > 0 else 'below'} that for "
        f'"{second}".',
    )
    problem.ask(
        f"Two more categorical predictors are added: the {extra.name}, with {counts[0]} levels, "
        f"and the town, with {towns}. How many more coefficients does the model need?",
        work["columns"],
        bounds=(1, None),
        meaning="Each predictor needs a dummy for every level but its baseline.",
    )
    return problem
