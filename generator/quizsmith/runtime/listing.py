"""The hidden list of what each command wrote in a folder, and the lock that guards it."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from quizsmith.runtime.errors import InputError

LISTING, LOCK = ".quizsmith.json", ".quizsmith.lock"

_FORMAT = 1
_WITHIN_FOLDER = re.compile(r"(?:\w+/){0,2}[^/\\:.][^/\\:]*")


@dataclass(frozen=True, kw_only=True)
class Listing:
    format: int = _FORMAT
    is_complete: bool = False
    """The folder was empty when the list was begun, so quizsmith wrote nothing that it omits."""
    written: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each command, the digest of each file that it wrote."""

    def __post_init__(self) -> None:
        names = (name for files in self.written.values() for name in files)
        if self.format != _FORMAT or not all(map(_WITHIN_FOLDER.fullmatch, names)):
            raise ValueError("it is not a list of files that this release can read")

    def save(self, folder: Path) -> None:
        (folder / LISTING).write_text(json.dumps(vars(self), indent=1, sort_keys=True), "utf-8")


def read_listing(folder: Path) -> Listing:
    from pydantic import TypeAdapter, ValidationError

    path = folder / LISTING
    if not path.exists():
        return Listing(is_complete=not is_in_use(folder))
    try:
        return TypeAdapter(Listing).validate_json(path.read_bytes())
    except ValidationError:
        raise InputError(
            "this hidden list of what quizsmith wrote is damaged, or a newer quizsmith made it.",
            "Upgrade quizsmith, delete the list, or use another folder.",
            file=path,
        ) from None


def is_in_use(folder: Path) -> bool:
    return folder.exists() and any(not p.name.startswith(".quizsmith") for p in folder.iterdir())


def digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits for any other quizsmith that is changing the folder. It can be nested."""
    from filelock import FileLock

    with FileLock(folder.resolve() / LOCK, is_singleton=True):
        yield
