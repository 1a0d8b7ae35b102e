"""Simulated studies in which some predictors barely matter, and the question that ends a test."""

from collections.abc import Sequence
from dataclasses import replace

from quizsmith import Draw, Measure, Number, Problem, Story, fixed, size
from quizsmith.methods.inference import REJECT

from ..regression._models import fitted_model, simulate, span


def study(
    draw: Draw, story: Story, measures: Sequence[Measure], n: int, *, weak: Sequence[Measure] = ()
) -> tuple[list[float], dict[str, list[float]]]:
    """The response and the predictors. Those in `weak` have almost no effect."""
    true = [replace(m, effect=m.effect / 12) if m in weak else m for m in measures]
    strongest = max(abs(m.effect) * span(m) for m in measures) / span(story.response)
    return simulate(draw, fitted_model(draw, story, true), n, noise=max(0.4 * strongest, 0.09))


def ask_verdict(
    draw: Draw, problem: Problem, symbol: str, critical: Number, *, rejected: str, kept: str
) -> None:
    """Ask for the decision on the statistic named `symbol`, which is never on the edge."""
    assert problem.solution
    statistic, verdict = size(problem.solution[symbol]), problem.solution.decision("verdict")
    draw.require(size(statistic - critical) > 0.15, "the test is not on the edge")
    draw.require(statistic > 0.2, "the statistic is not tiny")
    problem.ask_which(
        f"The {'two-sided ' * (symbol == 't')}5% critical value of ${symbol}$ is "
        f"{fixed(critical, 2)}. What is the decision at the 5% level?",
        verdict,
        shuffle=False,
        meaning=rejected if verdict.pick == REJECT else kept,
    )
