"""The cells of a CSV, TSV or Excel file, as text, with the line that each row is on."""

import csv
import datetime
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.reading import Source, decode, read_bytes
from quizsmith.tables.workbook_display import displayed

LARGEST = 100 * 10**6
MOST_ROWS = 200_000
MOST_COLUMNS = 1000

_LARGEST_UNZIPPED = 500 * 10**6
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;,|"
_SNIFFED_LINES = 200
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    source: str
    rows: list[Row]
    """Those that are not empty."""
    separator: str
    """Empty for a workbook."""
    is_typed: bool = False
    """A space follows its commas, as when a person types "Keller, Robin"."""

    def fault(self, cause: str, remedy: str = "", row: Row | None = None) -> InputError:
        return InputError(cause, remedy, file=self.source, place=f"line {row.line}" if row else "")


def read_sheet(
    file: Source,
    sheet: str | None = None,
    *,
    spaces: bool = False,
    as_shown: bool = False,
    ragged: bool = False,
) -> Sheet:
    """`sheet` picks one from a workbook.

    With `spaces`, they may separate the columns, as R's write.table has them. With `as_shown`,
    a workbook's errors, per cents and formulas without a result come as a person would see them.
    With `ragged`, the lines are lists of any length.
    """
    source, data = str(file), read_bytes(file, LARGEST)
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook(data, source, sheet, as_shown)
    text = _CONTROLS.sub("", decode(data, source))
    declared = re.match(r'"?sep=(.)"?\s*?[\r\n]', text, re.IGNORECASE)
    sniffed = commonest_separator(text.splitlines()) if ragged else ""
    separator = declared[1] if declared else sniffed or _separator(text, spaces)
    try:
        rows = _kept(_split(text, separator, strict=True), source)
    except csv.Error as fault:
        remedy = "Look for a quotation mark that is never closed."
        raise InputError(f"not a table: {fault}.", remedy, file=source) from None
    return Sheet(
        source, rows[1:] if declared else rows, separator, separator == "," and ", " in text
    )


def commonest_separator(lists: Sequence[str]) -> str:
    """The one that is in the most of these lists. Empty if they have none."""
    counts = {separator: sum(separator in text for text in lists) for separator in _SEPARATORS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ""


def _split(text: str, separator: str, *, strict: bool = False) -> Iterable[Row]:
    if separator == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", text)
    # A space after a closing quote is common in typed files, and the strict reader refuses it.
    text = re.sub(rf'" +(?=[{re.escape(separator.strip(" ") or chr(9))}\r\n]|$)', '"', text)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return (Row(reader.line_num, cells) for cells in reader)


def _separator(text: str, spaces: bool) -> str:
    """The one that cuts the most lines into the same number of cells.

    `csv.Sniffer` is misled by titles and by decimal commas.
    """
    start = "\n".join(text[:100_000].splitlines()[:_SNIFFED_LINES])

    def agreement(separator: str) -> float:
        rows = [row.cells for row in _split(start, separator) if any(row.cells)]
        if separator == "," and all(
            len(cells) == 1 or re.fullmatch(r"[-−]?[\d.]+,\d+", ",".join(cells)) for cells in rows
        ):
            return 0  # One column of decimal commas.
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        return max(widths.values(), default=0) / max(1, len(rows))

    best = max(_SEPARATORS, key=agreement)
    if agreement(best) >= 0.3:
        return best
    has_numbers = re.search(r"(?m)^\s*\S+ +[-\d.]+(\s|$)", start) or '" "' in start
    return " " if spaces and has_numbers and agreement(" ") >= 0.7 else ";"


def _workbook(data: bytes, source: str, wanted: str | None, as_shown: bool) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNZIPPED:
                    remedy = "Save the sheet as CSV."
                    raise InputError("the workbook is too large.", remedy, file=source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [n for n in book.sheet_names if not wanted or n.casefold() == wanted.casefold()]
        if not names:
            advice = suggestion(wanted or "", book.sheet_names)
            raise InputError(f'no sheet "{wanted}".', advice, file=source)
        # A cover sheet of notes may come before the data.
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
        sheet = next((s for s in sheets if s.width > 1 and s.height > 1), None)
        sheet = sheet or max(sheets, key=lambda s: s.height)
        cells = sheet.to_python(
            skip_empty_area=False, nrows=MOST_ROWS + 1000, preserve_errors=as_shown
        )
        shown = displayed(data, sheet.name) if as_shown and data.startswith(_ZIP) else {}
    # The last four are how openpyxl meets a damaged part.
    except (
        CalamineError,
        zipfile.BadZipFile,
        LookupError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as fault:
        remedy = "Save it again as .xlsx or CSV, without a password."
        raise InputError(f"cannot open the workbook: {fault}.", remedy, file=source) from None
    if len(book.sheet_names) > 1:
        source = f'{source}, sheet "{sheet.name}"'
    texts = [[c.value if isinstance(c, CellError) else _text(c) for c in row] for row in cells]
    for (line, column), text in shown.items():
        texts += [[] for _ in range(line - len(texts))]
        texts[line - 1] += [""] * (column - len(texts[line - 1]))
        texts[line - 1][column - 1] = text
    rows = (Row(line, row) for line, row in enumerate(texts, start=1))
    return Sheet(source, _kept(rows, source), "")


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Excel keeps 15 digits; the rest is binary noise.
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def _kept(rows: Iterable[Row], source: str) -> list[Row]:
    tidied = (Row(row.line, [" ".join(cell.split()) for cell in row.cells]) for row in rows)
    kept = list(islice((row for row in tidied if any(row.cells)), MOST_ROWS + 101))
    if len(kept) > MOST_ROWS + 100:
        raise InputError(f"it has more rows than the limit of {MOST_ROWS:,}.", file=source)
    if not kept:
        raise InputError("it is empty.", "Give a table with a header row.", file=source)
    if any(len(row.cells) > MOST_COLUMNS for row in kept):
        raise InputError(f"it has more columns than the limit of {MOST_COLUMNS:,}.", file=source)
    return kept
