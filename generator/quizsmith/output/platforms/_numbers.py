"""A number part as a platform takes it: plain digits, and words on how to type them."""

import math
from decimal import Decimal
from fractions import Fraction

from quizsmith.record.question import Answer, Part
from quizsmith.working.numbers import exact, places_once_rounded, rounded

HOW_TO_TYPE = (
    "Type one plain number, such as 1234.5 or -0.75: use a point for decimals and a hyphen for "
    "minus, with no fraction, comma, % sign or unit."
)


def digits(number: Fraction) -> str:
    """A decimal in full, with no exponent, and the minus sign that programs read."""
    places = next(p for p in range(number.denominator) if 10**p % number.denominator == 0)
    return format(Decimal(f"{int(number * 10**places)}e-{places}"), "f")


def as_asked(part: Part, answer: Answer) -> tuple[Fraction, Fraction]:
    """An answer rounded as the part asks, and half a unit in its last place."""
    value = exact(answer)  # type: ignore[arg-type]
    if part.decimals is None:
        return value, Fraction(0)
    places = places_once_rounded(value, part.figures) if part.figures and value else part.decimals
    return rounded(value, places), Fraction(10) ** -places / 2


def accepted_range(part: Part) -> tuple[Fraction, Fraction]:
    """As the key gives it: rounded inward, to one more place than the answer has."""
    answer, _ = as_asked(part, part.answer)
    if part.accept is None or part.decimals is None:
        return answer, answer
    scale = Fraction(10) ** (part.decimals + 1)
    low, high = (exact(end) * scale for end in part.accept)
    return min(answer, math.ceil(low) / scale), max(answer, math.floor(high) / scale)
