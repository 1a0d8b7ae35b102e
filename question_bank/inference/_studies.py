"""Simulated studies in which some predictors barely matter, and the question that ends a test."""

from collections.abc import Sequence
from dataclasses import replace

from quizsmith import Draw, Exact, Measure, Number, Option, Problem, Story, fixed, rounded, size
from quizsmith.methods.inference import REJECT
from quizsmith.methods.regression_summary import critical_t

from ..regression._models import fitted_model, simulate, span

SAMPLE_SIZE = Option("the sample size", range(10, 101))


def study(
    draw: Draw,
    story: Story,
    measures: Sequence[Measure],
    n: int,
    *,
    weak: Sequence[Measure] = (),
    noise_share: float = 1,
) -> tuple[list[float], dict[str, list[float]]]:
    """The response and the predictors. Those in `weak` have almost no effect."""
    true = [replace(m, effect=m.effect / 12) if m in weak else m for m in measures]
    strongest = max(abs(m.effect) * span(m) for m in measures) / span(story.response)
    noise = noise_share * max(0.4 * strongest, 0.09)
    return simulate(draw, fitted_model(draw, story, true), n, noise=noise)


def two_sided_t(df: int, percent: int) -> Exact:
    """The value, as printed, that |t| passes in `percent` of samples."""
    return rounded(critical_t(df, percent), 2)


def ask_verdict(
    draw: Draw,
    problem: Problem,
    symbol: str,
    critical: Number,
    *,
    rejected: str,
    kept: str,
    percent: int = 5,
) -> None:
    """Ask for the decision on the statistic named `symbol`, which is never on the edge."""
    assert problem.solution
    statistic, verdict = size(problem.solution[symbol]), problem.solution.decision("verdict")
    draw.require(size(statistic - critical) > 0.15, "the test is not on the edge")
    draw.require(statistic > 0.2, "the statistic is not tiny")
    problem.ask_which(
        f"The {'two-sided ' * (symbol == 't')}{percent}% critical value of ${symbol}$ is "
        f"{fixed(critical, 2)}. What is the decision?",
        verdict,
        shuffle=False,
        meaning=rejected if verdict.pick == REJECT else kept,
    )
