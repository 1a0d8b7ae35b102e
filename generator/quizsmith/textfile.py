"""Reads a user's file as bytes, within a limit, and bytes as text."""

from pathlib import Path

from quizsmith.errors import InputError

_LARGEST_PIPE = 200_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            # A read reserves all that it asks for, and a pipe does not tell its size.
            limit = limit if size else min(limit, _LARGEST_PIPE)
            data = b"" if size > limit else file.read(size or limit + 1)
    except OSError as fault:
        raise InputError(f"{path}: cannot read it: {fault.strerror}. Check the path.") from None
    if max(size, len(data)) > limit:
        raise InputError(f"{path}: it is over the limit of {limit // 10**6:,} MB.")
    return data


def decode(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Left to consider every encoding, it garbles short Western text.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Its first choice for a short UTF-8 list with one Chinese name can be cp1252.
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None:
        raise InputError(f"{source}: this is not text. Save it as UTF-8.")
    return str(match)
