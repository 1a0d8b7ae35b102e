"""Whether a hint would show the answer to its part, or to a later one."""

import re
from typing import cast

from quizsmith.record.question import DrawnQuestion, FormulaStep, Part, Step, TableStep, indexes

_SCRIPT = re.compile(r"[_^](\{\w+\}|\d)")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def numbers_in(text: str) -> list[str]:
    """Without their signs. A subscript or a power is not one."""
    return _NUMBER.findall(re.sub(r"(?<=\d)(\{,\}|\\,)(?=\d{3})", "", _SCRIPT.sub("", text)))


def mentions(text: str, choice: str) -> bool:
    flags = re.IGNORECASE if len(choice) > 1 else re.NOFLAG
    return bool(re.search(rf"(?<!\w){re.escape(choice.rstrip('.'))}(?!\w)", text, flags))


def gives_away(question: DrawnQuestion, part: Part, hint: Step) -> bool:
    text = _text_of(hint)
    for other in question.parts[question.parts.index(part) :]:
        if other.shown:
            if any(_is_answer(number, question, other) for number in numbers_in(text)):
                return True
        # A part's own formula may work out one choice's score, whether or not it wins.
        elif not (other is part and isinstance(hint, FormulaStep)) and _singles_out(
            text, other, part.prompt
        ):
            return True
    return False


def _text_of(hint: Step) -> str:
    if isinstance(hint, FormulaStep):
        # A formula in symbols is the same whatever the numbers are.
        return " ".join([hint.label, *(() if hint.formula else hint.line[1:]), hint.answer])
    if isinstance(hint, TableStep):
        return " | ".join(cell for row in (hint.header, *hint.rows) for cell in row)
    return "" if hint.kind == "figure" else f"{hint.label} {hint.text}"


def _is_answer(number: str, question: DrawnQuestion, part: Part) -> bool:
    value = float(number)
    right = abs(question.value_of(part.step) if part.step else cast(float, part.answer))
    low, high = part.accept or (right, right)
    places = len(number.partition(".")[2])
    is_rounded = places >= 2 and abs(value - right) <= 0.51 * 10**-places
    return is_rounded or value == right or low <= value <= high or low <= -value <= high


def _singles_out(text: str, part: Part, prompt: str) -> bool:
    """It names right choices and no others, which the prompt has not already done."""
    if part.kind not in ("choice", "multi"):
        return False
    named = {n for n, c in enumerate(part.choices) if mentions(text, c) and not mentions(prompt, c)}
    return bool(named) and named <= set(indexes(part.answer))
