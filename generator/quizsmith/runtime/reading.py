"""Reads a user's file as bytes, within a limit, and bytes as text."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from quizsmith.runtime.errors import InputError

_LARGEST_PIPE = 200_000_000


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory. Messages call it by its name."""

    name: str
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


Location = str | PathLike[str]
Source = Location | Upload


def read_bytes(source: Source, limit: int) -> bytes:
    if isinstance(source, Upload):
        size, data = len(source.data), source.data
    else:
        size, data, limit = _from_disk(Path(source), limit)
    if max(size, len(data)) > limit:
        raise InputError(f"it is over the limit of {limit // 10**6:,} MB.", file=source)
    return data


def _from_disk(path: Path, limit: int) -> tuple[int, bytes, int]:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            # A read reserves all that it asks for, and a pipe does not tell its size.
            limit = limit if size else min(limit, _LARGEST_PIPE)
            return size, b"" if size > limit else file.read(size or limit + 1), limit
    except OSError as fault:
        cause = f"cannot read it: {fault.strerror}."
        raise InputError(cause, "Check the path.", file=path) from None


def decode(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Left to consider every encoding, it garbles short Western text.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Its first choice for a short UTF-8 list with one Chinese name can be cp1252.
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None:
        raise InputError("this is not text.", "Save it as UTF-8.", file=source)
    return str(match)
