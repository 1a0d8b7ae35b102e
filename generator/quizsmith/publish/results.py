"""Writes what `mark` gives: grades, queries, feedback and the report."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from quizsmith.exchange.gradebook import Gradebook
from quizsmith.exchange.responses import in_order, part_names
from quizsmith.exchange.spreadsheet import csv_writer
from quizsmith.marking.analysis import analyse
from quizsmith.marking.scripts import Script
from quizsmith.publish.build import prepare_to_print
from quizsmith.publish.pool import in_parallel
from quizsmith.record.exam import Exam, Heading
from quizsmith.render.class_report import feedback_pdf, report_pdf

GRADES, REVIEW, REPORT, GRADEBOOK = "grades.csv", "review.csv", "report.pdf", "gradebook.csv"

Query = tuple[int | str, str, str, str, str, str]
"""The line, id, name, part, what was typed, and why a person must look."""


def queries(scripts: Iterable[Script]) -> Iterator[Query]:
    for script in scripts:
        who = (script.response.line or "", script.response.id, script.response.name)
        if script.response.query:
            yield *who, "", "", script.response.query
        yield from ((*who, p.name, p.typed, p.query) for p in script.parts if p.query)


def feedback_files(scripts: Iterable[Script]) -> dict[str, Script]:
    """Names that are safe on any system, and differ in any letter case."""
    files: dict[str, Script] = {}
    for script in (script for script in scripts if script.parts):
        response = script.response
        text = unicodedata.normalize("NFKD", f"{response.id} {response.name}".lower())
        words = re.findall(r"[a-z0-9]+", text.encode("ascii", "ignore").decode())
        stem = (
            "-".join(words)[:80]
            if response.id and len(words) > 1
            else "-".join(["line", str(response.line), *words])[:80]
        )
        name = f"feedback/{stem}.pdf"
        files[f"feedback/{stem}-line-{response.line}.pdf" if name in files else name] = script
    return files


def earlier_results(folder: Path) -> list[str]:
    """The files that a marking wrote there, which another may replace."""
    if not all((folder / name).is_file() for name in (GRADES, REVIEW, REPORT)):
        return []
    feedback = (f"feedback/{path.name}" for path in sorted(folder.glob("feedback/*.pdf")))
    return [GRADES, REVIEW, REPORT, GRADEBOOK, *feedback]


def write_results(
    exam: Exam,
    scripts: Sequence[Script],
    gradebook: Gradebook | None,
    folder: Path,
    *,
    workers: int | None,
    progress: Callable[[Iterable[frozenset[str]], int], Iterator[frozenset[str]]],
) -> set[str]:
    """Gives the letters that no font has."""
    prepare_to_print()
    parts = in_order([name for version in exam.versions for name in part_names(version)])
    with csv_writer(folder / GRADES, ["id", "name", *parts, "total"]) as write:
        for script in scripts:
            marks = {part.name: part.marks for part in script.parts}
            cells = (_plain(n) for n in (*map(marks.get, parts), script.total))
            write([[script.response.id, script.response.name, *cells]])
    with csv_writer(folder / REVIEW, ["line", "id", "name", "part", "answer", "why"]) as write:
        write(queries(scripts))
    if gradebook:
        with csv_writer(folder / GRADEBOOK, gradebook.rows[0]) as write:
            write(gradebook.rows[1:])
    (folder / "feedback").mkdir()
    jobs = [(folder / name, script) for name, script in feedback_files(scripts).items()]
    with in_parallel(partial(_write_feedback, exam.heading), jobs, workers) as results:
        missing = set[str]().union(*progress(results, len(jobs)))
    # Last, since workers start more slowly once this process has set a page.
    (folder / REPORT).write_bytes(report_pdf(exam.heading, analyse(scripts)).data)
    return missing


def _plain(marks: float | None) -> str:
    return "" if marks is None else f"{marks:g}"


def _write_feedback(heading: Heading, job: tuple[Path, Script]) -> frozenset[str]:
    pdf = feedback_pdf(heading, job[1])
    job[0].write_bytes(pdf.data)
    return pdf.missing_letters
