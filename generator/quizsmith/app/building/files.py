"""The files of a build."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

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


def marking_files(seats: Sequence[Seat]) -> list[str]:
    return [*dict.fromkeys(map(key, seats)), ANSWERS, MARKING]


def printed_files(seats: Sequence[Seat]) -> list[str]:
    return [*map(paper, seats), PRINT, *marking_files(seats)]


def build_files(seats: Sequence[Seat]) -> list[str]:
    """The record comes first, so that no page is ever without it."""
    return [RECORD_NAME, *printed_files(seats), RESPONSES]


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
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
        blank = Path(scratch, RESPONSES)
        for codes in ([], [version.code for version in versions]):
            write_blank_responses(blank, versions, parts, codes)
            if digest(blank) == digest(folder / RESPONSES):
                return build_files(versions)
    return [RECORD_NAME, *printed_files(versions)]
