"""Divides a question's marks among its parts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from quizsmith.record.question import DrawnQuestion
from quizsmith.working.numbers import exact
from quizsmith.working.writeup.steps import plain_number

Drawn = TypeVar("Drawn", bound=DrawnQuestion)

_GRIDS = tuple(Fraction(1, n) for n in (2, 4, 10, 20, 100, 10_000))


def divide(total: float, weights: Sequence[float]) -> list[Fraction]:
    """Shares that sum to exactly `total`, in halves. If a part would get none, in smaller steps."""
    whole = exact(total)
    ideal = [whole * exact(weight) / sum(map(exact, weights)) for weight in weights]
    earning = [index for index, share in enumerate(ideal) if share]
    for grid in _GRIDS:
        if whole % grid or whole < grid * len(earning):
            continue
        shares = [max(grid, share // grid * grid) if share else Fraction(0) for share in ideal]
        while sum(shares) > whole:
            spare = (index for index in earning if shares[index] > grid)
            shares[max(spare, key=lambda i: shares[i] - ideal[i])] -= grid
        while sum(shares) < whole:
            shares[min(earning, key=lambda i: shares[i] - ideal[i])] += grid
        return shares
    return ideal


def with_points(question: Drawn, total: float | None) -> Drawn:
    """`question` worth `total` marks, or what its author gave it."""
    weights = [part.weight for part in question.parts]
    shares = weights if total is None else divide(total, weights)
    return with_shares(question, shares)


def with_shares(question: Drawn, shares: Sequence[float | Fraction]) -> Drawn:
    parts = zip(question.parts, shares, strict=True)
    return replace(question, parts=tuple(replace(p, points=plain_number(s)) for p, s in parts))
