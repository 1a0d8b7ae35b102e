"""Writes what `mark` gives: grades, queries and the report."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from quizsmith.marking.analysis import analyse
from quizsmith.marking.scripts import Script
from quizsmith.output.pdf.class_report import report_pdf
from quizsmith.record.exam import Exam
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.reading import Source, Upload
from quizsmith.tables.csv_files import csv_writer
from quizsmith.tables.gradebook import Gradebook
from quizsmith.tables.responses import in_order, part_names
from quizsmith.tables.roster import id_key, plain_id
from quizsmith.tables.sheet import read_sheet

GRADES, REVIEW, REPORT, GRADEBOOK = "grades.csv", "review.csv", "report.pdf", "gradebook.csv"
RESPONSES = "responses.csv"
# Letters that are not a plain one with an accent, and so would drop out of a file's name.
_SPELT = str.maketrans(dict(zip("øłđðħŧıəæœþ", [*"olddhtie", "ae", "oe", "th"], strict=True)))


class Query(NamedTuple):
    """Something that a person must settle."""

    line: int | str
    id: str
    name: str
    part: str
    answer: str
    why: str


def queries(scripts: Iterable[Script]) -> Iterator[Query]:
    for script in scripts:
        who = (script.response.line or "", script.response.id, script.response.name)
        if script.response.query:
            yield Query(*who, "", "", script.response.query)
        yield from (Query(*who, p.name, p.typed, p.query) for p in script.parts if p.query)


def feedback_files(scripts: Iterable[Script]) -> dict[str, Script]:
    """Names that are safe on any system, and differ in any letter case."""
    files: dict[str, Script] = {}
    for script in (script for script in scripts if script.parts):
        response = script.response
        stem = _stem(response.id, response.name.casefold().translate(_SPELT), response.line)
        name = f"feedback/{stem}.pdf"
        files[f"feedback/{stem}-line-{response.line}.pdf" if name in files else name] = script
    return files


def _stem(id: str, name: str, line: int) -> str:
    text = unicodedata.normalize("NFKD", f"{id} {name}".lower())
    words = re.findall(r"[a-z0-9]+", text.encode("ascii", "ignore").decode())
    return "-".join(words if id and len(words) > 1 else ["line", str(line), *words])[:80]


def require_apart(folder: Path, *inputs: Source | None) -> None:
    """A marking must not replace a file that it reads."""
    for source in inputs:
        if any(is_read(folder / name, source) for name in (GRADES, REVIEW, REPORT, GRADEBOOK)):
            raise InputError(
                "it is being read, and the results would replace it.",
                f"Rename it, or choose another {setting('out')}.",
                file=source,
            )


def is_read(ours: Path, source: Source | None) -> bool:
    if not source or isinstance(source, Upload):
        return False
    return Path(source).exists() and ours.exists() and ours.samefile(source)


def earlier_results(folder: Path) -> list[str]:
    """The files that a marking's own tables imply, in a folder that has no list of them."""
    if not all((folder / name).is_file() for name in (GRADES, REVIEW, REPORT)):
        return []
    try:
        (header, *grades), (review_header, *review) = (
            _table(folder / GRADES),
            _table(folder / REVIEW),
        )
    except InputError:
        return []
    if [*header[:2], header[-1]] != ["id", "name", "total"] or review_header != list(Query._fields):
        return []
    marked = [row[:2] for row in grades if any(row[2:])]
    marked += [row[1:3] for row in review if any(row[3:4])]
    stems = {_stem(id, name, 0) for id, name in marked}
    feedback = [
        f"feedback/{path.name}"
        for path in sorted(folder.glob("feedback/*.pdf"))
        # grades.csv does not tell the line of the responses that a name may hold.
        if re.sub(r"^line-\d+", "line-0", re.sub(r"-line-\d+$", "", path.stem)) in stems
    ]
    return [GRADES, REVIEW, REPORT, *[GRADEBOOK] * _wrote_gradebook(folder, grades), *feedback]


def _table(path: Path) -> list[list[str]]:
    return [row.cells for row in read_sheet(path).rows]


def _wrote_gradebook(folder: Path, grades: Sequence[Sequence[str]]) -> bool:
    """Ours was written between the review and the report, and has a student's total."""
    path = folder / GRADEBOOK
    if not path.is_file():
        return False
    times = [(folder / name).stat().st_mtime_ns for name in (REVIEW, GRADEBOOK, REPORT)]
    if times != sorted(times) or not path.read_bytes().startswith(codecs.BOM_UTF8):
        return False
    totals = {id_key(row[0]): row[-1] for row in grades if row[0] and row[-1]}
    return any(totals.get(id_key(plain_id(cell))) in row for row in _table(path) for cell in row)


def write_results(
    exam: Exam,
    scripts: Sequence[Script],
    gradebook: Gradebook | None,
    folder: Path,
) -> None:
    write_grades(exam, scripts, folder / GRADES)
    with csv_writer(folder / REVIEW, list(Query._fields)) as write:
        write(queries(scripts))
    if gradebook:
        write_gradebook(gradebook, folder / GRADEBOOK)
    (folder / REPORT).write_bytes(report_pdf(exam.heading, analyse(scripts)).data)


def write_grades(exam: Exam, scripts: Sequence[Script], path: Path) -> None:
    with csv_writer(path, ["id", "name", *_parts(exam), "total"]) as write:
        write(list(map(_plain, row.values())) for row in grade_rows(exam, scripts))


def write_gradebook(gradebook: Gradebook, path: Path) -> None:
    with csv_writer(path, gradebook.rows[0], gradebook.encoding) as write:
        write(gradebook.rows[1:])


def grade_rows(exam: Exam, scripts: Iterable[Script]) -> list[dict[str, str | float | None]]:
    unmarked = dict.fromkeys(_parts(exam))
    return [
        {
            "id": script.response.id,
            "name": script.response.name,
            **unmarked,
            **{part.name: part.marks for part in script.parts},
            "total": script.total,
        }
        for script in scripts
    ]


def _parts(exam: Exam) -> list[str]:
    return in_order([name for version in exam.versions for name in part_names(version)])


def _plain(cell: str | float | None) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else f"{cell:g}"
