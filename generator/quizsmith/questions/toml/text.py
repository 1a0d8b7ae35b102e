"""The text of a TOML question. Its `{{ values }}` are looked up, and never computed."""

import re
from collections.abc import Mapping
from typing import Any

from quizsmith.questions.problem import Problem
from quizsmith.questions.toml.formulas import look_up
from quizsmith.questions.toml.sample import Output, Sample, Word
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.tomlfile import texts_in
from quizsmith.tables.header import ROW_NAMES
from quizsmith.working import text
from quizsmith.working.numbers import MINUS, Inexact, Number, exact, fixed, show
from quizsmith.working.sheet import LONGEST_COLUMN

_SLOT = re.compile(r"\{\{(?!\{)\s*([^{}]*?)\s*\}\}")
_LOOKUP = re.compile(r"(\w+)((?:\.\w+)*)(?:\s*\|\s*(?:(row|table)|fixed\((\d)\)))?")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_LONGEST = 50_000
_MOST_PLACES = 6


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


def filled(
    template: str, values: Mapping[str, Any], *, is_plain: bool = False, may_round: bool = False
) -> str:
    """A list prints as "4, 7 and 9", or with `| row` side by side. `| fixed(2)` pads or rounds.

    Text that `is_plain` is for a figure or a method, and is not Markdown. A key `may_round`.
    """
    length = 0

    def value(slot: re.Match[str]) -> str:
        nonlocal length
        lookup = _LOOKUP.fullmatch(slot[1])
        if not lookup or lookup[1] not in values:
            if " " not in slot[0] and _is_in_maths(template, slot.start()):
                return slot[0]  # LaTeX's own braces.
            advice = "Only a name may stand there: work the value out under [draw]."
            if "|" in slot[1]:
                advice = "After a name, | may be followed by table, row or fixed(2)."
            raise InputError(
                f"no value {slot[0]}.", suggestion(lookup[1], values) if lookup else advice
            )
        name, fields, layout, places = lookup.groups()
        found = look_up(name + fields, values)
        if is_plain and isinstance(found, str):
            return found
        if may_round and isinstance(found, Number) and not _is_short(found, places):
            found = Inexact(found)
        printed = _printed(found, slot[0], layout, int(places) if places else None)
        if (length := length + len(printed)) > _LONGEST:
            raise InputError(f"its values come to over {_LONGEST:,} characters.", "Show fewer.")
        before, after = template[: slot.start()].rstrip(), template[slot.end() :]
        is_operand = before.endswith(("+", "-", MINUS, "times", "cdot")) or after.startswith("^")
        is_compound = printed.startswith(MINUS) or ("×" in printed and after.startswith("^"))
        needs_brackets = is_operand and is_compound and _is_in_maths(template, slot.start())
        return f"({printed})" if needs_brackets else printed

    template = _with_dollars(template)
    return _SLOT.sub(value, template).strip()


def printed_in(template: str) -> list[str]:
    """The values and fields that it prints: `x`, `cars.mpg`."""
    lookups = map(_LOOKUP.fullmatch, _SLOT.findall(template))
    return [lookup[1] + lookup[2] for lookup in lookups if lookup]


def _with_dollars(template: str) -> str:
    """Maths pasted from a platform, as \\( x \\) or \\[ x \\]."""
    template = re.sub(r"\\\(\s*(.+?)\s*\\\)", r"$\1$", template)
    return re.sub(r"(?ms)^\\\[\s*(.+?)\s*\\\]$", r"$$\1$$", template)


def _is_in_maths(template: str, place: int) -> bool:
    from quizsmith.output.text.markdown import formulas

    slot = _SLOT.match(template, place)
    marked = f"{template[:place]}1\ue000{template[slot.end() if slot else place :]}"
    return any("\ue000" in latex for latex in formulas(_SLOT.sub("1", marked)))


def _printed(value: object, slot: str, layout: str | None, places: int | None) -> str:
    if isinstance(value, Output):
        return f"\n\n{text.code(value.text)}\n\n"
    if isinstance(value, Sample) and value.is_handout and not layout:
        return f"`{value.file}`"
    rows = value.rows if isinstance(value, Sample) else len(value) if type(value) is list else 0
    if rows > LONGEST_COLUMN:
        raise InputError(
            f"{slot} would print {rows:,} rows, and the limit is {LONGEST_COLUMN}.",
            "Draw fewer, show a plot, or hand them out as a file with handout = true.",
        )
    if isinstance(value, Sample):
        heads = ["" if name == ROW_NAMES else Word(name).markdown for name in value]
        columns = [_cells(column, slot, places) for column in value.values()]
        lines = [[head, *column] for head, column in zip(heads, columns, strict=True)]
        header, *body = lines if layout == "row" else zip(*lines, strict=True)
        return f"\n\n{text.table(header, body)}\n\n"
    if isinstance(value, list):
        cells = [_printed(item, slot, None, places) for item in value]
        return f"\n\n{text.table(cells)}\n\n" if layout else text.listed(cells)
    if isinstance(value, Word):
        return value.markdown
    if isinstance(value, dict):
        raise InputError(
            f"{slot} is a table.",
            f"Name one of its fields, as in name.{next(iter(value), 'field')}.",
        )
    if isinstance(value, bool) or not isinstance(value, Number):
        return str(value)
    # A step's result may be rounded; a value that the working starts from may not.
    if hasattr(value, "step") or isinstance(value, Inexact):
        return show(value) if places is None else fixed(value, places)
    try:
        return text.given(value, places)
    except ValueError:
        raise InputError(
            f"{slot} would show {float(value):g} rounded, though it is used in full.",
            "Round it where it is drawn, as in round(x, 2), or for a file with decimals = 2.",
        ) from None


def _is_short(number: Number, places: str | None) -> bool:
    return not 10 ** int(places or _MOST_PLACES) % exact(number).denominator


def _cells(column: list[Any], slot: str, places: int | None) -> list[str]:
    """Its numbers are padded to the same places."""
    cells = [_printed(cell, slot, None, places) for cell in column]
    if places is not None or any(isinstance(cell, str) for cell in column) or "×" in str(cells):
        return cells
    most = max(len(cell.partition(".")[2]) for cell in cells)
    return [_printed(cell, slot, None, most) for cell in column]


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
