"""Divides a question's marks among its parts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from quizsmith.record.question import DrawnQuestion
from quizsmith.working.numbers import exact
from quizsmith.working.writeup.steps import plain_number

Drawn = TypeVar("Drawn", bound=DrawnQuestion)

_GRIDS = (Fraction(1, 2), Fraction(1, 4), Fraction(1, 100), Fraction(1, 10_000))
_FAIR = Fraction(1, 4)


def divide(total: float, weights: Sequence[float]) -> list[Fraction]:
    """Shares that sum to exactly `total`: halves or quarters, unless those would be unfair."""
    whole = exact(total)
    ideal = [whole * exact(weight) / sum(map(exact, weights)) for weight in weights]
    for grid in _GRIDS:
        shares = [share // grid * grid for share in ideal]
        neediest = sorted(range(len(ideal)), key=lambda index: shares[index] - ideal[index])
        for index in neediest[: (whole - sum(shares)) // grid]:
            shares[index] += grid
        is_fair = all(abs(s - i) <= _FAIR * i for s, i in zip(shares, ideal, strict=True))
        if is_fair and sum(shares) == whole:
            return shares
    return ideal


def with_points(question: Drawn, total: float | None) -> Drawn:
    """`question` worth `total` marks, or what its author gave it."""
    weights = [part.weight for part in question.parts]
    shares = weights if total is None else divide(total, weights)
    parts = zip(question.parts, shares, strict=True)
    return replace(question, parts=tuple(replace(p, points=plain_number(s)) for p, s in parts))
