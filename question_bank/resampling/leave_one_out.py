"""Leave-one-out cross-validation of a line: from the refitted lines, and from leverage."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith import (
    Draw,
    Exact,
    Measure,
    Option,
    Problem,
    Story,
    fixed,
    linear,
    question,
    rounded,
    size,
    table,
)
from quizsmith.methods import cross_validation as cv
from quizsmith.methods.fitting import least_squares

from .._words import COUNTS
from ..regression._models import fitted_model, is_plausible, span


@dataclass(frozen=True)
class Sample:
    story: Story
    measure: Measure
    x: Sequence[Exact]
    y: Sequence[Exact]

    @property
    def setting(self) -> str:
        story, measure = self.story, self.measure
        return (
            f"{story.owner} fits a least-squares line to predict the {story.response.name} ($y$, "
            f"in {story.response.units}) from the {measure.name} ($x$, in {measure.units}) of "
            f"{COUNTS[len(self.x)]} {story.subjects}."
        )

    def line(self, without: int | None = None) -> list[Exact]:
        """The intercept and the slope, as printed."""
        rows = [row for row in range(len(self.x)) if row != without]
        fit = least_squares([self.y[row] for row in rows], {"x": [self.x[row] for row in rows]})
        return [rounded(fit.coefficients[0], 1), rounded(fit.coefficients[1], 2)]


def sample(draw: Draw, n: int) -> Sample:
    story = draw.story()
    measure = draw.choice(story.measures)
    b0, b1 = fitted_model(draw, story, [measure]).coefficients
    # One value from each stretch of the range, so that no row has all the leverage.
    x = [
        rounded(measure.low + span(measure) * (row + draw.rng.uniform(0.2, 0.8)) / n, 0)
        for row in range(n)
    ]
    noise = 0.12 * abs(measure.effect) * span(measure)
    y = [rounded(b0 + b1 * value + draw.rng.normal(0, noise), 0) for value in x]
    draw.require(all(is_plausible(value, story.response) for value in y), "y is plausible")
    return Sample(story, measure, x, y)


def ask_errors(draw: Draw, problem: Problem, story: Story, first: int) -> None:
    assert problem.solution
    error, mse = problem.solution["d"], problem.solution["MSE"]
    draw.require(size(error) > 0.5 and mse > 2, "the errors are not tiny")
    problem.ask(
        f"Find the error (observed minus predicted) for row {first + 1} when it is held out.",
        error,
        decimals=2,
        unit=story.response.unit,
    )
    problem.ask(
        "Find the leave-one-out estimate of the test mean squared error (MSE).",
        mse,
        decimals=1,
        points=3,
        bounds=(0, None),
        meaning=f"For a new {story.subject}, the line should miss by roughly "
        f"{fixed(mse**0.5, 1)} {story.response.unit}, the root of this MSE.",
    )


def latex(line: Sequence[Exact]) -> str:
    return rf"$\hat{{y}} = {linear(line, 'x')}$"


@question(
    "resampling.leave-one-out",
    title="Leave-one-out validation",
    minutes=6,
    options={"n": Option("how many rows", range(4, 8), default=4)},
)
def leave_one_out(draw: Draw, n: int) -> Problem:
    data, first = sample(draw, n), draw.integer(0, n - 1)
    lines, full = [data.line(without=row) for row in range(n)], data.line()
    draw.require(all(b1 * data.measure.effect > 0 for _, b1 in lines), "the slopes are sensible")
    points = list(zip(data.x, data.y, strict=True))
    problem = Problem(
        """
        {{ data.setting }} The line is {{ full }}. It is then refitted with each row left out.
        Use the coefficients as printed.

        {{ rows }}
        """,
        data=data,
        full=latex(full),
        rows=table(
            ["Row", "$x$", "$y$", "Line fitted without this row"],
            ([str(row + 1), *points[row], latex(line)] for row, line in enumerate(lines)),
        ),
    )
    problem.solve(cv.from_lines, points, lines, full, first)
    ask_errors(draw, problem, data.story, first)
    return problem


@question(
    "resampling.leverage",
    title="Leave-one-out without refitting",
    minutes=5,
    options={"n": Option("how many rows", range(4, 9), default=5)},
)
def leverage(draw: Draw, n: int) -> Problem:
    data, first = sample(draw, n), draw.integer(0, n - 1)
    residuals = [rounded(e, 1) for e in least_squares(data.y, {"x": data.x}).residuals]
    leverages = [rounded(h, 2) for h in cv.leverages({"x": data.x})]
    draw.require(leverages[first] != 0.5, "h and 1 − h differ")
    problem = Problem(
        """
        {{ data.setting }} If a row has residual $e$ and leverage $h$ in this fit, the line fitted
        without that row misses it by $e / (1 - h)$. Use $e$ and $h$ as printed.

        {{ rows }}
        """,
        data=data,
        rows=table(
            ["Row", "$x$", "$y$", "Residual, $e$", "Leverage, $h$"],
            zip(map(str, range(1, n + 1)), data.x, data.y, residuals, leverages, strict=True),
        ),
    )
    problem.solve(cv.from_leverages, residuals, leverages, first)
    ask_errors(draw, problem, data.story, first)
    return problem
