"""Reads a typed answer. templates/web/typed.js does the same, and generated cases test both."""

import re
import unicodedata
from dataclasses import dataclass, replace

from quizsmith.record.question import CHOICE_LETTERS, Answer, Part
from quizsmith.working.expression import ExpressionError, evaluate, parse
from quizsmith.working.numbers import Degenerate, with_carets

LONGEST = 120

_LARGEST = 1e100
_SPELLINGS = str.maketrans("−–—×÷⁄∙⋅•’", "---*//···'")
_NUMERAL = re.compile(r"([-+]?) ?([\d.,][\d.,' ]*?)(?:e([-+]?\d{1,2}))? ?(%?)", re.ASCII)
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
_DATE = re.compile(r"\d{1,4}([-/])\d{1,2}\1\d{2,4}|\d{4}([-/])\d{1,2}\2\d", re.ASCII)
_WORDS = re.compile(r"(.*[\d)]) ?([a-zµμ°][a-zµμ°/ ]*(?:\^\(\d\))?)\.?")
# These change the number before them, or take it back.
_NOT_UNITS = re.compile(
    r"\b(hundred|thousand|[mb]illion|k|bn|pi|e|x|i|sqrt|root|exp|ln|squared|cubed|or|not|less|more"
    r"|negative|minus|over|half|third|quarter|fifth|tenth)s?\b|^(st|nd|rd|th)s?$"
)


@dataclass(frozen=True)
class Reading:
    value: float
    places: int | None = None
    """The decimal places typed; None for arithmetic."""
    is_per_cent: bool = False
    words: str = ""
    """What followed the number, if that was not the unit asked for."""


def read_number(typed: str, part: Part) -> list[Reading]:
    """Every way to read it: none if it is unreadable, and two if it is ambiguous."""
    if len(typed) > LONGEST:
        return []
    text = re.sub(r"(?<!\d)\d+(?=[¼-¾⅐-⅞])", r"\g<0> ", typed, flags=re.ASCII)
    text = re.sub(r" ?per ?cent$", "%", _plain(text))
    unit = re.sub(r"^per ?cent$", "%", _plain(part.unit))
    for ending in (unit, unit.removesuffix("s")):
        text = text.removesuffix(ending).strip()
    text = re.sub(r"^[^\d=≈]*[=≈]|[$€£¥]", "", text, flags=re.ASCII).strip()
    if not text.isascii() and any(letter.isdigit() and not letter.isascii() for letter in text):
        return []
    found = _WORDS.fullmatch(text)
    if found and not _NOT_UNITS.search(found[2]):
        return [replace(reading, words=found[2]) for reading in _readings(found[1], part)]
    return _readings(text, part)


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", with_carets(typed)).translate(_SPELLINGS)
    return " ".join(text.lower().split())


def _readings(text: str, part: Part) -> list[Reading]:
    # A raised point between digits is a decimal mark, except in 2·10^3 or 1.5·2.
    if "." not in text and not re.search(r"·\d+·", text):
        text = re.sub(r"(?<=\d)·(?=\d)(?!10 ?\^)", ".", text)
    numeral = _NUMERAL.fullmatch(text)
    if not numeral:
        return [] if _DATE.fullmatch(text) else _arithmetic(text)
    sign, body, exponent, percent = numeral.groups()
    power = int(exponent or 0) - 2 * bool(percent)
    readings = []
    for whole, decimals in _splits(body):
        value = float(f"{sign}{whole or 0}.{decimals}0e{power}") + 0.0
        readings.append(Reading(value, len(decimals) - power, bool(percent)))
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
    text = text.replace("**", "^").replace("·", "*")
    text = re.sub(r"^([-+]?) ?(\d+) (\d+ ?/ ?\d+)$", r"\1(\2+\3)", text)
    text = re.sub(r"^([-+]?\d+),(\d\d?)(?= ?[*x] ?10 ?\^)", r"\1.\2", text)
    text = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", "*", text)
    text = re.sub(rf"√ ?({_DECIMAL})", r"sqrt(\1)", text).replace("√", "sqrt")
    text = re.sub(r"(?<=[\d)]) ?(?=sqrt|\()", "*", text)
    if not re.fullmatch(r"(?:[-+*/^() .0-9]|(?:sqrt|exp|ln) ?\()+", text) or "**" in text:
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
