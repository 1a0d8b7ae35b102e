"""Weights that are easy to multiply by hand."""

from quizsmith import Draw, Exact


def tenths(draw: Draw, low: int, high: int, step: int = 1) -> Exact:
    """From `low` to `high` tenths in size, with either sign."""
    return Exact(draw.sign() * draw.integer(low, high, step), 10)
