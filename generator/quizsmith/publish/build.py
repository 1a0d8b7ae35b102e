"""Draws and prints the versions of an exam."""

import gc
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from operator import call
from pathlib import Path

from quizsmith.exam.rebuild import version_changes
from quizsmith.exam.versions import Plan, draw_version
from quizsmith.exchange.responses import in_order, part_names
from quizsmith.exchange.spreadsheet import ANSWER_COLUMNS, answer_rows, csv_writer
from quizsmith.marking.amendments import amended
from quizsmith.publish import folder as names
from quizsmith.publish.pool import in_parallel
from quizsmith.publish.printing import join
from quizsmith.record.exam import Exam, Seat, Version
from quizsmith.record.storage import RECORD_NAME, to_json, writing
from quizsmith.render.documents import key_pdf, paper_pdf
from quizsmith.render.marking_sheet import Entry, batches, entries, marking_pdf
from quizsmith.render.pdf import Pdf, engine

_TRIES_TO_DIFFER = 25


@dataclass(frozen=True)
class _Job:
    source: Plan | Version
    paper: Path | None
    key: Path | None


@dataclass(frozen=True)
class Printed:
    seat: Seat
    code: str
    json: str
    parts: list[str]
    answers: list[list[object]]
    marking: list[Entry]
    changes: list[str]
    pages: int
    missing_letters: frozenset[str]


@dataclass
class Summary:
    most_pages: int = 0
    missing_letters: set[str] = field(default_factory=set)
    changes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The papers in which each change was made."""
    alike: list[str] = field(default_factory=list)
    """Versions that could not be made to differ from another."""


Progress = Callable[[Iterable[Printed], int], Iterator[Printed]]


def prepare_to_print() -> None:
    """Call before starting workers, so that they begin with the engine loaded."""
    engine()
    # The collector then skips what is loaded, so forked workers go on sharing its memory.
    gc.freeze()


def publish(
    exam: Exam,
    sources: Sequence[Plan | Version],
    folder: Path,
    files: Collection[str],
    *,
    font_size: float,
    workers: int | None,
    progress: Progress,
) -> Summary:
    """Write at least `files` into `folder`. Sources that are plans are drawn first."""
    prepare_to_print()
    exam = replace(exam, versions=())
    jobs = list(_jobs(sources, folder, set(files)))
    # A lone version has the workers to itself.
    task = partial(_print, exam, font_size, workers if len(jobs) == 1 else 1)
    summary, marking, seats, parts = Summary(), [], [], set()
    with ExitStack() as stack:
        results = stack.enter_context(in_parallel(task, jobs, workers))
        write_answers = stack.enter_context(csv_writer(folder / names.ANSWERS, ANSWER_COLUMNS))
        record = stack.enter_context(writing(folder / RECORD_NAME, exam))
        for job, printed in zip(
            jobs, progress(_all_different(jobs, results, task, summary), len(jobs)), strict=True
        ):
            record(printed.json)
            if job.key:
                write_answers(printed.answers)
                marking.append(printed.marking)
            seats.append(printed.seat)
            parts.update(printed.parts)
            summary.most_pages = max(summary.most_pages, printed.pages)
            summary.missing_letters |= printed.missing_letters
            for change in printed.changes:
                summary.changes[change].append(printed.seat.label)
    _write_blank_responses(folder / names.RESPONSES, seats, in_order(list(parts)))
    lots = {folder / f"marking-{n}.pdf": lot for n, lot in enumerate(batches(marking))}
    gathering = [partial(_write_marking, exam, lot, path) for path, lot in lots.items()]
    if names.PRINT in files:
        papers = [job.paper for job in jobs if job.paper]
        gathering.append(partial(join, papers, folder / names.PRINT, duplex=True))
    with in_parallel(call, gathering, workers) as done:
        list(done)
    join(list(lots), folder / names.MARKING, duplex=False)
    return summary


def _jobs(sources: Sequence[Plan | Version], folder: Path, files: set[str]) -> Iterator[_Job]:
    """Papers that share a version share its key."""

    def claimed(name: str) -> Path | None:
        if name not in files:
            return None
        files.remove(name)
        (folder / name).parent.mkdir(exist_ok=True)
        return folder / name

    for source in sources:
        seat = source.seat if isinstance(source, Plan) else source
        yield _Job(source, claimed(names.paper(seat)), claimed(names.key(seat)))


def _all_different(
    jobs: Sequence[_Job],
    results: Iterable[Printed],
    task: Callable[[_Job], Printed],
    summary: Summary,
) -> Iterator[Printed]:
    """Draws a new version again if it came out the same as another, as a one-question quiz can."""
    plans = (job.source for job in jobs if isinstance(job.source, Plan))
    owners = {plan.earlier.code: plan.seat.variant for plan in plans if plan.earlier}
    attempts: dict[str, int] = {}
    for job, printed in zip(jobs, results, strict=True):
        plan, variant = job.source, printed.seat.variant
        if isinstance(plan, Plan) and not plan.earlier:
            if variant not in attempts:
                attempts[variant] = 0
                if owners.get(printed.code, variant) != variant:
                    attempts[variant] = _first_new_attempt(plan, owners)
                    summary.alike += [variant] * (not attempts[variant])
            if attempts[variant]:
                printed = task(replace(job, source=replace(plan, attempt=attempts[variant])))
        owners.setdefault(printed.code, variant)
        yield printed


def _first_new_attempt(plan: Plan, taken: Collection[str]) -> int:
    attempts = range(1, _TRIES_TO_DIFFER)
    return next(
        (n for n in attempts if draw_version(replace(plan, attempt=n)).code not in taken),
        0,
    )


def _print(exam: Exam, font_size: float, workers: int | None, job: _Job) -> Printed:
    changes: list[str] = []
    if isinstance(job.source, Plan):
        version = draw_version(job.source)
        changes = list(version_changes(job.source.earlier, version))
    else:
        version = job.source
    marked = amended(exam, version)
    documents = {
        path: partial(make, exam.heading, source, font_size)
        for path, make, source in ((job.paper, paper_pdf, version), (job.key, key_pdf, marked))
        if path
    }
    with in_parallel(call, list(documents.values()), workers) as made:
        written: list[Pdf] = list(made)
    for path, pdf in zip(documents, written, strict=True):
        path.write_bytes(pdf.data)
    return Printed(
        seat=version.seat,
        code=version.code,
        json=to_json(version),
        parts=part_names(version),
        answers=list(answer_rows(marked)),
        marking=entries(marked),
        changes=changes,
        pages=written[0].pages if job.paper else 0,
        missing_letters=frozenset().union(*(pdf.missing_letters for pdf in written)),
    )


def _write_marking(exam: Exam, questions: Sequence[Sequence[Entry]], path: Path) -> None:
    path.write_bytes(marking_pdf(exam.heading, questions).data)


def _write_blank_responses(path: Path, seats: Sequence[Seat], parts: Sequence[str]) -> None:
    with csv_writer(path, ["id", "name", "version", *parts]) as write:
        for seat in seats:
            who = (seat.student.id, seat.student.name) if seat.student else ("", "")
            write([[*who, seat.label, *[""] * len(parts)]])
