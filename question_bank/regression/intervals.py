"""Tell a confidence interval for a mean from a prediction interval for one new case."""

from quizsmith import (
    ANSWER,
    Draw,
    Measure,
    Number,
    Problem,
    Story,
    Working,
    fixed,
    question,
    rounded,
    table,
)
from quizsmith.methods import regression_intervals
from quizsmith.methods.fitting import least_squares
from quizsmith.methods.regression_summary import critical_t

from ._models import fitted_model, is_plausible, simulate


def _limits_then_widths(
    work: Working, figures: list[Number], n: int, others: list[int], mean: Number
) -> None:
    yhat, se, rse, critical = figures
    regression_intervals.upper_limits(work, yhat, se, rse, critical, n)
    regression_intervals.narrowest(work, others, mean)


@question("regression.intervals", title="Confidence and prediction intervals", minutes=7)
def intervals(draw: Draw) -> Problem:
    story, n = draw.story(), draw.integer(10, 18)
    response, measure = story.response, draw.choice(story.measures)
    y, columns = simulate(draw, fitted_model(draw, story, [measure]), n, noise=0.07)
    fit, x = least_squares(y, columns), columns[measure.column]
    mean, within = sum(x) / n, range(round(min(x)), round(max(x)) + 1)
    at, others = draw.choice(within), _one_nearest(draw, within, mean)
    rse = (fit.rss / fit.residual_df) ** 0.5
    se = rse * (1 / n + (at - mean) ** 2 * fit.unscaled_variances[1]) ** 0.5
    yhat = rounded(float(fit.coefficients @ [1, at]), 1)
    figures: list[Number] = [yhat, rounded(se, 2), rounded(rse, 2), rounded(critical_t(n - 2), 2)]
    problem = story.problem(
        """
        {{ owner }} fits a straight line to predict the {{ response.name }}, in
        {{ response.units }}, from the {{ measure.name }}. The data are on {{ n }} {{ subjects }},
        whose mean {{ measure.name }} is {{ mean }}. These figures are for when {{ at }}.
        """,
        table(
            ["Fitted value", "Its standard error", "Residual standard error", "$t^*$ for 95%"],
            [[fixed(yhat, 1), *(fixed(figure, 2) for figure in figures[1:])]],
        ),
        measure=measure,
        n=n,
        mean=f"{fixed(mean, 1)} {measure.unit}",
        at=measure.at(at),
    )
    work = problem.solve(_limits_then_widths, figures, n, others, rounded(mean, 1))
    draw.require(is_plausible(work["new_limit"], response), "the limits are plausible")
    problem.ask(
        f"Find the upper limit of the 95% confidence interval for the mean {response.name} of "
        f"such {story.subjects}.",
        work["mean_limit"],
        decimals=1,
        unit=response.unit,
        meaning=f"The interval runs as far below {fixed(yhat, 1)} as {ANSWER} is above it.",
    )
    problem.ask(
        f"Find the upper limit of the 95% prediction interval for one such {story.subject}.",
        work["new_limit"],
        decimals=1,
        points=2,
        unit=response.unit,
        meaning=f"It would be surprising if a new {story.subject} like this had a value over "
        f"{ANSWER} {response.unit}.",
    )
    problem.ask_which(
        f"At which of these values of the {measure.name} would the intervals be narrowest?",
        work.decision("narrowest"),
        shuffle=False,
    )
    _ask_about_more_data(problem, story, measure)
    return problem


def _one_nearest(draw: Draw, within: range, mean: float) -> list[int]:
    """Four values in order. The one nearest the mean is as likely to stand in any place."""
    nearest = round(mean) + draw.integer(-1, 1) * (len(within) // 12)
    further = [x for x in within if abs(x - mean) >= abs(nearest - mean) + 1]
    below, above = [x for x in further if x < mean], [x for x in further if x > mean]
    draw.require(min(len(below), len(above)) >= 3, "there are values on both sides of the mean")
    place = draw.integer(0, 3)
    return sorted([*draw.pick(below, place), nearest, *draw.pick(above, 3 - place)])


def _ask_about_more_data(problem: Problem, story: Story, measure: Measure) -> None:
    problem.explain(
        f"A colleague says that with data on enough {story.subjects}, both of these intervals "
        "would shrink almost to a point. Is that right? Explain.",
        "Only the confidence interval would, as more data pin down the line. The prediction "
        f"interval stays wide, because {story.subjects} with the same {measure.name} still differ "
        f"in {story.response.name}, however well the line is known.",
        marking=[
            "Says that the confidence interval would, but the prediction interval would not.",
            f"Says that single {story.subjects} still scatter about the line (irreducible error).",
        ],
        points=2,
    )
