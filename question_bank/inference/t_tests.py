"""Test a slope against 0, or against a claimed value."""

from statistics import variance

from quizsmith import Draw, Number, Option, Problem, question, rounded, size, table
from quizsmith.methods import inference
from quizsmith.methods.fitting import least_squares

from ._studies import SAMPLE_SIZE, ask_verdict, study, two_sided_t

OPTIONS = {
    "n": SAMPLE_SIZE,
    "alpha": Option("the significance level", (0.01, 0.05, 0.1), default=0.05),
}


def slope_test(draw: Draw, n: int | None, alpha: float, *, has_claim: bool) -> Problem:
    story, n = draw.story(), n or draw.integer(15, 50)
    measure = draw.choice(story.measures)
    percent = round(100 * alpha)
    critical = two_sided_t(n - 2, percent)
    weak = [measure] if not has_claim and draw.chance(0.6) else []
    # A small sample or a strict level needs less noise, or the test would seldom reject.
    noise_share = min(1, n**0.5 / (2.5 * critical))
    y, columns = study(draw, story, [measure], n, weak=weak, noise_share=noise_share)
    fit = least_squares(y, columns)
    b, rse = rounded(fit.coefficients[1], 2), rounded((fit.rss / fit.residual_df) ** 0.5, 1)
    s_xx = rounded(variance(columns[measure.column]) * (n - 1), 0)
    claim: Number = 0
    if has_claim:
        gap = draw.sign() * draw.rng.uniform(0.3, 1.75) * critical * rse / s_xx**0.5
        claim = rounded(b + gap, 1 if abs(measure.effect) >= 1 else 2)
        draw.require(claim * measure.effect > 0, "the claim has a sensible sign")
    draw.require(b * measure.effect > 0 and size(b) != 1, "the slope is sensible, and not 1")
    problem = story.problem(
        r"""
        {{ owner }} regresses the {{ response.name }} ($y$, in
        {{ response.units }}) on the {{ measure.name }} ($x$, in {{ measure.units }}) for
        {{ n }} {{ subjects }}.

        {{ output }}

        {{ reason }} Test $H_0$: $\beta_1 = {{ claim }}$, where $\beta_1$ is the true
        slope.
        """,
        measure=measure,
        n=n,
        claim=claim,
        reason=f"An earlier report put the slope at {claim}." if claim else "Are the two related?",
        output=table(
            ["Slope, $b$", "Residual standard error", r"$S_{xx} = \sum (x - \bar{x})^2$"],
            [[b, rse, s_xx]],
        ),
    )
    work = problem.solve(inference.slope_test, b, rse, s_xx, n, claim, critical)
    problem.ask("Find the standard error of the slope.", work["SE"], figures=3, bounds=(0, None))
    problem.ask("Find the $t$ statistic for this test.", work["t"], decimals=2)
    link = f"the {story.response.name} is related to the {measure.name}"
    finding = f"the true slope differs from {claim}" if claim else link
    ask_verdict(
        draw,
        problem,
        "t",
        critical,
        rejected=f"The data give evidence that {finding}.",
        kept=f"The data do not show that {finding}. That does not prove that the slope is {claim}.",
        percent=percent,
    )
    return problem


@question("inference.t-test", title="Test whether a slope is zero", minutes=4, options=OPTIONS)
def t_test(draw: Draw, n: int | None, alpha: float) -> Problem:
    return slope_test(draw, n, alpha, has_claim=False)


@question(
    "inference.t-claim", title="Test a claimed slope", minutes=5, level="hard", options=OPTIONS
)
def t_claim(draw: Draw, n: int | None, alpha: float) -> Problem:
    return slope_test(draw, n, alpha, has_claim=True)
