"""The files of a build."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from quizsmith.record.boxes import BOXES_NAME
from quizsmith.record.exam import Seat
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.listing import digest
from quizsmith.tables.csv_files import csv_writer
from quizsmith.tables.responses import in_order, part_names

PRINT, ANSWERS, MARKING, RESPONSES = "print.pdf", "answers.csv", "marking.pdf", "responses.csv"


def paper(seat: Seat) -> str:
    return f"papers/{seat.label}.pdf"


def key(seat: Seat) -> str:
    return f"keys/{seat.variant}.pdf"


def solutions(seat: Seat) -> str:
    return f"solutions/{seat.variant}.pdf"


def marking_files(keyed: Sequence[Seat]) -> list[str]:
    return [*dict.fromkeys(map(key, keyed)), ANSWERS, MARKING]


def printed_files(seats: Sequence[Seat], *, keys: bool = True) -> list[str]:
    return [PRINT, *map(paper, seats), BOXES_NAME, *marking_files(seats if keys else [])]


def build_files(seats: Sequence[Seat], *, keys: bool = True) -> list[str]:
    """The record comes first, so that no page is ever without it."""
    return [RECORD_NAME, *printed_files(seats, keys=keys), RESPONSES]


def write_blank_responses(
    path: Path, seats: Sequence[Seat], parts: Iterable[str], codes: Sequence[str]
) -> None:
    """Without `codes`, it is the table that a folder with no list was given."""
    columns = in_order(list(parts))
    with csv_writer(path, ["id", "name", "version", *columns, *["code"] * bool(codes)]) as write:
        for index, seat in enumerate(seats):
            who = (seat.student.id, seat.student.name) if seat.student else ("", "")
            write([[*who, seat.label, *[""] * len(columns), *codes[index : index + 1]]])


def earlier_build(folder: Path) -> list[str]:
    """The files that the record implies, for a folder with no list of them."""
    if not (folder / RECORD_NAME).exists():
        return []
    versions = read_record(folder).versions
    parts = {name for version in versions for name in part_names(version)}
    implied = [name for name in build_files(versions) if name != BOXES_NAME]
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
        blank = Path(scratch, RESPONSES)
        for codes in ([], [version.code for version in versions]):
            write_blank_responses(blank, versions, parts, codes)
            if digest(blank) == digest(folder / RESPONSES):
                return implied
    return [name for name in implied if name != RESPONSES]
