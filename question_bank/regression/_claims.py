"""Statements to judge, each drawn in its true or its false form."""

from collections.abc import Sequence
from typing import NamedTuple

from quizsmith import Draw, Statement


class Claim(NamedTuple):
    true: str
    false: str
    why: str


def statements(draw: Draw, claims: Sequence[Claim], count: int = 4) -> list[Statement]:
    """Some are true and some false. No claim comes in both forms, so none gives another away."""
    true = draw.integer(1, count - 1)
    return [
        Statement(claim.true if place < true else claim.false, place < true, claim.why)
        for place, claim in enumerate(draw.pick(claims, count))
    ]
