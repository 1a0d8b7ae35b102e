"""Opens the specs and banks that use cases are given by name."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from quizsmith.questions.bank import Bank, with_folders
from quizsmith.runtime.reading import Location

if TYPE_CHECKING:
    from quizsmith.exam.spec import Spec

Item = TypeVar("Item", str, Location)

Names = str | Iterable[str]
Folders = Location | Iterable[Location]


def listed(given: Item | Iterable[Item]) -> list[Item]:
    """One name or path may stand for a list of one."""
    return [given] if isinstance(given, str | PathLike) else list(given)


def folder_of(record: Location) -> Path:
    """A build may be named by its folder or by its record."""
    return Path(record) if Path(record).is_dir() else Path(record).parent


def open_bank(banks: Folders) -> Bank:
    return with_folders(map(Path, listed(banks)))


def open_spec(name: Location, banks: Folders) -> "tuple[Path, Spec, Bank]":
    """Raises `NeedsApproval` if the spec would run or copy what this user has not approved."""
    from quizsmith.exam.named_files import open_banks
    from quizsmith.exam.spec import find_spec, read_spec

    path = find_spec(str(name))
    spec = read_spec(path)
    return path, spec, open_banks(spec, path, list(map(Path, listed(banks))))
