"""Exact and inexact numbers, and the one way in which they are rounded and printed."""

import math
import re
from fractions import Fraction

Number = int | Fraction | float
"""Rational work is an `int` or a `Fraction`. A `float` is inexact."""

MINUS = "−"
FIGURES = 4
"""The fewest significant figures to which an intermediate result is printed."""

HUGE = 10**15
"""From here on, a stored number cannot hold every digit."""

_TINY = 1e-8
_MOST_FIGURES = 12
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Degenerate(Exception):
    """The numbers admit no answer: a draw is rejected, and a user's table gets the message."""


class Exact(Fraction):
    """A fraction that prints as a decimal. `step` names the step that gave it, if one did."""

    __slots__ = ("step",)
    step: str

    def __str__(self) -> str:
        return show(self)

    def __format__(self, spec: str) -> str:
        return format(show(self), spec)


class Inexact(float):
    """The result of the step named `step`, where it is not rational."""

    __slots__ = ("step",)
    step: str

    def __str__(self) -> str:
        return show(self)


def exact(value: Number | str) -> Exact:
    """The number that `value` reads as: `exact(0.1)` is one tenth."""
    return Exact(float.__repr__(value)) if isinstance(value, float) else Exact(value)


def size(value: Number) -> Number:
    """`abs`, with a type that mypy can follow."""
    return -value if value < 0 else value


def rounded(value: Number, places: int) -> Exact:
    """Round half away from zero."""
    if isinstance(value, float):
        # Binary noise must not decide a tie: 0.12499999999999999 stands for 0.125.
        value = Fraction(f"{float(value):.14g}")
    up, down = (10**places, 1) if places >= 0 else (1, 10**-places)
    top, bottom = abs(value.numerator) * up, value.denominator * down
    units = (2 * top + bottom) // (2 * bottom)
    return Exact((-units if value.numerator < 0 else units) * down, up)


def is_extreme(value: Number) -> bool:
    """Whether it has too many zeros to count by eye."""
    return bool(value) and not _TINY <= size(value) < HUGE


def fixed(value: Number, places: int) -> str:
    """`value` to exactly `places` decimal places, with a true minus sign and never −0.

    An extreme value is a power of ten, 6.02 × 10²³, unless its every whole digit is asked for.
    """
    result = rounded(value, places)
    if (places < 0 or (places > 8 and size(result) < 1)) and is_extreme(result):
        power = -places_for(result, 1)
        lead = fixed(result / Fraction(10) ** power, places + power)
        return f"{lead} × 10{str(power).translate(_SUPERSCRIPTS)}"
    places = max(places, 0)
    digits = str(abs(result.numerator) * 10**places // result.denominator).zfill(places + 1)
    body = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return MINUS + body if result.numerator < 0 else body


def places_for(value: Number, figures: int) -> int:
    """The decimal places that give `figures` significant figures; negative for tens and up."""
    if not value:
        return figures - 1
    return figures - 1 - math.floor(math.log10(abs(float(value))) + 1e-13)


def places_once_rounded(value: Number, figures: int) -> int:
    """As `places_for`, but 9.996 to three figures is 10.0, and so has one place."""
    return places_for(rounded(value, places_for(value, figures)), figures)


def own_places(value: Number) -> int | None:
    """The place of its last digit other than 0, negative for tens; None if it has too many."""
    tries = range(places_for(value, 1), places_for(value, _MOST_FIGURES) + 1)
    return next((places for places in tries if rounded(value, places) == exact(value)), None)


def full_places(value: Number) -> int | None:
    """The places that print `value` in full, or None if nobody would write it all out."""
    if size(value) >= HUGE:
        own = own_places(value)
        return own if own is not None and own <= places_for(value, 7) else None
    if isinstance(value, float):
        if float(f"{float(value):.7g}") != value:
            return None
        value = exact(value)
    bottom = value.denominator
    if bottom == 1:
        return 0
    if 10**15 % bottom:
        return None
    places = next(p for p in range(1, 16) if 10**p % bottom == 0)
    is_short = abs(value.numerator) * 10**places // bottom < 10**7
    return places if places <= 6 and (places <= 4 or is_short) else None


def working_places(value: Number) -> int:
    """The places to which `value` is printed in working, unless a later line needs more."""
    in_full = full_places(value)
    if in_full is not None:
        return in_full
    places = places_for(value, FIGURES)
    return places if size(value) >= HUGE else max(0, places)


def show(value: Number, places: int | None = None) -> str:
    """`value` as working prints it: in full if it is short, else to four figures."""
    return fixed(value, working_places(value) if places is None else places)


def with_carets(text: str) -> str:
    """10⁻³ as 10^(-3)."""
    plain = {raised: usual for usual, raised in _SUPERSCRIPTS.items()}
    return re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"^({power[0].translate(plain)})", text)


def same(first: Number, second: Number) -> bool:
    """Equal, allowing for binary noise where either is inexact."""
    if isinstance(first, float) or isinstance(second, float):
        return math.isclose(first, second, rel_tol=1e-10)
    return first == second
