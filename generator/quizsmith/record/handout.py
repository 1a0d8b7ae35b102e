"""A data file that goes with one paper. It is stored packed, since it may be long."""

import base64
import csv
import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

LARGEST = 2 * 10**6
"""In bytes, unpacked."""


@dataclass(frozen=True, kw_only=True)
class Handout:
    name: str
    packed: str
    """Its rows as CSV, compressed by zlib, in Base64."""

    def __post_init__(self) -> None:
        # It becomes a file's name.
        if not (self.name.endswith(".csv") and self.name.removesuffix(".csv").isidentifier()):
            raise ValueError("a handout's name must be a word, and then .csv")

    @classmethod
    def of(cls, name: str, data: bytes) -> Self:
        return cls(name=name, packed=base64.b64encode(zlib.compress(data)).decode())

    def rows(self) -> Sequence[Sequence[str]]:
        """The header comes first. Raises `ValueError` if it is damaged."""
        unpacker = zlib.decompressobj()
        try:
            text = unpacker.decompress(base64.b64decode(self.packed), LARGEST + 1).decode()
            rows = list(csv.reader(io.StringIO(text, newline="")))
        except (zlib.error, csv.Error) as fault:
            raise ValueError(fault) from None
        if not (unpacker.eof and rows):
            raise ValueError("it is cut short")
        return rows
