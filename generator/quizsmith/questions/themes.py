"""Tells which story a setting is, as a reader would: by who keeps the data."""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass

from quizsmith.questions.problem import Pairing, Statement

_OWNER = re.compile(r"An? ([a-z][a-z-]*(?: [a-z-]+){0,2}?)(?= [a-z]+s\b|['’]s|$)")
_ALIKE = {"grocer": "grocer", "supermarket": "grocer", "clinic": "clinic", "hospital": "clinic"}
_FEWEST_IN_A_POOL = 3


def theme(opening: str) -> str:
    """ "An online grocer" and "A grocer counts…" are both "grocer". Empty if it names nobody."""
    found = _OWNER.match(opening)
    return _ALIKE.get(found[1].split()[-1], found[1]) if found else ""


def themes_of(pool: Sequence[object]) -> list[str]:
    """One for each setting, if these are settings: records that start with their owner."""
    themes = []
    for option in pool:
        if is_dataclass(option) and not isinstance(option, Statement | Pairing):
            option = tuple(getattr(option, field.name) for field in fields(option)[:1])
        if not (isinstance(option, tuple) and option and isinstance(option[0], str)):
            return []
        themes.append(theme(option[0]))
    return themes if len(set(themes) - {""}) >= _FEWEST_IN_A_POOL else []
