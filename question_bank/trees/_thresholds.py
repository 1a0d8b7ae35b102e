"""Where a tree might plausibly cut a measure, and what it would find on each side."""

from quizsmith import Draw, Measure, Story

_WITH_RESPONSE = {"left": -1, "relapsed": 1, "paid off": 1, "missed its target": -1}
"""Whether a class goes with a high or a low response, in stories where it must be one of them."""


def threshold(draw: Draw, measure: Measure) -> int:
    """A whole number in the middle third of the range."""
    third = (measure.high - measure.low) / 3
    return draw.integer(round(measure.low + third), round(measure.high - third))


def rises_with(draw: Draw, story: Story, measure: Measure) -> bool:
    """Whether the first class of the outcome should be commoner above a cut than below it."""
    direction = _WITH_RESPONSE.get(story.outcome.levels[0]) or draw.sign()
    return direction * measure.effect > 0
