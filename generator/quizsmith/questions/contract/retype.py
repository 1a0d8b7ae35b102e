"""Reads printed maths back, as someone with a calculator would, and finds what is false in it."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from quizsmith.working.expression import ExpressionError, evaluate, parse, variables
from quizsmith.working.numbers import Degenerate, Number, same, size, with_carets

_RELATION = re.compile(r"(=|≈|\\approx)")
_DECIMAL = re.compile(r"-?\d+(?:\.(\d+))?")
_GROUP = r"\{([^{}]*)\}"
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\\left\|", "abs("),
        (r"\\right\||\\right\\r(?:floor|ceil)", ")"),
        (r"\\left\\l(floor|ceil)", r"\1("),
        (r"\\left|\\right|\\[ ,]", ""),
        (r"\\times|\\cdot\b|×", "*"),
        (r"\\log_\{(2|10)\}", r"log\1"),
        (r"\\operatorname\{(\w+)\}", r"\1"),
        (r"\\(ln|sin|cos|tan|min|max)\b", r"\1"),
        (r"(\d+)!", r"factorial(\1)"),
        (r"(\([^()]*\))!", r"factorial\1"),
        (r"(?<=\d) *(?=\\sqrt)", "*"),
    )
]
_STACKED = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (rf"\\frac{_GROUP}{_GROUP}", r"((\1)/(\2))"),
        (rf"\\binom{_GROUP}{_GROUP}", r"choose(\1,\2)"),
        (rf"\\sqrt\[([^\]{{]*)\]{_GROUP}", r"root(\2,\1)"),
        (rf"\\sqrt{_GROUP}", r"sqrt(\1)"),
        (rf"\be\^{_GROUP}", r"exp(\1)"),
        (rf"\^{_GROUP}", r"^(\1)"),
    )
]


def false_claim(latex: str, *, must_read: bool = False) -> str | None:
    """The first `=` or `≈` between numbers that does not hold.

    `=` must be exact. `≈` may be out by one unit in the last place of the number after it,
    or may round to a whole number with two or more significant figures: 90112 ≈ 90100.
    With `must_read`, a line that shows no arithmetic to retype is at fault too.
    """
    sides = _RELATION.split(latex.replace("−", "-"))
    values = [_value(side) for side in sides[::2]]
    if must_read and r"\cdots" not in latex and values[-1] is None and sides[-1].strip():
        return f"{latex} does not end in a number"
    for index, (left, right) in enumerate(pairwise(values)):
        before, relation, after = sides[2 * index : 2 * index + 3]
        if right is None and must_read and index and r"\cdots" not in after and left is not None:
            return f"{after} cannot be retyped"
        if left is None or right is None or same(left, right):
            continue
        is_close = size(left - right) <= _last_place(after, right) or _rounds_to(left, after)
        if relation == "=" or not is_close:
            return f"{before.strip()} {relation} {after.strip()}"
    return None


def _rounds_to(value: Number, printed: str) -> bool:
    """Whether `printed` is a whole number that gives `value` to two or more significant figures."""
    if not re.fullmatch(r"-?\d+0", printed.strip()):
        return False
    whole, digits = int(printed), len(str(int(size(value))))
    units = (10**zeros for zeros in range(1, digits - 1))
    return any(whole % unit == 0 and 2 * size(value - whole) <= unit for unit in units)


def _last_place(printed: str, value: Number) -> Number:
    if number := _DECIMAL.fullmatch(printed.strip()):
        return Fraction(1, 10 ** len(number[1] or ""))
    if power := re.fullmatch(r"(\S+) × 10\^\((-?\d+)\)", with_carets(printed.strip())):
        return _last_place(power[1], value) * Fraction(10) ** int(power[2])
    return size(value) / 100


@lru_cache(maxsize=4096)
def _value(latex: str) -> Number | None:
    text = with_carets(latex)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    while "{" in text:
        before = text
        for pattern, plain in _STACKED:
            text = pattern.sub(plain, text)
        if text == before:
            return None
    try:
        tree = parse(text)
        return None if variables(tree) else evaluate(tree, {})
    except (ExpressionError, Degenerate):
        return None
