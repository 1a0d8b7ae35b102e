"""The text of a TOML question. Its `{{ values }}` are looked up, and never computed."""

import re
from collections.abc import Mapping
from typing import Any

from quizsmith.questions.problem import Problem
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.tomlfile import texts_in
from quizsmith.working import text
from quizsmith.working.numbers import MINUS, Number, fixed, show

_SLOT = re.compile(r"\{\{(?!\{)\s*([^{}]*?)\s*\}\}")
_LOOKUP = re.compile(r"(\w+)(?:\.(\w+))?(?:\s*\|\s*(?:(row)|fixed\((\d)\)))?")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)


class DataProblem(Problem):
    """Its faults are told in TOML's terms, and no other draw would mend them."""

    _HOW_TO_ORDER = (
        "Write out what it stands for, or ask it in a question or a choice part whose "
        "choices = [...] gives the order."
    )
    _LISTS_ARE_WRITTEN = False
    _CLASH = InputError

    def filled(self, template: str, **extra: object) -> str:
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
                f"no value {slot[0]}.", suggestion(lookup[1], values) if lookup else advice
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
        is_compound = printed.startswith(MINUS) or ("×" in printed and after.startswith("^"))
        needs_brackets = is_operand and is_compound and _is_in_maths(template, slot.start())
        return f"({printed})" if needs_brackets else printed

    template = _with_dollars(template)
    return _SLOT.sub(value, template).strip()


def _with_dollars(template: str) -> str:
    """Maths pasted from a platform, as \\( x \\) or \\[ x \\]."""
    template = re.sub(r"\\\(\s*(.+?)\s*\\\)", r"$\1$", template)
    return re.sub(r"(?ms)^\\\[\s*(.+?)\s*\\\]$", r"$$\1$$", template)


def _is_in_maths(template: str, place: int) -> bool:
    from quizsmith.output.text.markdown import formulas

    slot = _SLOT.match(template, place)
    marked = f"{template[:place]}1\ue000{template[slot.end() if slot else place :]}"
    return any("\ue000" in latex for latex in formulas(_SLOT.sub("1", marked)))


def _printed(value: object, slot: str, as_row: bool, places: int | None) -> str:
    if isinstance(value, list):
        cells = [_printed(item, slot, False, places) for item in value]
        return f"\n\n{text.table(cells)}\n\n" if as_row else text.listed(cells)
    if isinstance(value, dict):
        raise InputError(
            f"{slot} is a table.",
            f"Name one of its fields, as in name.{next(iter(value), 'field')}.",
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
            f"{slot} would show {float(value):g} rounded, though it is used in full.",
            "Round it where it is drawn, as in round(x, 2).",
        ) from None


def require_settable(data: object, place: str) -> None:
    """Raises for the first text, anywhere in `data`, that would not print as it was meant."""
    for field, markdown in texts_in(data, place):
        try:
            _require_settable(markdown)
        except InputError as fault:
            raise fault.at("", field) from None


def _require_settable(markdown: str) -> None:
    if not re.search(r"[$\\]", _CODE.sub("", markdown)):
        return
    from quizsmith.output.pdf.for_print import ForPrint

    html = ForPrint(40).block(_SLOT.sub("1", _with_dollars(markdown)))
    if stray := re.search(
        r"\\[A-Za-z]{2,}", re.sub(r"<(pre|code)\b.*?</\1>", "", html, flags=re.DOTALL)
    ):
        raise InputError(
            f'"{stray[0]}" is outside maths, and would print as it is typed.',
            "Put it between dollar signs, with no space just inside them; or, if it is meant "
            "as text, between backticks.",
        )
