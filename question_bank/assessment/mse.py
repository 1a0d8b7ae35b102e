"""Score five predictions by MSE, RMSE and MAE."""

from quizsmith import Draw, Problem, exact, question, table
from quizsmith.methods import errors

LABELS = ["1", "2", "3", "4", "5"]


@question("assessment.mse", title="MSE, RMSE and MAE", minutes=4, level="intro")
def mse(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    actual = draw.sample(response, n=5, reach=22)
    sizes = draw.integers(5, 2, 16 if response.step == 1 else 20, distinct=True)
    signs = draw.shuffled([1, 1, -1, -1, draw.sign()])
    predicted = [exact(y - sign * e) for y, sign, e in zip(actual, signs, sizes, strict=True)]
    problem = Problem(
        """
        {{ story.owner }} has a model that predicts the {{ response.name }} of
        {{ story.subjects }}, in {{ response.units }}. It tries the model on a test set of five.

        {{ results }}
        """,
        story=story,
        response=response,
        results=table(
            [story.subject.capitalize(), "Actual", "Predicted"],
            zip(LABELS, actual, predicted, strict=True),
        ),
    )
    work = problem.solve(errors.error_measures, actual, predicted, LABELS)
    problem.ask(
        "Find the mean squared error (MSE).", work["MSE"], decimals=1, points=2, bounds=(0, None)
    )
    problem.ask(
        "Find the root mean squared error (RMSE).",
        work["RMSE"],
        decimals=2,
        unit=response.unit,
        bounds=(0, None),
    )
    problem.ask(
        "Find the mean absolute error (MAE).",
        work["MAE"],
        decimals=1,
        unit=response.unit,
        bounds=(0, None),
        meaning="On average, the predictions miss by {{ answer }} {{ response.unit }}. The RMSE is "
        "larger, because squaring gives more weight to the big misses.",
    )
    return problem
