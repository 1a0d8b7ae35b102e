"""The one error that users are shown, and the wording that goes into it."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class InputError(Exception):
    """Something that the user can mend. The message gives the place, the cause and the remedy."""


def suggestion(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """A "did you mean" for a name that is not known, or else a pointer to the known ones."""
    names = {name.casefold(): name for name in known}
    if close := get_close_matches(typed.casefold(), names, n=1):
        return f'Did you mean "{names[close[0]]}"?'
    listed = ", ".join(list(names.values())[:30])
    return otherwise or f"Choose from: {listed}{', …' * (len(names) > 30)}."


def described(fault: Exception, source: Path | None) -> str:
    """What went wrong in a question's own code, and on which of its lines."""
    if isinstance(fault, SyntaxError):
        return f"{fault.filename}, line {fault.lineno}: {fault.msg}."
    frames = traceback.extract_tb(fault.__traceback__)
    own = [f.lineno for f in frames if source and Path(f.filename).resolve() == source.resolve()]
    line = f", line {own[-1]}" if own else ""
    return f"{source or 'the question'}{line}: {type(fault).__name__}: {fault}"
