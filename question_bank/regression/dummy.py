"""Read a model in which a category is coded as dummies."""

from quizsmith import Draw, Number, Problem, compared, listed, question, table
from quizsmith.methods import regression

from ._models import intercept, is_plausible, level_effects, middle, slope


@question("regression.dummy", title="Dummy variables", minutes=5)
def dummy(draw: Draw) -> Problem:
    story = draw.story()
    response, measure = story.response, draw.choice(story.measures)
    category, extra = draw.pick(story.categories, 2)
    effects, baseline = level_effects(draw, story, category), draw.choice(category.levels)
    shifts = {level: e - effects[baseline] for level, e in effects.items() if level != baseline}
    b1 = slope(draw, measure)
    b0 = intercept(draw, response, b1 * middle(measure))
    x, years = draw.value(measure), draw.integer(4, 10)
    own, (first, second) = draw.choice(list(shifts)), draw.pick(list(shifts), 2)
    rows: list[tuple[str, Number]] = [("Intercept", b0), (measure.heading, b1)]
    rows += [(f"{category.name.capitalize()}: {level}", b) for level, b in shifts.items()]
    problem = story.problem(
        """
        {{ owner }} predicts the {{ y.name }} of {{ subjects }}, in {{ y.units }}, from
        the {{ measure.name }} and the {{ category.name }}. The {{ category.name }} is
        {{ levels }}, coded as 0/1 dummy variables.
        """,
        table(["Term", "Coefficient"], rows),
        y=response,
        measure=measure,
        category=category,
        levels=listed([f'"{level}"' for level in category.levels], "or"),
    )
    levels, counts = [own, first, second], [len(extra.levels), years]
    work = problem.solve(regression.read_dummies, [b0, b1], shifts, x, levels, counts)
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
        f'Predict the {response.name} when {measure.at(x)} and the {category.name} is "{own}".',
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
        f'{compared(gap, response.unit, "above", "below")} that for "{second}".',
    )
    problem.ask(
        f"Two categorical predictors are added: {extra.name} ({counts[0]} levels) "
        f"and year of the record ({years} levels). Every combination of levels occurs in the data. "
        "With no interactions, how many more coefficients are needed?",
        work["columns"],
        bounds=(1, None),
        meaning="Each predictor needs a dummy for every level but its baseline.",
    )
    return problem
