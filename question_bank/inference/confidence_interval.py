"""A confidence interval for a slope, and what it does and does not say."""

from quizsmith import Draw, Option, Problem, Statement, Working, fixed, question, rounded, table
from quizsmith.methods import inference
from quizsmith.methods.fitting import least_squares
from quizsmith.methods.regression_summary import summarise

from ._studies import SAMPLE_SIZE, study, two_sided_t

# Each confidence level, with a lower and a higher one to compare it with.
LEVELS = {80: (70, 95), 90: (80, 99), 95: (90, 99), 99: (95, 99.9)}


def _article(level: float) -> str:
    return "an" if level == 80 else "a"


def readings(draw: Draw, subjects: str, holds_zero: bool, level: int) -> list[Statement]:
    """Four claims, of which one turns on the numbers."""
    higher, larger, significant = draw.chance(), draw.chance(), draw.chance()
    article = _article(level)
    other = LEVELS[level][higher]
    coverage = [
        Statement(
            f"About {level}% of intervals made this way hold the true slope.",
            True,
            f"The {level}% describes the method, over repeated samples.",
        ),
        Statement(
            f"This method misses the true slope in about one sample in {100 // (100 - level)}.",
            True,
            f"It succeeds in {level}% of samples, so it fails in {100 - level}%.",
        ),
        Statement(
            f"The interval holds {level}% of the population of {subjects}.",
            False,
            f"It is about one parameter, the slope, and not about individual {subjects}.",
        ),
        Statement(
            f"The interval has {article} {level}% chance of holding this sample's slope.",
            False,
            "It is centred on the sample's slope, so it always holds that.",
        ),
    ]
    return [
        draw.choice(coverage),
        Statement(
            f"The slope is {'' if significant else 'not '}significantly different from 0 at the "
            f"{100 - level}% level.",
            significant != holds_zero,
            f"The {level}% interval {'holds' if holds_zero else 'excludes'} 0.",
        ),
        Statement(
            f"{_article(other).capitalize()} {other}% interval from the same data would be "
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
    options={
        "n": SAMPLE_SIZE,
        "level": Option("the confidence level, in per cent", tuple(LEVELS), default=95),
    },
)
def confidence_interval(draw: Draw, n: int | None, level: int) -> Problem:
    story, n = draw.story(), n or draw.integer(15, 60)
    measure = draw.choice(story.measures)
    weak = [measure] if draw.chance(0.6) else []
    summary = summarise(Working(), least_squares(*study(draw, story, [measure], n, weak=weak)))
    b, se = rounded(summary.coefficients[1], 3), rounded(summary.std_errors[1], 3)
    rse, critical = rounded(summary.rse, 1), two_sided_t(n - 2, 100 - level)
    draw.require(b * measure.effect > 0, "the slope has a sensible sign")
    symbol = f"t_{{{(100 + level) / 200:g}}}"
    problem = story.problem(
        """
        {{ owner }} regresses the {{ response.name }}, in {{ response.units }}, on
        the {{ measure.name }}, in {{ measure.units }}, for a random sample of {{ n }}
        {{ subjects }}.

        {{ output }}

        For {{ article }} {{ level }}% confidence interval, use the critical value
        ${{ symbol }} = {{ critical | given(2) }}$.
        """,
        measure=measure,
        n=n,
        level=level,
        article=_article(level),
        symbol=symbol,
        critical=critical,
        output=table(["Slope", "Its standard error", "Residual standard error"], [[b, se, rse]]),
    )
    work = problem.solve(inference.slope_interval, b, se, rse, critical, symbol)
    lower, upper = work["lower"], work["upper"]
    draw.require(not any(-0.02 <= x <= 0.02 for x in (lower, upper)), "neither limit is near 0")
    problem.ask(f"Find the lower limit of the {level}% interval for the slope.", lower, decimals=2)
    problem.ask(
        f"Find the upper limit of the {level}% interval for the slope.",
        upper,
        decimals=2,
        meaning=f"With {level}% confidence, when {measure.at(1)} more, the mean "
        f"{story.response.name} differs by between {fixed(lower, 2)} and {fixed(upper, 2)} "
        f"{story.response.unit}.",
    )
    statements = readings(draw, story.subjects, lower < 0 < upper, level)
    draw.require(0 < sum(s.true for s in statements) < 4, "some statements are true, some false")
    problem.select(f"Which are true of this {level}% interval?", statements, points=2)
    return problem
