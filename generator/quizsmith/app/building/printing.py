"""Writes the files of a build: first those that are data, and then the pages."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from operator import call
from pathlib import Path

from quizsmith.app.building import files as names
from quizsmith.app.building.answer_table import ANSWER_COLUMNS
from quizsmith.app.building.drawing import Source, all_different, draw, set_aside
from quizsmith.exam.rulings import merged
from quizsmith.marking.amendments import amended
from quizsmith.output.pdf.documents import key_pdf, paper_pdf
from quizsmith.output.pdf.engine import Pdf, engine
from quizsmith.output.pdf.marking_sheet import Entry, batches, marking_pdf
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE
from quizsmith.record.exam import Amendment, Exam, Seat
from quizsmith.record.storage import RECORD_NAME, writing
from quizsmith.runtime.control import Control
from quizsmith.runtime.pool import in_parallel
from quizsmith.tables.csv_files import csv_writer


@dataclass
class Summary:
    most_pages: int = 0
    missing_letters: set[str] = field(default_factory=set)
    changes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The papers in which each change was made."""
    held: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The papers from which each change was held back."""
    outdated: set[str] = field(default_factory=set)
    """Built-in questions that keep a stored form which this release would not give."""
    totals: dict[str, float] = field(default_factory=dict)
    """What each version is marked out of."""
    amendments: tuple[Amendment, ...] = ()
    alike: list[str] = field(default_factory=list)
    """Versions that could not be made to differ from another."""


def publish(
    exam: Exam,
    sources: Sequence[Source],
    folder: Path,
    files: Collection[str],
    control: Control,
    font_size: float = USUAL_FONT_SIZE,
) -> Summary:
    """Write at least `files` into `folder`. Sources that are plans are drawn first."""
    build = _Build(replace(exam, versions=()), folder, font_size, control)
    build.write_data(sources)
    build.write_pages(set(files))
    control.check()
    return build.summary


@dataclass
class _Build:
    exam: Exam
    folder: Path
    font_size: float
    control: Control
    summary: Summary = field(default_factory=Summary)
    seats: list[Seat] = field(default_factory=list)
    marking: dict[str, list[Entry]] = field(default_factory=dict)
    """By variant: papers that share one share its key."""

    def write_data(self, sources: Sequence[Source]) -> None:
        task, parts = partial(draw, self.exam, self.folder), set()
        codes = []
        carried: list[tuple[int, Amendment]] = []
        with ExitStack() as stack:
            results = stack.enter_context(
                in_parallel(task, sources, self.control, "Drawing", engine)
            )
            answers = stack.enter_context(csv_writer(self.folder / names.ANSWERS, ANSWER_COLUMNS))
            record = stack.enter_context(
                writing(self.folder / RECORD_NAME, self.exam, lambda: self.exam.amendments)
            )
            for one in all_different(sources, results, task):
                record(one.json)
                if one.seat.variant not in self.marking:
                    answers(one.answers)
                    self.marking[one.seat.variant] = one.marking
                    self.summary.totals[one.seat.variant] = one.total
                    carried += one.amendments
                self.seats.append(one.seat)
                codes.append(one.code)
                parts.update(one.parts)
                self.summary.alike += [one.seat.variant] * one.is_alike
                for change in one.changes:
                    self.summary.changes[change].append(one.seat.label)
                for change in one.held:
                    self.summary.held[change].append(one.seat.label)
                self.summary.outdated.update(one.outdated)
            self.summary.amendments = (*self.exam.amendments, *merged(carried))
            self.exam = replace(self.exam, amendments=self.summary.amendments)
        names.write_blank_responses(self.folder / names.RESPONSES, self.seats, parts, codes)

    def write_pages(self, files: set[str]) -> None:
        shared = (self.exam, self.folder, self.font_size)
        keys = {names.key(seat): partial(_key, *shared, seat) for seat in reversed(self.seats)}
        papers = {names.paper(seat): partial(_paper, *shared, seat) for seat in self.seats}
        papers = {name: make for name, make in papers.items() if name in files}
        lots = {
            f"marking-{number}.pdf": partial(marking_pdf, self.exam.heading, lot)
            for number, lot in enumerate(batches(list(self.marking.values())))
        }
        # The slowest go first, so that the workers finish together.
        makers = keys | lots | papers
        with in_parallel(call, list(makers.values()), self.control, "Printing") as made:
            for name, pdf in zip(makers, made, strict=True):
                (self.folder / name).parent.mkdir(exist_ok=True)
                (self.folder / name).write_bytes(pdf.data)
                self.summary.missing_letters |= pdf.missing_letters
                if name in papers:
                    self.summary.most_pages = max(self.summary.most_pages, pdf.pages)

        from quizsmith.output.pdf.joining import join

        join([self.folder / name for name in lots], self.folder / names.MARKING, duplex=False)
        if names.PRINT in files:
            join([self.folder / name for name in papers], self.folder / names.PRINT, duplex=True)


def _paper(exam: Exam, folder: Path, font_size: float, seat: Seat) -> Pdf:
    return paper_pdf(exam.heading, set_aside(folder, seat), font_size)


def _key(exam: Exam, folder: Path, font_size: float, seat: Seat) -> Pdf:
    return key_pdf(exam.heading, amended(exam, set_aside(folder, seat)), font_size)
