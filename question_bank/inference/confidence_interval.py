"""A confidence interval for a slope, and what it does and does not say."""

from quizsmith import (
    Draw,
    Problem,
    Statement,
    Working,
    counted,
    fixed,
    question,
    rounded,
    size,
    table,
)
from quizsmith.methods import inference
from quizsmith.methods.fitting import least_squares
from quizsmith.methods.regression_summary import critical_t, summarise

from ._studies import study


def readings(draw: Draw, subjects: str, holds_zero: bool) -> list[Statement]:
    """Four claims, of which one turns on the numbers."""
    higher, larger, significant = draw.chance(), draw.chance(), draw.chance()
    coverage = [
        Statement(
            "About 95% of intervals made this way hold the true slope.",
            True,
            "The 95% describes the method, over repeated samples.",
        ),
        Statement(
            "This method misses the true slope in about one sample in 20.",
            True,
            "It succeeds in 95% of samples, so it fails in 5%.",
        ),
        Statement(
            f"The interval holds 95% of the population of {subjects}.",
            False,
            f"It is about one parameter, the slope, and not about individual {subjects}.",
        ),
        Statement(
            "The interval has a 95% chance of holding this sample's slope.",
            False,
            "It is centred on the sample's slope, so it always holds that.",
        ),
    ]
    return [
        draw.choice(coverage),
        Statement(
            f"The slope is {'' if significant else 'not '}significantly different from 0 at the "
            "5% level.",
            significant != holds_zero,
            f"The 95% interval {'holds' if holds_zero else 'excludes'} 0.",
        ),
        Statement(
            f"A {99 if higher else 90}% interval from the same data would be "
            f"{(word := draw.choice(['wider', 'narrower']))}.",
            higher == (word == "wider"),
            "More confidence needs a larger critical value, and so a wider interval.",
        ),
        Statement(
            f"A much {'larger' if larger else 'smaller'} sample would tend to give a "
            f"{(word := draw.choice(['wider', 'narrower']))} interval.",
            larger == (word == "narrower"),
            "The standard error falls as the sample grows.",
        ),
    ]


@question(
    "inference.confidence-interval",
    title="Confidence interval for a slope",
    minutes=4,
    level="core",
)
def confidence_interval(draw: Draw) -> Problem:
    story, n = draw.story(), draw.integer(15, 60)
    measure = draw.choice(story.measures)
    fit = least_squares(
        *study(draw, story, [measure], n, weak=[measure] if draw.chance(0.6) else [])
    )
    summary = summarise(Working(), fit)
    b, se = rounded(summary.coefficients[1], 3), rounded(summary.std_errors[1], 3)
    rse, critical = rounded(summary.rse, 1), rounded(critical_t(n - 2), 2)
    draw.require(b * measure.effect > 0, "the slope has a sensible sign")
    problem = Problem(
        """
        {{ story.owner }} regresses the {{ story.response.name }}, in {{ story.response.units }}, on
        the {{ measure.name }}, in {{ measure.units }}, for a random sample of {{ n }}
        {{ story.subjects }}.

        {{ output }}

        For a 95% confidence interval, use the critical value
        $t_{0.975} = {{ critical | given(2) }}$.
        """,
        story=story,
        measure=measure,
        n=n,
        critical=critical,
        output=table(["Slope", "Its standard error", "Residual standard error"], [[b, se, rse]]),
    )
    work = problem.solve(inference.slope_interval, b, se, rse, critical)
    lower, upper = work["lower"], work["upper"]
    draw.require(min(size(lower), size(upper)) > 0.02, "neither limit is near 0")
    problem.ask("Find the lower limit of the 95% interval for the slope.", lower, decimals=2)
    problem.ask(
        "Find the upper limit of the 95% interval for the slope.",
        upper,
        decimals=2,
        meaning=f"With 95% confidence, when the {measure.name} is {counted(1, measure.unit)} more, "
        f"the mean {story.response.name} differs by between {fixed(lower, 2)} and "
        f"{fixed(upper, 2)} {story.response.unit}.",
    )
    statements = readings(draw, story.subjects, lower < 0 < upper)
    draw.require(0 < sum(s.true for s in statements) < 4, "some statements are true, some false")
    problem.select("Which statements about this 95% interval are true?", statements, points=2)
    return problem
