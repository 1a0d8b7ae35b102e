"""CSV for spreadsheets, in which text stays text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from quizsmith.record.exam import Version
from quizsmith.record.question import answer_text
from quizsmith.render.phrases import bounds, ruling
from quizsmith.render.terminal import inline
from quizsmith.solver.numbers import MINUS

ANSWER_COLUMNS = (
    "version",
    "question",
    "part",
    "id",
    "kind",
    "points",
    "answer",
    "low",
    "high",
    "amended",
)

Rows = Iterable[Sequence[object]]


@contextmanager
def csv_writer(
    path: Path, header: Sequence[str], encoding: str = "utf-8-sig"
) -> Iterator[Callable[[Rows], None]]:
    # Without the byte-order mark, Excel misreads UTF-8.
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file)

        def write(rows: Rows) -> None:
            writer.writerows(map(_inert, row) for row in rows)

        write([header])
        yield write


def answer_rows(version: Version) -> Iterator[list[object]]:
    for number, question in enumerate(version.questions, start=1):
        for part in question.parts:
            answer = inline(answer_text(part, part.answer)).plain
            ends = bounds(part) or ((answer, answer) if part.kind == "number" else ("", ""))
            cells = [answer, *ends]
            if part.kind == "number":
                cells = [cell.replace(MINUS, "-") for cell in cells]
            yield [
                version.variant,
                number,
                part.label,
                question.id,
                part.kind,
                part.points,
                *cells,
                inline(ruling(part)).plain,
            ]


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(cell, str) or re.fullmatch(r"-?(\d+([.,]\d+)?)?", cell):
        return cell
    return f"'{cell}" if cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")) else cell
