"""Makes a TOML text say something else, and keeps its comments and what layout it can."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from quizsmith.runtime.errors import InputError

Data = dict[str, Any]

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*)''', re.DOTALL
)


def saying(text: str, wanted: Data) -> str:
    """A comment whose line has gone moves to the end."""
    for start in (text, ""):
        # Not every layout can be edited in place, so the result is read back.
        with suppress(TOMLKitError, ValueError):
            document = tomlkit.parse(start)
            _change(document, tomllib.loads(start), wanted, is_top=True)
            changed = tomlkit.dumps(document)
            read = tomllib.loads(changed)
            if read.keys() == wanted.keys() and all(_same(read[k], wanted[k]) for k in read):
                kept = _comments(changed)
                lost = [comment for comment in _comments(text) if comment not in kept]
                return "\n".join([changed.rstrip("\n"), *lost, ""]) if lost else changed
    raise InputError("the form cannot make this change.", "Undo it, and make it in TOML.")


def on_one_line(value: object) -> str:
    return str(tomlkit.item(_inline(value)).as_string())


def _change(table: Any, old: Data, new: Data, *, is_top: bool = False) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        before = old.get(key)
        if _same(before, value):
            continue
        are_tables = isinstance(before, dict) and isinstance(value, dict)
        if are_tables and list(value) == [k for k in before | value if k in value]:
            _change(table[key], old[key], value)
        elif is_top and isinstance(value, dict):
            table[key] = {name: _inline(item) for name, item in value.items()}
        else:
            table[key] = _inline(value)


def _inline(value: object) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return tomlkit.string(value, literal=True)
    return value


def _same(one: object, other: object) -> bool:
    """Unlike ==, it tells 1 from true, and minds the order of a table."""
    return json.dumps(one, default=str) == json.dumps(other, default=str)


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]
