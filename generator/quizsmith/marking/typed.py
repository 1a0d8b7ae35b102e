"""Reads a typed answer. templates/web/typed.js does the same, and one table tests both."""

import re
from dataclasses import dataclass

from quizsmith.record.question import CHOICE_LETTERS, Answer, Part
from quizsmith.solver.expression import ExpressionError, evaluate, parse
from quizsmith.solver.numbers import Degenerate

LONGEST = 120

_LARGEST = 1e100
_SPELLINGS = str.maketrans("−–—×·÷", "---**/")
_NUMERAL = re.compile(r"([-+]?) ?([\d.,][\d.,' ]*?)(?:e([-+]?\d{1,2}))? ?(%?)", re.ASCII)
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"


@dataclass(frozen=True)
class Reading:
    value: float
    places: int | None = None
    """The decimal places typed; None for arithmetic."""


def read_number(typed: str, part: Part) -> list[Reading]:
    """Every way to read it: none if it is unreadable, and two if it is ambiguous."""
    if len(typed) > LONGEST:
        return []
    text = " ".join(typed.translate(_SPELLINGS).lower().split())
    for unit in (part.unit.lower(), part.unit.lower().removesuffix("s")):
        text = text.removesuffix(unit).strip()
    text = re.sub(r"^[^\d=≈]*[=≈]|[$€£¥]", "", text).strip()
    numeral = _NUMERAL.fullmatch(text)
    if not numeral:
        return _arithmetic(text)
    sign, body, exponent, percent = numeral.groups()
    power = int(exponent or 0) - 2 * bool(percent)
    readings = []
    for whole, decimals in _splits(body):
        value = float(f"{sign}{whole or 0}.{decimals}0e{power}") + 0.0
        readings.append(Reading(value, len(decimals) - power))
    if len(readings) > 1 and part.decimals is None:
        return readings[:1]  # A count has no decimals, so its comma marks thousands.
    return readings


def _splits(body: str) -> list[tuple[str, str]]:
    """The digits before and after the decimal mark. A lone point is always one."""
    found = []
    for mark, grouping in ((r"\.", "[, ']"), (",", "[. ']")):
        whole = rf"\d*|[1-9]\d{{0,2}}(?:{grouping}\d{{3}})+"
        if (match := re.fullmatch(rf"({whole})(?:{mark}(\d*))?", body)) and any(match.groups()):
            found.append((re.sub(r"\D", "", match[1]), match[2] or ""))
    return found if "," in body else found[:1]


def _arithmetic(text: str) -> list[Reading]:
    text = text.replace("**", "^").replace("²", "^2").replace("³", "^3")
    text = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", "*", text)
    text = re.sub(rf"√ ?({_DECIMAL})", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(r"(?<=[\d)]) ?(?=sqrt|\()", "*", text)
    if not re.fullmatch(r"(?:[-+*/^() .0-9]|sqrt|exp|ln)+", text):
        return []
    try:
        value = float(evaluate(parse(re.sub(r"(?<![\d.])0+(?=\d)", "", text)), {}))
    except (ExpressionError, Degenerate, KeyError):
        return []
    return [Reading(value + 0.0)] if abs(value) < _LARGEST else []


def read_letters(typed: str, part: Part) -> Answer | None:
    """The choices meant by `b`, `(B)`, `a, c`, `ac` or `1-C 2-A`; None if that is unclear."""
    text = typed.strip().upper()
    if part.kind == "multi" and text == "NONE":
        return ()
    if len(text) > LONGEST:
        return None
    if part.kind == "match" and (pairs := re.findall(r"([0-9]+)\W*([A-Z])", text)):
        ordered = sorted((int(number), letter) for number, letter in pairs)
        is_whole = [number for number, _ in ordered] == list(range(1, len(part.items) + 1))
        if not is_whole or len(re.findall("[A-Z]", text)) != len(pairs):
            return None
        text = "".join(letter for _, letter in ordered)
    letters = re.sub(r"\b(AND|THEN)\b|[\s,;.()\[\]&/>→–-]", "", text)
    # Where the choices are points named P, Q and R, their own names will do.
    if all(
        len(choice) == 1 and choice > CHOICE_LETTERS[len(part.choices) - 1]
        for choice in part.choices
    ):
        letters = letters.translate(dict(zip(map(ord, part.choices), CHOICE_LETTERS, strict=False)))
    if not letters or not set(letters) <= set(CHOICE_LETTERS[: len(part.choices)]):
        return None
    picks = tuple(map(CHOICE_LETTERS.index, letters))
    match part.kind:
        case "choice":
            return picks[0] if len(picks) == 1 else None
        case "order":
            return picks if sorted(picks) == list(range(len(part.choices))) else None
        case "match":
            return picks if len(picks) == len(part.items) else None
    # A repeated letter means a word such as "add", not a set of choices.
    return tuple(sorted(picks)) if len(set(picks)) == len(picks) else None
