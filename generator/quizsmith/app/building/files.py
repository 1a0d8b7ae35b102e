"""The files of a build."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from quizsmith.record.boxes import BOXES_NAME
from quizsmith.record.exam import Seat, Version
from quizsmith.record.handout import Handout
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.errors import InputError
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


def handouts(version: Version) -> dict[str, Handout]:
    """Its data files, by their paths."""
    folder = f"handouts/{version.label}"
    return {f"{folder}/{one.name}": one for q in version.questions for one in q.handouts}


def handed_paper(seat: Seat) -> str:
    return f"handouts/{seat.label}/{seat.label}.pdf"


def handout_files(version: Version) -> list[str]:
    """What its student is sent, if it has data files: those, and a copy of the paper."""
    data = handouts(version)
    return [handed_paper(version), *data] if data else []


def write_handouts(folder: Path, version: Version) -> None:
    for name, handout in handouts(version).items():
        try:
            header, *rows = handout.rows()
        except ValueError:
            remedy = f"Use the {RECORD_NAME} that the build wrote, or a backup of it."
            raise InputError(f"the record's copy of {name} is damaged.", remedy) from None
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        # Excel needs the byte-order mark for accents, but older R reads it into the first name.
        is_ascii = all(cell.isascii() for row in (header, *rows) for cell in row)
        with csv_writer(folder / name, header, "ascii" if is_ascii else "utf-8-sig") as write:
            write(rows)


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
    implied += [name for version in versions for name in handout_files(version)]
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
        blank = Path(scratch, RESPONSES)
        for codes in ([], [version.code for version in versions]):
            write_blank_responses(blank, versions, parts, codes)
            if digest(blank) == digest(folder / RESPONSES):
                return implied
    return [name for name in implied if name != RESPONSES]
