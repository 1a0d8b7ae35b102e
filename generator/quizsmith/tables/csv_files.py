"""CSV for spreadsheets, in which text stays text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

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


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(cell, str) or re.fullmatch(r"-?(\d+([.,]\d+)?)?", cell):
        return cell
    return f"'{cell}" if cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")) else cell
