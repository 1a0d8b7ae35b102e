"""A TOML question as the boxes of a form, and back. What was not retyped stays as it was."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from quizsmith.app.course.toml_changes import Data, on_one_line, saying
from quizsmith.record.question import CHOICE_LETTERS
from quizsmith.runtime.errors import InputError

Row = dict[str, str]

_HEADING = ("title", "minutes", "level", "prompt")
_FIXED = (*_HEADING, "points", "why")
FIELDS = {
    "choice": _FIXED,
    "multi": _FIXED,
    "truth": (*_FIXED, "answer"),
    "number": (*_FIXED, "answer", "decimals", "unit"),
    "text": (*_HEADING, "points", "answer", "marking"),
    "calculation": (*_HEADING, "require"),
}
_NUMBERS = ("minutes", "points", "decimals")
_LINES = ("marking", "require")
_SHORT_FOR = {"steps": "formula", "ask": "prompt"}
_CELLS = {"steps": ("formula", "label"), "ask": ("prompt", "decimals", "points", "unit", "meaning")}


@dataclass(frozen=True)
class Form:
    kind: str
    fields: Row = field(default_factory=dict)
    tables: dict[str, dict[str, Row]] = field(default_factory=dict)
    """Each table's rows in order. A row from the file goes by its place there, from "0"."""
    right: tuple[str, ...] = ()
    """The rows of the right choices."""


def form_of(text: str) -> Form | None:
    """None if no form can show it."""
    with suppress(ValueError, TypeError, AttributeError, LookupError, RecursionError):
        data = tomllib.loads(text)
        kind = _kind(data)
        fields = {name: _shown(data.get(name, "")) for name in FIELDS[kind]}
        fields["topic"] = data.get("id", "").partition(".")[0]
        if kind == "calculation":
            return Form(kind, fields, _calculation_rows(data))
        if kind not in ("choice", "multi"):
            return Form(kind, fields)
        choices = list(map(_shown, data["choices"]))
        wrong = {_place_of(c, choices): why for c, why in data.get("wrong", {}).items()}
        rows = {str(n): {"text": c, "wrong": wrong.get(str(n), "")} for n, c in enumerate(choices)}
        right = data["answer"] if kind == "multi" else [data["answer"]]
        return Form(kind, fields, {"choices": rows}, tuple(_place_of(c, choices) for c in right))
    return None


def filled_in(text: str, form: Form, topics: Mapping[str, str], *, is_new: bool) -> str:
    """`text` with the form's changes. A new question's id follows its topic and title."""
    data, before = tomllib.loads(text), form_of(text) or Form(form.kind)
    typed = {name: form.fields.get(name, "") for name in ("topic", *FIELDS[form.kind])}
    changed = {name for name in typed if typed[name] != before.fields.get(name, "")}
    if is_new and (changed & {"topic", "title"} or "id" not in data):
        id = _id(typed["topic"], typed["title"], topics)
        data = {"id": id} | data | {"id": id}
    for name in FIELDS[form.kind]:
        if name in changed:
            _put(
                data, name, typed[name], name, is_number=form.kind == "number" and name == "answer"
            )
    if form.kind == "calculation":
        _put_calculation(data, form, before)
    elif not typed["prompt"]:
        raise InputError("the question is empty.", "Type what students are asked.", place="prompt")
    elif form.kind in ("choice", "multi"):
        if not form.right or _choices(form) != _choices(before):
            _put_choices(data, form)
    elif not typed["answer"]:
        raise InputError("there is no answer yet.", "Give the right one.", place="answer")
    elif form.kind == "truth":
        data["answer"] = typed["answer"] == "true"
    return saying(text, data)


def _kind(data: Data) -> str:
    if any(key in data for key in ("draw", "steps", "ask", "method")):
        return "calculation"
    answer = data["answer"]
    if data.get("choices"):
        return "multi" if isinstance(answer, list) else "choice"
    return {bool: "truth", int: "number", float: "number", str: "text"}[type(answer)]


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(value)
    return value.strip() if isinstance(value, str) else on_one_line(value)


def _place_of(answer: object, choices: list[str]) -> str:
    """A file names a choice by its text, or by its letter."""
    text = _shown(answer)
    alike = [choice for choice in choices if choice.casefold() == text.casefold()]
    if text not in choices:
        letters = dict(zip(CHOICE_LETTERS, choices, strict=False))
        text = alike[0] if len(alike) == 1 else letters[text.upper()]
    return str(choices.index(text))


def _choices(form: Form) -> list[tuple[Row, bool]]:
    rows = form.tables.get("choices", {}).items()
    return [(row, key in form.right) for key, row in rows if row.get("text") or key in form.right]


def _id(topic: str, title: str, topics: Mapping[str, str]) -> str:
    if not topic:
        raise InputError("there is no topic yet.", "Pick one, or type a new one.", place="topic")
    if not title:
        raise InputError("there is no title yet.", "Give it a short one.", place="title")
    known = {said.casefold(): name for name in topics for said in (name, topics[name])}
    return f"{known.get(topic.casefold()) or _slug(topic)}.{_slug(title)}"


def _slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain))[:60] or f"{crc32(text.encode()):x}"


def _number(text: str) -> int | float | None:
    text = text.replace("−", "-")
    if re.fullmatch(r"[-+]?\d{1,100}", text):
        return int(text)
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", text) else None


def _put(table: Data, name: str, text: str, place: str, *, is_number: bool = False) -> None:
    if not text:
        table.pop(name, None)
    elif is_number or name in _NUMBERS:
        table[name] = _number(text)
        if table[name] is None:
            remedy = "Type it like 1250.5, with no commas or units."
            raise InputError(f'"{text}" is not a number.', remedy, place=place)
    elif name in _LINES:
        table[name] = [line.strip() for line in text.splitlines() if line.strip()]
    else:
        table[name] = text


def _put_choices(data: Data, form: Form) -> None:
    rows = {key: row for key, row in form.tables.get("choices", {}).items() if row.get("text")}
    right = [row["text"] for key, row in rows.items() if key in form.right]
    if len(rows) < 2:
        raise InputError("there are too few choices.", "Give two or more.", place="choices")
    if not right or len(right) < len(form.right):
        remedy = "Mark what is right, and leave no marked choice empty."
        raise InputError("the answer is not clear yet.", remedy, place="choices")
    data["choices"] = [row["text"] for row in rows.values()]
    data["answer"] = right if form.kind == "multi" else right[0]
    if form.kind == "choice":
        data["wrong"] = {row["text"]: row["wrong"] for row in rows.values() if row.get("wrong")}
        if not data["wrong"]:
            del data["wrong"]


def _in_full(section: str, entry: Any) -> Data:
    return {_SHORT_FOR[section]: entry} if isinstance(entry, str) else dict(entry)


def _calculation_rows(data: Data) -> dict[str, dict[str, Row]]:
    rows = {
        "draw": [{"name": n, "value": _drawn_shown(v)} for n, v in data.get("draw", {}).items()],
        "mistakes": [
            {"name": step, "mistake": mistake, "formula": formula.strip()}
            for step, mistakes in data.get("mistakes", {}).items()
            for mistake, formula in mistakes.items()
        ],
    }
    for section, cells in _CELLS.items():
        rows[section] = [
            {"name": name}
            | {cell: _shown(_in_full(section, entry).get(cell, "")) for cell in cells}
            for name, entry in data.get(section, {}).items()
        ]
    return {name: {str(n): row for n, row in enumerate(table)} for name, table in rows.items()}


def _drawn_shown(value: object) -> str:
    if isinstance(value, list) and _listed(text := ", ".join(map(str, value))) == value:
        return text
    return value.strip() if isinstance(value, str) else on_one_line(value)


def _listed(text: str) -> list[object] | None:
    """A comma needs its space, so that 1,000 is never two values."""
    if ", " not in text or any(mark in text for mark in "([{"):
        return None
    items = [item.strip() for item in text.split(", ")]
    return [item if _number(item) is None else _number(item) for item in items]


def _drawn(text: str, place: str) -> object:
    if not text.startswith(("[", "{")):
        return _listed(text) or (text if _number(text) is None else _number(text))
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        remedy = "Type a list without brackets, as in: tea, jam, rice."
        raise InputError("this list cannot be read.", remedy, place=place) from None


def _put_calculation(data: Data, form: Form, before: Form) -> None:
    for section in ("draw", "steps", "mistakes", "ask"):
        rows = {k: row for k, row in form.tables.get(section, {}).items() if any(row.values())}
        old_rows = before.tables.get(section, {})
        if list(rows.items()) == list(old_rows.items()):
            continue
        old = dict(zip(old_rows, data.get(section, {}).values(), strict=False))
        table: Data = {}
        for key, row in rows.items():
            name, old_row = row.get("name", ""), old_rows.get(key, {})
            into, place = table, f"{section}, {name}"
            if section == "mistakes" and name:
                into, name = table.setdefault(name, {}), row.get("mistake", "")
            if not name or name in into:
                cause = f'two rows are named "{name}".' if name else "a row has no name."
                raise InputError(cause, "Give each its own.", place=section)
            if section == "mistakes":
                into[name] = row.get("formula", "")
            elif section == "draw":
                value = row.get("value", "")
                into[name] = old[key] if value == old_row.get("value") else _drawn(value, place)
            else:
                entry = _in_full(section, old.get(key, {}))
                for cell in _CELLS[section]:
                    if row.get(cell, "") != old_row.get(cell, ""):
                        _put(entry, cell, row.get(cell, ""), place)
                short = _SHORT_FOR[section]
                is_short = list(entry) == [short] and not isinstance(old.get(key), dict)
                into[name] = entry[short] if is_short else entry
        data[section] = table
    if not data.get("ask"):
        raise InputError("nothing is asked yet.", "Name a step, and ask for it.", place="ask")
