"""Builds an exam: its papers, keys and record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from quizsmith.app.building.files import build_files, earlier_build
from quizsmith.app.building.layouts import keep_layouts, read_layouts
from quizsmith.app.building.printing import Summary, publish
from quizsmith.app.building.settings import BuildSettings, taking_fields_of
from quizsmith.app.destination import Destination
from quizsmith.app.opening import folder_of, listed, open_bank, open_spec
from quizsmith.exam import planning
from quizsmith.exam.choosing import fill_time
from quizsmith.exam.credit import credit_changes
from quizsmith.exam.limits import FONT_SIZES, MOST_MINUTES
from quizsmith.exam.look import read_look
from quizsmith.exam.rebuild import by_paper, heading_changes, span
from quizsmith.exam.rulings import amendment_changes, uneven_totals
from quizsmith.exam.seating import Seating, accommodated, accommodation_changes
from quizsmith.record.exam import Exam, Heading, Seat
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.accommodations import Accommodations, read_accommodations
from quizsmith.tables.roster import read_roster
from quizsmith.tables.sheet import read_sheet

USUAL_MINUTES = 10
_SHORTEST_SAFE_SEED = 16
_LEAST_WORK, _MOST_WORK = 0.5, 1.2
"""As shares of the time allowed."""


@dataclass(frozen=True)
class Built:
    folder: Path
    papers: list[Seat] = field(repr=False)
    """Each with its `label`, the `variant` whose key marks it, and its `student`."""
    questions: int
    minutes: float
    """That the questions need."""
    pages: int
    """Of the longest paper."""
    notes: list[str]
    warnings: list[str]
    changes: list[str]
    """From the earlier record."""
    held_back: list[str]
    has_handouts: bool

    @property
    def record(self) -> Path:
        return self.folder / RECORD_NAME

    def __fspath__(self) -> str:
        return str(self.folder)


@taking_fields_of(BuildSettings)
def build(settings: BuildSettings) -> Built:
    """Build papers and worked keys from a spec, or from `topics` to fill `minutes`."""
    earlier = read_record(Path(settings.earlier)) if settings.earlier else None
    name, order = _order(settings, earlier)
    sheet = read_sheet(settings.roster) if settings.roster else None
    roster = read_roster(sheet, settings.name_column, settings.id_column) if sheet else None
    students = roster.in_name_order if roster else None
    seating = Seating(settings.versions, students, settings.spares, settings.add_versions)
    exam, plans = planning.plan_exam(order, seating, earlier, listed(settings.redraw), settings)
    credit = exam.credit
    if earlier and planning.adds_papers(earlier, [plan.seat for plan in plans]):
        exam = replace(exam, credit=earlier.credit)
    asked, notes = Accommodations(), []
    if sheet and roster:
        asked = read_accommodations(sheet, roster, exam.heading.minutes, MOST_MINUTES, FONT_SIZES)
        notes = [f"{settings.roster}: {note}" for note in (*roster.notes, *asked.notes)]
    notes += order.bank.notes(slot.id for slot in plans[0].slots)
    seats, withheld = _seats([plan.seat for plan in plans], earlier, asked, settings.date.strip())
    plans = [replace(plan, seat=seat) for plan, seat in zip(plans, seats, strict=True)]
    files = build_files(seats, keys=settings.keys)
    destination = Destination(
        "build",
        Path(settings.out or Path("output", name)),
        files,
        force=settings.force,
        is_default=settings.out is None,
        earlier=earlier_build,
        carried=(Path(settings.earlier), earlier) if settings.earlier and earlier else None,
    )
    minutes = planning.minutes_needed(plans[0])
    # Papers of the earlier build may have been handed out.
    printed = read_layouts(folder_of(settings.earlier)) if settings.earlier else []
    with destination.staging() as scratch:
        summary = publish(exam, plans, scratch, files, settings)
        destination.add(summary.handout_files)
    keep_layouts(destination.folder, printed)
    if kept := destination.kept_record:
        notes.append(f"This replaces other papers. If any were sat, mark them with {kept}.")
    changes, held_back = [], []
    if earlier:
        changes = list(_changes(earlier, exam, seats, summary))
        wanted = planning.heading(order, plans[0])
        withheld += credit_changes(exam, credit)
        held_back = _held_back(earlier, exam, wanted, seats, summary, withheld)
    warnings = [
        *_misfits(exam.heading.minutes, minutes, order.spec.points, summary),
        *_warnings(exam, summary, is_new=not earlier),
    ]
    is_retimed = earlier and earlier.heading.minutes != exam.heading.minutes
    if is_retimed and not asked.minutes and (own := [seat.label for seat in seats if seat.minutes]):
        warnings.append(
            f"the exam's minutes changed, but not those of {span(own)}, which are their students' "
            f"own. Give {setting('roster')} again to work them out afresh."
        )
    return Built(
        destination.folder,
        seats,
        len(plans[0].slots),
        minutes,
        summary.most_pages,
        notes,
        warnings,
        changes,
        held_back,
        bool(summary.handout_files),
    )


def _order(settings: BuildSettings, earlier: Exam | None) -> tuple[str, planning.Order]:
    """The exam's name, and what to draw."""
    typed = None if settings.seed is None else str(settings.seed)
    if settings.spec:
        path, spec, bank = open_spec(settings.spec, settings.banks)
        seed = planning.settle_seed(typed, spec.seed, earlier)
        return path.stem, planning.Order(
            spec, str(settings.spec), bank, seed, read_look(spec, path)
        )
    bank, topics = open_bank(settings.banks), listed(settings.topics)
    seed, minutes = planning.settle_seed(typed, None, earlier), settings.minutes or USUAL_MINUTES
    spec = fill_time(topics, minutes, bank, seed, planning.earlier_slots(earlier))
    name = "-".join(bank.topic(topic).name for topic in topics[:3])
    return name, planning.Order(spec, setting("topics"), bank, seed)


def _seats(
    planned: list[Seat], earlier: Exam | None, asked: Accommodations, date: str
) -> tuple[list[Seat], list[str]]:
    """Each with its own date, time and type; and the changes that must wait."""
    before = [version.seat for version in earlier.versions] if earlier else []
    seats = accommodated(planned, before, asked, date)
    if earlier and planning.adds_papers(earlier, planned):
        stored = {seat.label: seat for seat in before}
        withheld = accommodation_changes(before, [seat for seat in seats if seat.label in stored])
        return [stored.get(seat.label, seat) for seat in seats], list(withheld)
    if date:
        raise InputError(
            f"{setting('date')} is for papers that are added, and this build adds none.",
            f"Add {setting('add_versions', 1)}, or change the date in the spec.",
        )
    return seats, []


def _misfits(
    allowed: float, needed: float, stated: float | None, summary: Summary
) -> Iterator[str]:
    """Where the questions do not come to the spec's minutes, or to its `stated` marks."""
    time = f"the paper allows {allowed:g} minutes for about {needed:g} of work."
    if needed > _MOST_WORK * allowed:
        yield f"{time} Take a question out, or allow more time."
    elif needed < _LEAST_WORK * allowed:
        yield f"{time} Add a question, or allow less time."
    totals = sorted({round(total, 4) for total in summary.totals.values()})
    if stated is not None and totals != [round(stated, 4)]:
        found = " or ".join(f"{total:g}" for total in totals)
        yield (
            f"the spec has points = {stated:g}, but its questions add up to {found}, which is "
            "what the papers show. Change a question's points, or the total."
        )


def _warnings(exam: Exam, summary: Summary, *, is_new: bool) -> Iterator[str]:
    if summary.alike:
        yield f"these questions vary too little: {len(summary.alike)} versions repeat another."
    yield from filter(None, [uneven_totals(summary.totals)])
    yield from summary.warnings()
    if is_new and len(exam.seed) < _SHORTEST_SAFE_SEED:
        yield "a student could guess so short a seed and rebuild this exam. Leave it out for real."


def _changes(earlier: Exam, exam: Exam, seats: Sequence[Seat], summary: Summary) -> Iterator[str]:
    labels = [seat.label for seat in seats]
    yield from heading_changes(earlier.heading, exam.heading)
    yield from by_paper(summary.changes, labels)
    yield from accommodation_changes(earlier.versions, seats)
    for version in (version for version in earlier.versions if version.label not in labels):
        whose = f"paper for {version.student.name}" if version.student else "version"
        yield f"{version.label}: {whose} removed"
    yield from amendment_changes(earlier, summary.amendments)
    yield from credit_changes(earlier, exam.credit)


def _held_back(
    earlier: Exam,
    exam: Exam,
    wanted: Heading,
    seats: Sequence[Seat],
    summary: Summary,
    withheld: Sequence[str],
) -> list[str]:
    labels = [seat.label for seat in seats]
    lines = [*heading_changes(exam.heading, wanted), *by_paper(summary.held, labels), *withheld]
    if lines and planning.adds_papers(earlier, seats):
        lines.append(
            "A run that adds papers changes no other. If none has been sat, build again from the "
            "new record to take the edits."
        )
    if summary.outdated:
        lines.append(
            "Built-in questions keep their stored form, though this release would set them "
            f"otherwise ({span(sorted(summary.outdated))}). {setting('redraw')} draws one afresh."
        )
    return lines
