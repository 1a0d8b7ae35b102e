"""What a spec may run and copy. A spec can come from a stranger, so it cannot vouch for itself."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from quizsmith.runtime.errors import InputError, action
from quizsmith.runtime.home import home
from quizsmith.runtime.streams import stream_key

FORMAT = 1


@dataclass(frozen=True)
class Request:
    key: str
    """The spec's key that names it."""
    path: Path
    """With its links followed."""
    runs_python: bool = False

    def __str__(self) -> str:
        if self.runs_python:
            return f"{self.key}: {self.path} holds Python, which can do anything that you can."
        return (
            f"{self.key}: {self.path} lies outside the spec's folder, and would be copied into "
            "what quizsmith writes."
        )


class NeedsApproval(InputError):
    def __init__(self, spec: Path, requests: Sequence[Request]) -> None:
        self.requests = requests
        self.facts = "\n".join([f"{spec} needs your approval.", *(f"  {r}" for r in requests)])
        approving = action("approve", *dict.fromkeys(request.path for request in requests))
        super().__init__(self.facts, f"If you trust it, approve it once with: {approving}")
        self.file = str(spec)

    def __str__(self) -> str:
        return f"{self.cause}\n{self.remedy}"


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, this bears a loop of links in every version of Python."""
    return Path(os.path.realpath(path))


def is_approved(path: Path) -> bool:
    """A folder's approval covers all that is under it."""
    return any(_is_noted(place) for place in (real(path), *real(path).parents))


def approve(paths: Iterable[Path]) -> None:
    for path in map(real, paths):
        note = _note(path)
        try:
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(json.dumps(_approval(path)), "utf-8")
        except OSError as fault:
            raise InputError(
                f"the approval cannot be saved: {fault.strerror}.",
                "Set QUIZSMITH_HOME to a folder that you can write to.",
                file=note.parent,
            ) from None


def withdraw(path: Path) -> None:
    if not _is_noted(real(path)):
        covering = next(filter(_is_noted, real(path).parents), None)
        cause = f"its approval is that of {covering}. Name that" if covering else "not approved"
        raise InputError(f"{cause}.", file=path)
    try:
        _note(real(path)).unlink()
    except OSError as fault:
        raise InputError(f"it cannot be removed: {fault.strerror}.", file=fault.filename) from None


def becomes_own(folder: Path, new_file: Path) -> bool:
    """Whether starting `new_file` there approves it: it is empty, or this is its first Python."""
    found = [Path(name).suffix.casefold() for _, _, names in os.walk(folder) for name in names]
    return not found or (new_file.suffix == ".py" and {".py", ".pyc"}.isdisjoint(found))


def _approval(path: Path) -> dict[str, object]:
    return {"format": FORMAT, "path": str(path)}


def _note(path: Path) -> Path:
    """One file an approval, so that two commands at once lose neither."""
    return home() / "approvals" / f"{stream_key(str(path)) % 16**32:032x}.json"


def _is_noted(path: Path) -> bool:
    try:
        return bool(json.loads(_note(path).read_bytes()) == _approval(path))
    except (OSError, ValueError):
        return False
