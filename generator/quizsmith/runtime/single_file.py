"""A single file of output, which replaces only an untouched file of its own kind.

Its stamp is a comment near its end, with its kind and a digest of the whole file.
"""

import hashlib
import io
import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from quizsmith.runtime.errors import InputError, action, setting

FORMAT = 1

_STAMP = re.compile(rb"quizsmith stamp %d ([a-z]+) ([0-9a-f]{64})" % FORMAT)
_NO_DIGEST = b"0" * 64
_TAIL = 4096


@dataclass(frozen=True)
class OutputFile:
    """Checked on creation, so that work which could not be saved never starts."""

    path: Path
    kind: str
    """The use case that writes it."""
    suffix: str
    force: bool = False

    def __post_init__(self) -> None:
        # Even with `force`, a slip cannot put a PDF in the place of a table or a record.
        if self.path.suffix.casefold() != self.suffix:
            raise InputError(f"give a file name that ends in {self.suffix}.", file=self.path)
        self._require_free()

    def write(self, data: bytes) -> None:
        from quizsmith.runtime.writing import write_file

        stamp = f"quizsmith stamp {FORMAT} {self.kind} ".encode()
        blank = _with_comment(data, self.suffix, stamp + _NO_DIGEST)
        before, _, after = blank.rpartition(_NO_DIGEST)
        self._require_free()  # It may have been saved during the work.
        write_file(self.path, before + _digest(blank) + after)

    def _require_free(self) -> None:
        if os.path.isdir(self.path):
            raise InputError(f"{self.path} is a folder.", "Give the name of a file.")
        if not self.force and os.path.lexists(self.path) and (cause := self._why_kept()):
            raise InputError(
                f"{self.path} already exists, and {cause}.",
                f"Choose another name, or add {setting('force', True)} to replace it.",
            )

    def _why_kept(self) -> str:
        try:
            data = self.path.read_bytes() if self.path.is_file() else b""
        except OSError:
            return "it cannot be read"
        found = _STAMP.search(data, max(0, len(data) - _TAIL))
        if not found:
            return f"nothing shows that it is just as {action(self.kind)} wrote it"
        if found[1].decode() != self.kind:
            return f"{action(found[1].decode())} wrote it"
        blank = data[: found.start(2)] + _NO_DIGEST + data[found.end(2) :]
        return "" if _digest(blank) == found[2] else "it has changed since quizsmith wrote it"


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _with_comment(data: bytes, suffix: str, comment: bytes) -> bytes:
    if suffix == ".pdf":
        # No object follows this keyword, so no offset moves.
        body, keyword, end = data.rpartition(b"startxref")
        return b"%b%% %b\n%b%b" % (body, comment, keyword, end)
    if suffix == ".zip":
        buffer = io.BytesIO(data)
        with zipfile.ZipFile(buffer, "a") as archive:
            archive.comment = comment
        return buffer.getvalue()
    return b"%b\n<!-- %b -->\n" % (data.rstrip(), comment)
