"""Where a tree might plausibly cut a measure, and what it would find on each side."""

from collections.abc import Sequence
from itertools import permutations

from quizsmith import Draw, Measure, Story

_WITH_RESPONSE = {"left": -1, "relapsed": 1, "paid off": 1, "closed": -1}
"""Whether a class goes with a high or a low response, in stories where it must be one of them."""

_LINKED = ({"longest", "distance"}, {"experience", "age"})
"""Pairs of columns in which one limits the other: no run is longer than its week's total."""


def unlinked(draw: Draw, measures: Sequence[Measure], n: int) -> Sequence[Measure]:
    """`n` measures whose values are plausible in any combination."""
    return draw.choice(
        chosen
        for chosen in permutations(measures, n)
        if not any(pair <= {measure.column for measure in chosen} for pair in _LINKED)
    )


def threshold(draw: Draw, measure: Measure) -> int:
    """A whole number in the middle third of the range."""
    third = (measure.high - measure.low) / 3
    return draw.integer(round(measure.low + third), round(measure.high - third))


def rises_with(draw: Draw, story: Story, measure: Measure) -> bool:
    """Whether the first class of the outcome should be commoner above a cut than below it."""
    direction = _WITH_RESPONSE.get(story.outcome.levels[0]) or draw.sign()
    return direction * measure.effect > 0
