"""Predict from a fitted equation, and find the residual."""

from quizsmith import Draw, Problem, compared, counted, question, rounded, table
from quizsmith.methods import regression

from ._models import fitted_model, is_plausible, span


@question("regression.predict", title="Predict from a fitted equation", minutes=3, level="intro")
def predict(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    model = fitted_model(draw, story, draw.pick(story.measures, 3))
    x = [draw.value(measure) for measure in model.measures]
    problem = story.problem(
        f"""
        {story.owner} fits a linear regression to predict the {story.response.name} of
        {story.subjects}, in {story.response.units}:

        $${model.latex}$$

        One {story.subject} has these values.
        """,
        table(
            ["Symbol", "Variable", "Value"],
            [(f"$x_{j + 1}$", model.measures[j].heading, value) for j, value in enumerate(x)],
        ),
    )
    b0, *slopes = model.coefficients
    near = b0 + sum(b * value for b, value in zip(slopes, x, strict=True))
    y = rounded(near + draw.sign() * span(response) * draw.rng.uniform(0.03, 0.12), 0)
    draw.require(is_plausible(y, response), "the observed value is plausible")
    work = problem.solve(regression.residual, model.coefficients, x, y)
    problem.ask(
        "Predict the {{ response.name }} of this {{ subject }}.",
        work["yhat"],
        decimals=2,
        points=2,
        unit=response.unit,
        meaning="The model puts the mean {{ response.name }} of {{ subjects }} with these "
        "values at {{ answer }} {{ response.unit }}.",
    )
    e = work["e"]
    problem.ask(
        f"This {story.subject}'s actual {response.name} is {counted(y, response.unit)}. "
        "Find the residual.",
        e,
        decimals=2,
        unit=response.unit,
        meaning="The model's prediction is "
        f"{compared(e, response.unit, 'too low', 'too high', 2)} for this {story.subject}.",
    )
    return problem
