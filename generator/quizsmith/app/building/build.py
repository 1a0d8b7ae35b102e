"""Builds an exam: its papers, keys and record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from quizsmith.app.building.files import build_files, earlier_build
from quizsmith.app.building.layouts import keep_layouts, read_layouts
from quizsmith.app.building.printing import Summary, publish
from quizsmith.app.building.settings import BuildSettings, taking_fields_of
from quizsmith.app.destination import Destination
from quizsmith.app.opening import folder_of, listed, open_bank, open_spec
from quizsmith.exam import planning
from quizsmith.exam.choosing import fill_time
from quizsmith.exam.look import read_look
from quizsmith.exam.rebuild import by_paper, heading_changes, span
from quizsmith.exam.rulings import amendment_changes, uneven_totals
from quizsmith.exam.seating import Seating
from quizsmith.record.exam import Exam, Heading, Seat
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.errors import setting
from quizsmith.tables.roster import read_roster
from quizsmith.tables.sheet import read_sheet

USUAL_MINUTES = 10
_SHORTEST_SAFE_SEED = 16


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
    students, notes = None, []
    if settings.roster:
        roster = read_roster(read_sheet(settings.roster), settings.name_column, settings.id_column)
        students, notes = roster.in_name_order, [f"{settings.roster}: {n}" for n in roster.notes]
    seating = Seating(settings.versions, students, settings.spares, settings.add_versions)
    exam, plans = planning.plan_exam(order, seating, earlier, listed(settings.redraw))
    seats = [plan.seat for plan in plans]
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
    keep_layouts(destination.folder, printed)
    if kept := destination.kept_record:
        notes.append(f"This replaces other papers. If any were sat, mark them with {kept}.")
    changes, held_back = [], []
    if earlier:
        changes = list(_changes(earlier, exam, seats, summary))
        held_back = _held_back(earlier, exam, planning.heading(order, plans[0]), seats, summary)
    return Built(
        destination.folder,
        seats,
        len(plans[0].slots),
        minutes,
        summary.most_pages,
        notes,
        list(_warnings(exam, minutes, summary, is_new=not earlier)),
        changes,
        held_back,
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


def _warnings(exam: Exam, minutes: float, summary: Summary, *, is_new: bool) -> Iterator[str]:
    if minutes > 1.2 * exam.heading.minutes:
        yield f"the paper allows {exam.heading.minutes:g} minutes for about {minutes:g} of work."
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
    for version in (version for version in earlier.versions if version.label not in labels):
        whose = f"paper for {version.student.name}" if version.student else "version"
        yield f"{version.label}: {whose} removed"
    yield from amendment_changes(earlier, summary.amendments)


def _held_back(
    earlier: Exam, exam: Exam, wanted: Heading, seats: Sequence[Seat], summary: Summary
) -> list[str]:
    labels = [seat.label for seat in seats]
    lines = [*heading_changes(exam.heading, wanted), *by_paper(summary.held, labels)]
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
