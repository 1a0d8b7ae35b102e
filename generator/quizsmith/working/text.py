"""Numbers, lists, tables and equations as Markdown, for prompts and for working."""

import re
from collections.abc import Iterable, Sequence

from quizsmith.working.numbers import MINUS, Number, exact, fixed, is_extreme, own_places, size
from quizsmith.working.steps import Cell
from quizsmith.working.units import singular

_MOST_PLACES = 10


def given(value: Cell, places: int | None = None) -> str:
    """A value with all its digits, padded to `places`. It refuses to round.

    So no question can show one number and work with another.
    """
    if isinstance(value, str):
        return value
    number = exact(value)
    if is_extreme(number) and not places and (own := own_places(number)) is not None:
        return fixed(number, own)
    if 10 ** (_MOST_PLACES if places is None else places) % number.denominator:
        raise ValueError(
            f"{float(number)} cannot be printed in full: round it with rounded() before it is "
            "shown and before it is used"
        )
    return fixed(number, _places(number) if places is None else places)


def table(header: Sequence[Cell], rows: Iterable[Sequence[Cell]] = ()) -> str:
    """A ruled table. The numbers of a column are padded to the same decimal places."""
    columns = map(_padded, zip(*rows, strict=True))
    lines = [list(map(given, header)), ["---"] * len(header), *zip(*columns, strict=True)]
    return "\n".join(
        "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line) + " |"
        for line in lines
    )


def row(values: Sequence[Number]) -> str:
    """Values side by side, each in its own cell."""
    return table(_padded(values))


def listed(values: Iterable[Cell], last: str = "and") -> str:
    """A list such as "4, 7 and 9", with semicolons where "125, 678" could read as one number."""
    texts = [value if isinstance(value, str) else given(value) for value in values]
    is_risky = any(re.match(r"\d{3}(?!\d)", text) for text in texts[1:-1])
    head = ("; " if is_risky else ", ").join(texts[:-1])
    return f"{head} {last} {texts[-1]}" if head else "".join(texts)


def first_few(names: Sequence[str], most: int) -> list[str]:
    """At most `most` of them, and then "3 more" for any others."""
    return [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)


def counted(value: Cell, unit: str) -> str:
    """A number with its plural unit, made singular for one: "3 hours", "1 hour"."""
    text = given(value)
    return f"{text} {singular(unit) if text.lstrip(MINUS) == '1' else unit}"


def compared(gap: Number, unit: str, above: str, below: str, places: int | None = None) -> str:
    """A gap's size, and a word for its sign: "3 hours more". `places` rounds it."""
    amount = counted(size(gap), unit) if places is None else f"{fixed(size(gap), places)} {unit}"
    return f"{amount} {above if gap > 0 else below}"


def changes_by(change: Number, unit: str, places: int) -> str:
    """A change in words: "falls by 2.50 dollars", "rises by 4.1%"."""
    amount = f"{fixed(size(change), places)}{'' if unit == '%' else ' '}{unit}"
    return f"{'rises' if change > 0 else 'falls'} by {amount}"


def linear(coefficients: Iterable[Number], *symbols: str) -> str:
    """LaTeX for an intercept, then a slope for each symbol: `3 - 2x`."""
    return equation(zip(coefficients, ["", *symbols], strict=True))


def equation(terms: Iterable[tuple[Number, str]]) -> str:
    """LaTeX for a sum of coefficients times symbols: `3 - 2x_1 + x_2`. A constant's is ""."""
    text = ""
    for coefficient, name in terms:
        if coefficient:
            factor = "" if name and abs(coefficient) == 1 else given(size(coefficient))
            gap = r"\," if factor and name.startswith("\\text") else ""
            text += f" {'-' if coefficient < 0 else '+'} {factor}{gap}{name}"
    return re.sub(r"^ (?:\+ |(-) )", lambda sign: sign[1] or "", text) or "0"


def code(source: str) -> str:
    """A block in monospace, such as R code or its output."""
    return f"```\n{source.replace(MINUS, '-').strip(chr(10))}\n```"


def plain(text: str) -> str:
    """A user's text, escaped so that none of it is read as Markdown or maths."""
    return re.sub(r"([\\`*_$<>\[\]&|#~!'\"])", r"\\\1", " ".join(text.split()))


def _padded(cells: Sequence[Cell]) -> list[str]:
    numbers = [cell for cell in cells if not isinstance(cell, str)]
    places = None if any(map(is_extreme, numbers)) else max(map(_places, numbers), default=0)
    return [given(cell, places) for cell in cells]


def _places(value: Number) -> int:
    bottom = exact(value).denominator
    return next((p for p in range(_MOST_PLACES) if 10**p % bottom == 0), _MOST_PLACES)
