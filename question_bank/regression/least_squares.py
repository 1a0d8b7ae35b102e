"""Fit a straight line to a few observations."""

from collections.abc import Sequence

from quizsmith import ANSWER, Draw, Number, Problem, Working, compared, question
from quizsmith.methods import line_fit, regression

from ._lines import OPTIONS, small_sample


def fit_and_predict(work: Working, x: Sequence[Number], y: Sequence[Number], new: Number) -> None:
    regression.predict(work, line_fit.fit_line(work, x, y), [new], symbols={"x1": "x"})


@question(
    "regression.least-squares", title="Fit a line by least squares", minutes=6, options=OPTIONS
)
def least_squares(draw: Draw, n: int) -> Problem:
    sample = small_sample(draw, n)
    story, measure, response = sample.story, sample.measure, sample.story.response
    within = range(min(sample.x), max(sample.x))
    unseen = [x for x in within if x not in sample.x and x * n != sum(sample.x)]
    draw.require(unseen, "a value within the data is neither observed nor their mean")
    new = draw.choice(unseen)
    problem = story.problem(
        r"""
        {{ owner }} has data on {{ n }} {{ subjects }}, and wants the least-squares line
        $\hat{y} = b_0 + b_1 x$.

        {{ sample.table }}
        """,
        sample=sample,
        n=sample.count,
    )
    work = problem.solve(fit_and_predict, sample.x, sample.y, new)
    slope = work["b1"]
    problem.ask(
        "Find the slope, $b_1$.",
        slope,
        decimals=2,
        points=3,
        meaning=f"When {measure.at(1)} more, the predicted {response.name} is "
        f"{compared(slope, response.unit, 'higher', 'lower')}.",
    )
    problem.ask(
        "Find the intercept, $b_0$.",
        work["b0"],
        decimals=1,
        unit=response.unit,
        meaning="This intercept makes the line pass through the point of means.",
    )
    problem.ask(
        f"Predict the {response.name} when {measure.at(new)}.",
        work["yhat"],
        decimals=1,
        unit=response.unit,
        meaning=f"The line puts the mean {response.name} of such {story.subjects} at {ANSWER} "
        f"{response.unit}.",
    )
    return problem
