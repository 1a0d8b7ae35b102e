"""Writes the files of a build: first those that are data, and then the pages."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

from quizsmith.app.building import files as names
from quizsmith.app.building.answer_table import ANSWER_COLUMNS
from quizsmith.app.building.drawing import Source, all_different, draw, set_aside, size_of
from quizsmith.exam.rebuild import span
from quizsmith.exam.rulings import merged
from quizsmith.exam.versions import Plan
from quizsmith.marking.amendments import amended
from quizsmith.output.pdf.documents import key_pdf
from quizsmith.output.pdf.engine import Pdf, engine, missing_letter_warnings
from quizsmith.output.pdf.marking_sheet import Entry, batches, marking_pdf
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE
from quizsmith.output.pdf.pagination import Measured, paginate, suits
from quizsmith.output.pdf.paper import PrintedPaper, paper_pdf
from quizsmith.record.boxes import BOXES_NAME, PaperBoxes, boxes_json
from quizsmith.record.exam import Amendment, Exam, Pagination, Seat
from quizsmith.record.storage import RECORD_NAME, writing
from quizsmith.runtime.control import Control
from quizsmith.runtime.pool import in_parallel
from quizsmith.tables.csv_files import csv_writer


@dataclass
class Summary:
    overlong: list[str] = field(default_factory=list)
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
    boxes: dict[str, PaperBoxes] = field(default_factory=dict)
    handouts: dict[str, list[str]] = field(default_factory=dict)
    """The files in each paper's folder of handouts."""

    @property
    def handout_files(self) -> list[str]:
        return [name for names in self.handouts.values() for name in names]

    @property
    def most_pages(self) -> int:
        return max((paper.pages for paper in self.boxes.values()), default=0)

    def warnings(self) -> Iterator[str]:
        """Of the pages."""
        if bare := [label for label, paper in self.boxes.items() if not paper.boxes]:
            yield (
                f"your template gives {span(bare)} no answer boxes that quizsmith can find, so "
                "these papers cannot be scanned."
            )
        if self.overlong:
            yield f"{span(self.overlong)} would not fit on as many pages as the other papers."
        yield from missing_letter_warnings(self.missing_letters)


def publish(
    exam: Exam,
    sources: Sequence[Source],
    folder: Path,
    files: Collection[str],
    control: Control,
    font_size: float | None = None,
) -> Summary:
    """Write at least `files` into `folder`. Sources that are plans are drawn first.

    Without a `font_size`, each paper has its own.
    """
    build = _Build(replace(exam, versions=()), folder, font_size, control)
    build.write_data(sources)
    build.write_pages(set(files))
    control.check()
    return build.summary


@dataclass
class _Build:
    exam: Exam
    folder: Path
    font_size: float | None
    control: Control
    summary: Summary = field(default_factory=Summary)
    seats: list[Seat] = field(default_factory=list)
    marking: dict[str, list[Entry]] = field(default_factory=dict)
    """By variant: papers that share one share its key."""

    def write_data(self, sources: Sequence[Source]) -> None:
        task, parts = partial(draw, self.exam, self.folder, self.font_size), set()
        codes, measures = [], []
        carried: list[tuple[int, Amendment]] = []
        with ExitStack() as stack:
            results = stack.enter_context(
                in_parallel(task, sources, self.control, "Drawing", engine)
            )
            answers = stack.enter_context(csv_writer(self.folder / names.ANSWERS, ANSWER_COLUMNS))
            record = stack.enter_context(
                writing(self.folder / RECORD_NAME, self.exam, lambda: self.exam)
            )
            for one in all_different(sources, results, task):
                record(one.json)
                if one.seat.variant not in self.marking:
                    answers(one.answers)
                    self.marking[one.seat.variant] = one.marking
                    self.summary.totals[one.seat.variant] = one.total
                    carried += one.amendments
                self.seats.append(one.seat)
                self.summary.handouts[one.seat.label] = one.handouts
                codes.append(one.code)
                measures.append(one.measured)
                parts.update(one.parts)
                self.summary.alike += [one.seat.variant] * one.is_alike
                for change in one.changes:
                    self.summary.changes[change].append(one.seat.label)
                for change in one.held:
                    self.summary.held[change].append(one.seat.label)
                self.summary.outdated.update(one.outdated)
            self.summary.amendments = (*self.exam.amendments, *merged(carried))
            self.exam = replace(
                self.exam,
                amendments=self.summary.amendments,
                paginations=self._paginations(sources, measures),
            )
        names.write_blank_responses(self.folder / names.RESPONSES, self.seats, parts, codes)

    def _paginations(
        self, sources: Sequence[Source], measures: Sequence[Measured]
    ) -> tuple[Pagination, ...]:
        """One for each size of type. A stored one stands, unless an edit has outgrown it."""
        found = {stored.font_size: stored for stored in self.exam.paginations}
        by_size: dict[float, list[Measured]] = defaultdict(list)
        for source, seat, one in zip(sources, self.seats, measures, strict=True):
            size = size_of(seat, self.font_size)
            by_size[size].append(one)
            may_be_edited = isinstance(source, Plan) and source.earlier and not source.held_slots
            if size in found and may_be_edited and not suits(found[size], one):
                del found[size]
        for size in by_size.keys() - found.keys():
            found[size] = paginate(by_size[size], self.exam.heading.minutes, size)
        return tuple(found[size] for size in sorted(found))

    def write_pages(self, files: set[str]) -> None:
        """The papers come first, so that they are joined while the keys are being set."""
        exam, folder, size = self.exam, self.folder, self.font_size or USUAL_FONT_SIZE
        by_size = {pagination.font_size: pagination for pagination in exam.paginations}
        seats = [seat for seat in self.seats if names.paper(seat) in files]
        papers = [
            partial(_paper, exam, folder, by_size[size_of(s, self.font_size)], s) for s in seats
        ]
        lots = batches(list(self.marking.values())) if names.MARKING in files else []
        sheets = {
            f"marking-{number}.pdf": partial(marking_pdf, exam.heading, lot)
            for number, lot in enumerate(lots)
        }
        keys = {
            name: partial(_key, exam, folder, size, seat, solutions=naming is names.solutions)
            for seat in reversed(self.seats)
            for naming in (names.key, names.solutions)
            if (name := naming(seat)) in files
        }
        others = sheets | keys
        jobs: list[Callable[[], Any]] = [*papers, *others.values()]
        with in_parallel(call, jobs, self.control, "Printing") as made:
            from quizsmith.output.pdf.joining import join

            for seat, printed in zip(seats, made, strict=False):
                self._save(names.paper(seat), printed.pdf)
                self.summary.boxes[seat.label] = printed.boxes
                if self.summary.handouts[seat.label]:
                    names.write_handouts(folder, set_aside(folder, seat))
                    self._save(names.handed_paper(seat), printed.pdf)
            if seats:
                self._note_overlong(seats)
                (folder / BOXES_NAME).write_bytes(boxes_json(self.summary.boxes))
                join([folder / names.paper(s) for s in seats], folder / names.PRINT, duplex=True)
            for name, pdf in zip(others, made, strict=True):
                self._save(name, pdf)
        if sheets:
            join([folder / name for name in sheets], folder / names.MARKING, duplex=False)

    def _save(self, name: str, pdf: Pdf) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(pdf.data)
        self.summary.missing_letters |= pdf.missing_letters

    def _note_overlong(self, seats: Sequence[Seat]) -> None:
        usual = [seat.label for seat in seats if size_of(seat, self.font_size) <= USUAL_FONT_SIZE]
        pages = {label: self.summary.boxes[label].pages for label in usual}
        self.summary.overlong = [label for label in pages if pages[label] > min(pages.values())]


def _paper(exam: Exam, folder: Path, pagination: Pagination, seat: Seat) -> PrintedPaper:
    return paper_pdf(exam.heading, set_aside(folder, seat), pagination)


def _key(exam: Exam, folder: Path, font_size: float, seat: Seat, *, solutions: bool) -> Pdf:
    version = amended(exam, set_aside(folder, seat))
    return key_pdf(exam.heading, version, font_size, solutions=solutions)
