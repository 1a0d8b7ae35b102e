"""The one error that users are shown, and the wording that goes into it."""

import re
import traceback
from ast import literal_eval
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import SupportsIndex

_TERM = re.compile(
    r"`(?:(?P<name>[a-z_]+)=(?P<value>[^`]{0,500})"
    r"|quizsmith\.(?P<action>\w+)\((?P<values>[^`]{0,5000})\))`"
)


class InputError(Exception):
    """Something that the user can mend. `cause` and `remedy` are whole sentences.

    They name a setting or a use case only through `setting` and `action`, which write it as in
    Python. Another front end puts those in its own terms with `reworded`.
    """

    def __init__(self, cause: str, remedy: str = "", *, file: object = "", place: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy, self.file, self.place = cause, remedy, str(file or ""), place

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.file, self.place]))
        return f"{where}{': ' * bool(where)}{self.cause} {self.remedy}".rstrip()

    def at(self, file: object, place: str = "") -> "InputError":
        """The same fault, met while reading `file`."""
        inner = [self.file, self.place] if self.file != str(file) else [self.place]
        places = ", ".join(filter(None, [place, *inner]))
        return InputError(self.cause, self.remedy, file=file, place=places)


def setting(name: str, value: object = None) -> str:
    """A use case's keyword, for a message: `out=`, `force=True`, `redraw='B:3'`."""
    return f"`{name}={'' if value is None else _literal(value)}`"


def action(name: str, *values: object) -> str:
    """A use case, for a message: `quizsmith.approve('shared')`."""
    return f"`quizsmith.{name}({', '.join(map(_literal, values))})`"


def reworded(
    message: str,
    as_setting: Callable[[str, object], str | None],
    as_action: Callable[[str, list[object]], str],
) -> str:
    """`as_setting` gives None for a name that it does not know, which is then left as it is."""

    def worded(found: re.Match[str]) -> str:
        try:
            values = list(literal_eval(f"[{found['value'] or found['values'] or ''}]"))
        except (SyntaxError, ValueError):
            return found[0]
        if found["action"]:
            return as_action(found["action"], values)
        return as_setting(found["name"], values[0] if values else None) or found[0]

    return _TERM.sub(worded, message)


def require_within(name: str, value: object, least: int, most: int) -> None:
    """A setting that must be a whole number, if it is given."""
    is_whole = isinstance(value, SupportsIndex) and not isinstance(value, bool)
    if value is not None and not (is_whole and value in range(least, most + 1)):
        remedy = f"Give a whole number from {least} to {most:,}."
        raise InputError(f"{setting(name)} is {value!r}.", remedy)


def _literal(value: object) -> str:
    return repr(value if isinstance(value, int | float) else str(value))


def suggestion(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """A "did you mean" for a name that is not known, or else a pointer to the known ones."""
    names = {name.casefold(): name for name in known}
    if close := get_close_matches(typed.casefold(), names, n=1):
        return f'Did you mean "{names[close[0]]}"?'
    listed = ", ".join(list(names.values())[:30])
    return otherwise or f"Choose from: {listed}{', …' * (len(names) > 30)}."


def in_own_code(fault: Exception, source: Path | None) -> InputError:
    """What went wrong in a question's own code, and on which of its lines."""
    if isinstance(fault, SyntaxError):
        return InputError(f"{fault.msg}.", file=fault.filename, place=f"line {fault.lineno}")
    frames = traceback.extract_tb(fault.__traceback__)
    own = [f.lineno for f in frames if source and Path(f.filename).resolve() == source.resolve()]
    place = f"line {own[-1]}" if own else ""
    return InputError(
        f"{type(fault).__name__}: {fault}", file=source or "the question", place=place
    )
