"""Samples and summaries whose range is easy to divide by."""

from fractions import Fraction

from quizsmith import Draw, Measure, rounded
from quizsmith.methods.scaling import Summary

WIDTHS = (8, 10, 20, 25, 40, 50, 80)


def ends(draw: Draw, measure: Measure, margin: int = 0) -> tuple[int, int]:
    """A minimum above 0 and a maximum, each at least `margin` inside the plausible range."""
    least, most = max(1, int(measure.low)) + margin, int(measure.high) - margin
    widths = [width for width in WIDTHS if width <= most - least]
    draw.require(widths, "the range has room")
    width = draw.choice(widths[-3:])
    low = draw.integer(least, most - width)
    return low, low + width


def sample(draw: Draw, measure: Measure, n: int) -> list[int]:
    """Different values, the minimum and the maximum last."""
    low, high = ends(draw, measure)
    return [*draw.integers(n - 2, low + 1, high - 1, distinct=True), low, high]


def summary(draw: Draw, low: int, high: int) -> Summary:
    """A mean in the middle fifth of the range, and an SD of about a fifth of it."""
    mean = low + (high - low) * Fraction(draw.integer(42, 58), 100)
    sd = (high - low) * Fraction(draw.integer(18, 24), 100)
    places = int(high - low < 20)
    return Summary(rounded(mean, places), rounded(sd, places), low, high)
