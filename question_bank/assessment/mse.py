"""Score a few predictions by MSE, RMSE and MAE."""

from quizsmith import Draw, Option, Problem, exact, question, table
from quizsmith.methods import errors

from .._words import COUNTS


@question(
    "assessment.mse",
    title="MSE, RMSE and MAE",
    minutes=4,
    level="intro",
    options={"n": Option("how many predictions", range(4, 9), default=5)},
)
def mse(draw: Draw, n: int) -> Problem:
    story = draw.story()
    response = story.response
    actual = draw.sample(response, n=n, reach=22)
    sizes = draw.integers(n, 2, 16 if response.step == 1 else 20, distinct=True)
    signs = draw.shuffled([1, 1, -1, -1, *(draw.sign() for _ in range(n - 4))])
    labels = [str(row) for row in range(1, n + 1)]
    predicted = [exact(y - sign * e) for y, sign, e in zip(actual, signs, sizes, strict=True)]
    problem = story.problem(
        """
        {{ owner }} tests a model that predicts the {{ response.name }}, in {{ response.units }},
        on {{ n }} new {{ subjects }}.
        """,
        table(
            [story.subject.capitalize(), "Actual", "Predicted"],
            zip(labels, actual, predicted, strict=True),
        ),
        n=COUNTS[n],
    )
    work = problem.solve(errors.error_measures, actual, predicted, labels)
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
