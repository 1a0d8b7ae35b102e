"""Draws and prints every version of an exam."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from quizsmith.exam.rebuild import version_changes
from quizsmith.exam.versions import Plan, draw_version
from quizsmith.exchange.spreadsheet import ANSWER_COLUMNS, answer_rows, csv_writer
from quizsmith.publish.folder import ANSWERS_NAME, PRINT_NAME
from quizsmith.publish.pool import in_parallel
from quizsmith.publish.printing import join_for_duplex
from quizsmith.questions.bank import built_in
from quizsmith.record.exam import Exam, Heading, Version
from quizsmith.record.storage import RECORD_NAME, to_json, writing
from quizsmith.render.documents import key_pdf, paper_pdf
from quizsmith.render.pdf import engine


@dataclass(frozen=True)
class Printed:
    label: str
    json: str
    answers: list[list[object]]
    changes: list[str]
    pages: int
    missing_letters: frozenset[str]


@dataclass
class Summary:
    most_pages: int = 0
    missing_letters: set[str] = field(default_factory=set)
    changes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The versions in which each change was made."""


Progress = Callable[[Iterable[Printed], int], Iterator[Printed]]


def publish(
    exam: Exam,
    versions: Sequence[Plan | Version],
    folder: Path,
    *,
    font_size: float,
    workers: int | None,
    progress: Progress,
) -> Summary:
    """Print `versions` under `exam`'s heading. Those that are plans are drawn, and recorded."""
    engine()
    # Setting a page makes many objects that all die together: collecting often only costs time.
    gc.freeze()
    gc.set_threshold(100_000)
    for kind in ("papers", "keys"):
        (folder / kind).mkdir()
    summary = Summary()
    task = partial(_print_version, exam.heading, folder, font_size)
    with ExitStack() as stack:
        printed = stack.enter_context(in_parallel(task, versions, workers))
        write_answers = stack.enter_context(csv_writer(folder / ANSWERS_NAME, ANSWER_COLUMNS))
        record = stack.enter_context(writing(folder / RECORD_NAME, exam))
        for version in progress(printed, len(versions)):
            record(version.json)
            write_answers(version.answers)
            summary.most_pages = max(summary.most_pages, version.pages)
            summary.missing_letters |= version.missing_letters
            for change in version.changes:
                summary.changes[change].append(version.label)
    join_for_duplex((folder / "papers" / f"{v.label}.pdf" for v in versions), folder / PRINT_NAME)
    return summary


def _print_version(
    heading: Heading, folder: Path, font_size: float, source: Plan | Version
) -> Printed:
    changes: list[str] = []
    if isinstance(source, Plan):
        version = draw_version(source, built_in())
        changes = list(version_changes(source.earlier, version))
    else:
        version = source
    paper = paper_pdf(heading, version, font_size)
    key = key_pdf(heading, version, font_size)
    (folder / "papers" / f"{version.label}.pdf").write_bytes(paper.data)
    (folder / "keys" / f"{version.label}.pdf").write_bytes(key.data)
    return Printed(
        version.label,
        to_json(version),
        list(answer_rows(version)),
        changes,
        paper.pages,
        paper.missing_letters | key.missing_letters,
    )
