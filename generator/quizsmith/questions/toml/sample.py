"""The data that a TOML question has drawn: a table, its text, and a model of it."""

import csv
import io
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from quizsmith.record.handout import LARGEST, Handout
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload
from quizsmith.working.text import plain


class Word(str):
    """Text from a data file. None of it is Markdown."""

    levels: Mapping[str, str] = {}
    """All that its column holds, by their small letters."""

    def could_be(self, text: str) -> bool:
        return not self.levels or text.casefold() in self.levels

    @property
    def markdown(self) -> str:
        return re.sub("[{}]", r"\\\g<0>", plain(self))


class Sample(dict[str, list[Any]]):
    """Its columns, by name."""

    def __init__(
        self, name: str, columns: dict[str, list[Any]], *, is_handout: bool, is_part: bool = False
    ) -> None:
        super().__init__(columns)
        self.file = f"{name}.csv"
        self.is_handout = is_handout
        self.is_part = is_part
        """It is only some of a file's rows, so a student who has the file cannot know it."""
        self.rows = len(next(iter(columns.values())))

    def as_csv(self) -> bytes:
        text = io.StringIO(newline="")
        rows = zip(*(map(_cell, column) for column in self.values()), strict=True)
        csv.writer(text, lineterminator="\n").writerows([list(self), *rows])
        return text.getvalue().encode()

    def as_file(self) -> Upload:
        """For a method to read."""
        return Upload(self.file, b"sep=,\n" + self.as_csv())

    def handout(self) -> Handout:
        if len(data := self.as_csv()) > LARGEST:
            raise InputError(
                f"{self.file} would be over the limit of {LARGEST // 10**6} MB for a handout.",
                "Take fewer rows or columns.",
            )
        return Handout.of(self.file, data)


class Output(dict[str, Any]):
    """R's output, with its numbers by name. If the paper shows it, they are as it prints them."""

    def __init__(self, text: str, numbers: dict[str, Any]) -> None:
        super().__init__(numbers)
        self.text = text.replace("`", "'").replace("{{", "{ {")


def _cell(value: Any) -> str:
    if isinstance(value, Fraction | float):
        return f"{Decimal(repr(float(value) + 0.0)).normalize():f}"
    return str(value)
