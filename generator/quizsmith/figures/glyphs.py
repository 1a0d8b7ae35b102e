"""What the bundled fonts hold, and how wide it is."""

import json
import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files

RAISED = dict(zip("0123456789+−=()nipkdT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵖᵏᵈᵀ", strict=True))
LOWERED = dict(zip("0123456789+−=()aehijklmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ", strict=True))
SPACES = {"\u2003": 1, "\u2007": 0.495, "\u2008": 0.245, "\u202f": 0.125, "\u200a": 0.04}
"""Their widths in ems, the widest first."""

_UNKNOWN_WIDTH = 1000


@cache
def italic(letter: str) -> str:
    """The maths italic of a Latin or small Greek letter."""
    if letter in "hϵϕ":
        return {"h": "ℎ", "ϵ": "𝜖", "ϕ": "𝜙"}[letter]
    name = unicodedata.name(letter, "")
    if match := re.fullmatch(r"(?:LATIN (SMALL|CAPITAL)|GREEK (SMALL)) LETTER (\w+)", name):
        with suppress(KeyError):  # Letters such as æ have none.
            return unicodedata.lookup(f"MATHEMATICAL ITALIC {match[1] or match[2]} {match[3]}")
    return letter


@lru_cache(maxsize=16384)
def width(text: str) -> float:
    """In ems, without kerning."""
    widths = _widths()
    return sum(widths.get(character, _UNKNOWN_WIDTH) for character in text) / 1000


def is_bundled(text: str) -> bool:
    return all(map(_widths().__contains__, text))


def gap(ems: float) -> str:
    """Spaces that come to `ems`, to within a fiftieth."""
    spaces = ""
    ems += 0.02
    for space, size in SPACES.items():
        count, ems = divmod(max(0, ems), size)
        spaces += space * int(count)
    return spaces


@cache
def _widths() -> dict[str, int]:
    widths: dict[str, int] = json.loads(
        (files("quizsmith.templates") / "fonts" / "widths.json").read_bytes()
    )
    return widths
