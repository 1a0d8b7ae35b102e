"""The text of a TOML question. Its `{{ values }}` are looked up, and never computed."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from quizsmith.errors import InputError, suggestion
from quizsmith.questions.problem import Problem
from quizsmith.solver import text
from quizsmith.solver.numbers import MINUS, Number, fixed, show

_SLOT = re.compile(r"\{\{(?!\{)\s*([^{}]*?)\s*\}\}")
_LOOKUP = re.compile(r"(\w+)(?:\.(\w+))?(?:\s*\|\s*(?:(row)|fixed\((\d)\)))?")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_ESCAPES = {"\b": "b", "\t": "t", "\f": "f", "\r": "r", "\n": "n", "\x1b": "e"}
# What is left of a LaTeX command when TOML has read its backslash as an escape.
_SWALLOWED = re.compile(
    r"[\b\f\r\x1b]|\t(?=imes|heta|au\b|ext|ilde|frac|o\b|an\b)|\n(?=(u|eq?|abla)\b.*\$)"
)


class DataProblem(Problem):
    def _fill(self, template: str, **extra: object) -> str:
        return filled(template, self._values | extra)


def filled(template: str, values: Mapping[str, Any]) -> str:
    """A list prints as "4, 7 and 9", or with `| row` side by side. `| fixed(2)` pads or rounds."""

    def value(slot: re.Match[str]) -> str:
        lookup = _LOOKUP.fullmatch(slot[1])
        if not lookup or lookup[1] not in values:
            if " " not in slot[0] and _is_in_maths(template, slot.start()):
                return slot[0]  # LaTeX's own braces.
            advice = "Only a name may stand there: work the value out under [draw]."
            raise InputError(
                f"no value {slot[0]}. {suggestion(lookup[1], values) if lookup else advice}"
            )
        name, field, as_row, places = lookup.groups()
        found = values[name]
        if field:
            if not isinstance(found, dict) or field not in found:
                raise InputError(f'in {slot[0]}, "{name}" has no "{field}".')
            found = found[field]
        printed = _printed(found, slot[0], bool(as_row), int(places) if places else None)
        before, after = template[: slot.start()].rstrip(), template[slot.end() :]
        is_operand = before.endswith(("+", "-", MINUS, "times", "cdot")) or after.startswith("^")
        needs_brackets = (
            is_operand and printed.startswith(MINUS) and _is_in_maths(template, slot.start())
        )
        return f"({printed})" if needs_brackets else printed

    template = _with_dollars(template)
    return _SLOT.sub(value, template).strip()


def _with_dollars(template: str) -> str:
    """Maths pasted from a platform, as \\( x \\) or \\[ x \\]."""
    template = re.sub(r"\\\(\s*(.+?)\s*\\\)", r"$\1$", template)
    return re.sub(r"(?m)^\\\[\s*(.+?)\s*\\\]$", r"$$\1$$", template)


def _is_in_maths(template: str, place: int) -> bool:
    return len(re.findall(r"(?<!\\)\$+(?!\d|\{\{)|\$\$", template[:place])) % 2 == 1


def _printed(value: object, slot: str, as_row: bool, places: int | None) -> str:
    if isinstance(value, list):
        cells = [_printed(item, slot, False, places) for item in value]
        return f"\n\n{text.table(cells)}\n\n" if as_row else text.listed(cells)
    if isinstance(value, dict):
        raise InputError(
            f"{slot} is a table. Name one of its fields, as in name.{next(iter(value), 'field')}."
        )
    if isinstance(value, bool) or not isinstance(value, Number):
        return str(value)
    # A step's result may be rounded; a value that the working starts from may not.
    if hasattr(value, "step"):
        return show(value) if places is None else fixed(value, places)
    try:
        return text.given(value, places)
    except ValueError:
        raise InputError(
            f"{slot} would show {float(value):g} rounded, though it is used in full. Round it "
            "where it is drawn, as in round(x, 2)."
        ) from None


def require_settable(data: object, place: str) -> None:
    """Raises for the first text, anywhere in `data`, that would not print as it was meant."""
    for field, markdown in _texts(data, place):
        try:
            _require_settable(markdown)
        except InputError as fault:
            raise InputError(f"{field}: {fault}") from None


def _texts(data: object, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(data, str):
        yield place, data
    elif isinstance(data, list):
        for number, item in enumerate(data, start=1):
            yield from _texts(item, f"{place} {number}")
    elif isinstance(data, dict):
        for key, item in data.items():
            yield f"{place}, {key}", key
            if key == "symbols" and isinstance(item, dict):
                item = {name: f"${latex}$" for name, latex in item.items()}
            yield from _texts(item, f"{place}, {key}") if key != "image" else ()


def _require_settable(markdown: str) -> None:
    if found := _SWALLOWED.search(markdown.replace("\r\n", "\n")):
        raise InputError(
            f'inside double quotes, TOML reads "\\{_ESCAPES[found[0]]}" as a control character. '
            "Put text that has LaTeX in single quotes: '$\\frac{a}{b}$'."
        )
    if not re.search(r"[$\\]", _CODE.sub("", markdown)):
        return
    from quizsmith.render.html import ForPrint

    html = ForPrint(40).block(_SLOT.sub("1", _with_dollars(markdown)))
    if stray := re.search(
        r"\\[A-Za-z]{2,}", re.sub(r"<(pre|code)\b.*?</\1>", "", html, flags=re.DOTALL)
    ):
        raise InputError(
            f'"{stray[0]}" is outside maths, and would print as it is typed. Put it between dollar '
            "signs, with no space just inside them; or, if it is meant as text, between backticks."
        )
