"""Writes a file whole or not at all, and finds a free name for one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from quizsmith.runtime.errors import InputError


def write_file(path: Path, data: bytes) -> None:
    """Write one file, whole or not at all."""
    partial = path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.partial")
    with as_advice(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            with suppress(OSError):
                partial.unlink()


def unused(path: Path, suffix: str = "") -> Path:
    """`path`, or if that is taken, `path` with a number before its `suffix`."""
    stem = path.name.removesuffix(suffix)
    names = (path.with_name(f"{stem}-{n}{suffix}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def as_advice(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise InputError(
            f"cannot write there: {fault.strerror or fault}.",
            "Close any of its files that are open, or choose a place that you can write to.",
            file=path,
        ) from None
