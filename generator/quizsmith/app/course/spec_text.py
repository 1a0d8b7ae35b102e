"""A spec's text, cut so that each question can be changed or moved along with its comments."""

import re
import tomllib
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Item

Changes = Mapping[str, Any]
"""New values by key. None takes a key out, and a dictionary changes the table of that name."""

_QUESTION = r"""(?i)\s*{}\s*["']?question["']?\s*{}"""
_STARTS, _CONTINUES = _QUESTION.format(r"\[\[", "]]"), _QUESTION.format(r"\[+", r"\.")
_INLINE = _QUESTION.format("", r"=\s*\[(?:[ \t]*#.*)?")
_BETWEEN = re.compile(r"(?:[\s,]|#.*)*")
_AFTER = re.compile(r"[ \t]*,?([ \t]*#.*)?")
_OPENING = "question = [\n"


@dataclass(frozen=True)
class SpecText:
    before: str
    questions: tuple[str, ...]
    after: str
    is_inline: bool

    def __str__(self) -> str:
        if self.is_inline:
            return self.before + "".join(self.questions) + self.after
        if not self.questions:
            return f"question = []\n{_spaced(self.before, self.after)}"
        return _spaced(self.before, *self.questions, self.after)

    def with_heading(self, changes: Changes) -> "SpecText":
        if not self.is_inline:
            return replace(self, before=_changed_document(self.before, changes))
        return cut(_changed_document(str(self), changes))

    def with_question(self, index: int, changes: Changes) -> "SpecText":
        document, table = self._parsed(index)
        _change(table, changes)
        text = document.as_string()
        text = text.removeprefix(_OPENING).removesuffix("]") if self.is_inline else text
        questions = (*self.questions[:index], text, *self.questions[index + 1 :])
        return replace(self, questions=questions)

    def adding(self, id: str) -> "SpecText":
        line = f"id = {tomlkit.string(id).as_string()}"
        text = f"  {{ {line} }},\n" if self.is_inline else f"[[question]]\n{line}\n"
        return replace(self, questions=(*self.questions, text))

    def in_order(self, indexes: list[int]) -> "SpecText":
        return replace(self, questions=tuple(self.questions[index] for index in indexes))

    def value(self, index: int, key: str) -> Any:
        """With its comment, if it has one."""
        table = self._parsed(index)[1]
        return table.get(_spelt(table, key))

    def _parsed(self, index: int) -> tuple[tomlkit.TOMLDocument, MutableMapping[str, Any]]:
        text = self.questions[index]
        document = tomlkit.parse(f"{_OPENING}{text}]" if self.is_inline else text)
        return document, next(iter(document.values()))[0]


def cut(text: str) -> SpecText:
    """`text` is valid TOML, with plain line ends."""
    statements = list(_statements(text.rstrip("\n") + "\n"))
    top = list(takewhile(lambda one: not one.lstrip().startswith("["), statements))
    for place, statement in enumerate(top):
        if opening := re.match(_INLINE, statement):
            before, after = "".join(statements[:place]), "".join(statements[place + 1 :])
            if "{" not in statement and "#" not in statement:
                return _cut_tables(list(_statements(before + after)))
            questions, end = _cut_array(statement, opening.end())
            return SpecText(f"{before}{opening[0]}\n", questions, end + after, True)
    return _cut_tables(statements)


def _statements(text: str) -> Iterator[str]:
    """Lines, but those of one long value together."""
    pending = ""
    for line in re.findall(r".*\n", text):
        pending += line
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads(pending)
            yield pending
            pending = ""


def _cut_tables(statements: list[str]) -> SpecText:
    before: list[str] = []
    after: list[str] = []
    questions: list[list[str]] = []
    current = before
    for statement in statements:
        if statement.lstrip().startswith("["):
            comments = _take_comments(current, is_heading=current is before)
            if re.match(_STARTS, statement):
                questions.append(current := [])
            elif questions:
                current = questions[-1] if re.match(_CONTINUES, statement) else after
            current += comments
        current.append(statement)
    return SpecText("".join(before), tuple(map("".join, questions)), "".join(after), False)


def _take_comments(lines: list[str], *, is_heading: bool) -> list[str]:
    """Those at the end that are about what follows: not those that hang from a setting."""
    loose = list(takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(lines)))
    blanks = [place for place, line in enumerate(loose) if not line.strip()]
    start = len(lines) - (blanks[0 if is_heading else -1] if blanks else len(loose))
    taken, lines[start:] = lines[start:], []
    return taken


def _cut_array(statement: str, place: int) -> tuple[tuple[str, ...], str]:
    """Each question on a line of its own, and what closes the array."""
    questions = []

    def comments() -> tuple[str, int]:
        gap = _BETWEEN.match(statement, place)
        assert gap
        return "".join(f"  {line}\n" for line in re.findall("#.*", gap[0])), gap.end()

    for table in next(iter(tomlkit.parse(statement).values())):
        above, start = comments()
        beside = _AFTER.match(statement, start + len(table.as_string()))
        assert beside
        questions.append(f"{above}  {table.as_string()},{beside[1] or ''}\n")
        place = beside.end()
    below, end = comments()
    return tuple(questions), below + statement[end:]


def _spaced(*pieces: str) -> str:
    return "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip()) + "\n"


def _changed_document(text: str, changes: Changes) -> str:
    document = tomlkit.parse(text)
    _change(document, changes)
    return document.as_string()


def _change(table: Any, changes: Changes) -> None:
    for name, value in changes.items():
        key = _spelt(table, name)
        if isinstance(value, dict):
            inner = table.get(key, tomlkit.inline_table())
            _change(inner, value)
            if inner and key in table:
                continue
            value = inner or None
        if value is not None:
            table[key] = value
        elif key in table:
            gone = table.pop(key)
            comment = gone.trivia.comment if isinstance(gone, Item) else ""
            if comment and not isinstance(table, InlineTable):
                table.add(tomlkit.comment(comment.removeprefix("#").strip()))


def _spelt(table: Mapping[str, Any], name: str) -> str:
    """As its author typed it."""
    return next((key for key in table if key.strip("() ").casefold() == name.casefold()), name)
