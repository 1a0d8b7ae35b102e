"""Simulated data in which some predictors matter much more than others."""

import math
from collections.abc import Sequence
from dataclasses import replace

from quizsmith import Draw, Measure, Story

from ..regression._models import fitted_model, simulate, span


def uneven_data(
    draw: Draw, story: Story, measures: Sequence[Measure], weights: Sequence[float], n: int
) -> tuple[list[float], dict[str, list[float]]]:
    """Each effect keeps its sign. Over its range, it moves the response by one of `weights`.

    The weights are shares of the response's range, and are dealt out at random.
    """
    reweighted = [
        replace(m, effect=math.copysign(weight * span(story.response) / span(m), m.effect))
        for m, weight in zip(measures, draw.shuffled(weights), strict=True)
    ]
    return simulate(draw, fitted_model(draw, story, reweighted), n, noise=0.06)


def mixed_measures(draw: Draw, story: Story, count: int) -> list[Measure]:
    """Predictors whose effects are of both signs."""
    up = draw.choice(m for m in story.measures if m.effect > 0)
    down = draw.choice(m for m in story.measures if m.effect < 0)
    rest = draw.pick([m for m in story.measures if m not in (up, down)], count - 2)
    return draw.shuffled([up, down, *rest])


def title_of(measure: Measure) -> str:
    """Its heading with no unit, since it is standardised."""
    return measure.heading.partition(" (")[0]


def two_figures(value: float) -> int:
    return max(1, int(float(f"{value:.2g}")))
