"""A few observations in whole numbers, whose least-squares line has friendly coefficients."""

from dataclasses import dataclass

from quizsmith import Draw, Exact, Measure, Option, Story, linear, table

from .._words import COUNTS
from ._models import is_plausible, middle, span

NAMES = "PQRSTUVW"
OPTIONS = {"n": Option("how many observations", range(4, len(NAMES) + 1), default=5)}
_REACH = 4


@dataclass(frozen=True)
class Sample:
    story: Story
    measure: Measure
    x: list[int]
    y: list[int]
    line: tuple[Exact, Exact]
    """The intercept and the slope."""
    rss: int

    @property
    def count(self) -> str:
        return COUNTS[len(self.x)]

    @property
    def latex(self) -> str:
        return rf"\hat{{y}} = {linear(self.line, 'x')}"

    @property
    def table(self) -> str:
        return table(
            [self.story.subject.capitalize(), *NAMES[: len(self.x)]],
            [
                [f"{self.measure.heading}, $x$", *self.x],
                [f"{self.story.response.heading}, $y$", *self.y],
            ],
        )


def small_sample(draw: Draw, n: int) -> Sample:
    story = draw.story()
    response, measure = story.response, draw.choice(story.measures)
    stride = next(s for s in (10, 5, 2, 1) if 2 * _REACH * s <= span(measure))
    steps = sorted(draw.offsets(n, _REACH, distinct=True))
    rise = round(measure.effect * stride * draw.rng.uniform(0.7, 1.5))
    draw.require(abs(rise) not in (0, stride), "the slope is not 0, 1 or −1")
    mean_x = draw.integer(
        round(measure.low) - steps[0] * stride, round(measure.high) - steps[-1] * stride
    )
    drift = measure.effect * (mean_x - middle(measure)) + span(response) * draw.rng.normal(0, 0.06)
    mean_y = round(middle(response) + drift)
    residuals = _residuals(draw, steps, rise)
    x = [mean_x + stride * step for step in steps]
    y = [mean_y + rise * step + e for step, e in zip(steps, residuals, strict=True)]
    draw.require(all(is_plausible(value, response) for value in y), "the values are plausible")
    slope = Exact(rise, stride)
    intercept = Exact(mean_y - slope * mean_x)
    draw.require(intercept > 0, "the intercept is positive")
    return Sample(story, measure, x, y, (intercept, slope), sum(e * e for e in residuals))


def _residuals(draw: Draw, steps: list[int], rise: int) -> list[int]:
    """They sum to 0 and are uncorrelated with `steps`, so least squares gives back the line."""
    import numpy as np

    reach = 2 * abs(rise) + 1
    free = draw.rng.integers(-reach, reach + 1, (2000, len(steps) - 1))
    tries = np.column_stack([free, -free.sum(axis=1)])
    explained = rise**2 * sum(step**2 for step in steps)
    r2 = explained / (explained + (tries**2).sum(axis=1))
    is_scattered = (np.count_nonzero(tries, axis=1) >= len(steps) - 1) & (r2 > 0.55) & (r2 < 0.96)
    suitable = tries[(tries @ steps == 0) & is_scattered]
    draw.require(len(suitable), "whole residuals fit the line")
    return [int(e) for e in suitable[0]]
