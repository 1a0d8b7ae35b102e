"""Draws the versions of an exam, and sets each aside on disk until it is printed."""

import pickle
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizsmith.app.building.answer_table import answer_rows
from quizsmith.app.building.files import handout_files
from quizsmith.exam.rulings import standing
from quizsmith.exam.versions import Outcome, Plan, carry_out, draw_version
from quizsmith.marking.amendments import amended
from quizsmith.output.pdf.heights import measured
from quizsmith.output.pdf.marking_sheet import Entry, entries
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE
from quizsmith.output.pdf.pagination import Measured
from quizsmith.record.exam import Amendment, Exam, Seat, Version
from quizsmith.record.storage import to_json
from quizsmith.tables.responses import part_names

Source = Plan | Version

_TRIES_TO_DIFFER = 25


@dataclass(frozen=True)
class Drawn:
    """What the files that cover every version need of this one."""

    seat: Seat
    code: str
    json: str
    parts: list[str]
    answers: list[list[object]]
    marking: list[Entry]
    total: float
    amendments: list[tuple[int, Amendment]]
    """Those of an earlier record that hold for it, each after its place there."""
    changes: list[str]
    held: list[str]
    outdated: list[str]
    measured: Measured
    handouts: list[str]
    is_alike: bool = False
    """It could not be made to differ from another."""


def draw(exam: Exam, folder: Path, font_size: float | None, source: Source) -> Drawn:
    amendments = []
    if isinstance(source, Plan):
        outcome = carry_out(source)
        amendments = standing(source.precedents, source.earlier, outcome.version)
        exam = replace(exam, amendments=tuple(change for _, change in amendments))
    else:
        outcome = Outcome(source, [], [], [])
    version = outcome.version
    _aside(folder, version).write_bytes(pickle.dumps(version))
    marked = amended(exam, version)
    return Drawn(
        seat=version.seat,
        code=version.code,
        json=to_json(version),
        parts=part_names(version),
        answers=list(answer_rows(marked)),
        marking=entries(marked),
        total=marked.points,
        amendments=amendments,
        changes=outcome.changes,
        held=outcome.held,
        outdated=outcome.outdated,
        measured=measured(exam.heading, version, size_of(version, font_size)),
        handouts=handout_files(version),
    )


def size_of(seat: Seat, font_size: float | None) -> float:
    return font_size or seat.font_size or USUAL_FONT_SIZE


def set_aside(folder: Path, seat: Seat) -> Version:
    version: Version = pickle.loads(_aside(folder, seat).read_bytes())
    return version


def all_different(
    sources: Sequence[Source], results: Iterable[Drawn], again: Callable[[Plan], Drawn]
) -> Iterator[Drawn]:
    """Draws a new version again if it came out the same as another, as a one-question quiz can."""
    plans = (source for source in sources if isinstance(source, Plan))
    owners = {plan.earlier.code: plan.seat.variant for plan in plans if plan.earlier}
    attempts: dict[str, int] = {}
    for plan, drawn in zip(sources, results, strict=True):
        variant = drawn.seat.variant
        if isinstance(plan, Plan) and not plan.earlier:
            if variant not in attempts:
                attempts[variant] = 0
                if owners.get(drawn.code, variant) != variant:
                    attempts[variant] = _first_new_attempt(plan, owners)
                    drawn = replace(drawn, is_alike=not attempts[variant])
            if attempts[variant]:
                drawn = again(replace(plan, attempt=attempts[variant]))
        owners.setdefault(drawn.code, variant)
        yield drawn


def _first_new_attempt(plan: Plan, taken: Collection[str]) -> int:
    attempts = range(1, _TRIES_TO_DIFFER)
    return next(
        (n for n in attempts if draw_version(replace(plan, attempt=n)).code not in taken),
        0,
    )


def _aside(folder: Path, seat: Seat) -> Path:
    return folder / f"{seat.label}.pickle"
