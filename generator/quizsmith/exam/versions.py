"""Draws one version of an exam, keeping whatever an earlier build of it drew."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from quizsmith.exam.edits import Identity, with_same_draw
from quizsmith.exam.rebuild import differences, version_changes
from quizsmith.exam.rulings import Precedent
from quizsmith.questions.bank import Bank
from quizsmith.questions.marks import with_points
from quizsmith.record.exam import ExamQuestion, Seat, Slot, Version
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.streams import stream_key

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_TRIES_FOR_NOVELTY = 30


@dataclass(frozen=True)
class Plan:
    """All that is needed to draw one version."""

    bank: Bank
    seed: str
    seat: Seat
    slots: tuple[Slot, ...]
    shuffle: bool = False
    earlier: Version | None = None
    redraw: frozenset[Identity] = frozenset()
    attempt: int = 0
    """Above 0, if the first draw came out the same as another version."""
    steady: Mapping[Identity, frozenset[str]] = field(default_factory=dict)
    """For each own question, its inputs that are the same in every stored version."""
    held_slots: tuple[Slot, ...] = ()
    """What the spec asks for, where the `earlier` paper must stay as it is."""
    worth: Mapping[Identity, float] = field(default_factory=dict)
    """The marks that the other papers give each question, which an added paper must match."""
    precedents: tuple[Precedent, ...] = ()


@dataclass(frozen=True)
class Outcome:
    version: Version
    changes: list[str]
    held: list[str]
    """What the spec and the own questions ask for, but the paper did not take."""
    outdated: list[str]
    """The built-in questions that this release would set otherwise."""


def carry_out(plan: Plan) -> Outcome:
    """Draw the version, and tell how it stands to the earlier one."""
    before = plan.earlier
    if before and plan.held_slots:
        wanted = carry_out(replace(plan, slots=plan.held_slots, held_slots=()))
        version = replace(before, **vars(plan.seat))
        if before.label != version.label:
            return Outcome(version, list(version_changes(before, version)), [], [])
        return Outcome(before, [], wanted.changes + wanted.held, wanted.outdated)
    kept, obstacles, outdated = _stored_questions(plan)
    version = _assembled(plan, kept)
    held = [
        f"question {number} ({q.id}) keeps its stored form, since {obstacles[q.slot.identity]}. "
        f"{setting('redraw', f'VERSION:{number}')} takes it as it is now, with a new draw"
        for number, q in enumerate(version.questions, start=1)
        if q.slot.identity in obstacles
    ]
    return Outcome(version, list(version_changes(before, version)), held, outdated)


def draw_version(plan: Plan) -> Version:
    return carry_out(plan).version


def _stored_questions(
    plan: Plan,
) -> tuple[dict[Identity, ExamQuestion], dict[Identity, str], list[str]]:
    """Those whose draw stays; why an own one took no edit; and the outdated built-in ones."""
    asking = {slot.identity: slot.asking for slot in plan.slots}
    kept, obstacles, outdated = {}, {}, []
    for stored in plan.earlier.questions if plan.earlier else ():
        identity = stored.slot.identity
        if identity in plan.redraw or asking.get(identity) != stored.slot.asking:
            continue
        kept[identity] = stored
        if identity not in plan.steady:
            fresh = next(_draws(plan, stored.slot, stored.redraws))
            old, new = ([part.accept for part in q.parts] for q in (stored, fresh))
            if old != new or differences(stored, fresh):
                outdated.append(stored.id)
            continue
        stream = _stream(plan, stored.slot, stored.redraws)
        try:
            edited = with_same_draw(
                plan.bank.question(stored.id), stream, stored, plan.steady[identity]
            )
        except InputError as fault:
            obstacles[identity] = f"it cannot be drawn ({str(fault).rstrip('.')})"
            continue
        if edited is None:
            obstacles[identity] = "it now draws other values, or rules these out"
        elif differences(stored, edited):
            kept[identity] = edited
    return kept, obstacles, outdated


def _assembled(plan: Plan, kept: Mapping[Identity, ExamQuestion]) -> Version:
    earlier = {q.slot.identity: q for q in plan.earlier.questions} if plan.earlier else {}
    questions: list[ExamQuestion] = []
    for slot in plan.slots:
        identity = slot.identity
        question = kept.get(identity) or _question(plan, slot, earlier.get(identity), questions)
        # A built-in question that was drawn later keeps the marks that it was scaled to.
        is_settled = identity in kept and identity not in plan.steady
        if not (is_settled and question.slot.points == slot.points):
            question = with_points(question, slot.points)
        question = replace(question, slot=slot)
        if plan.worth.get(identity, question.points) != question.points:
            question = with_points(question, plan.worth[identity])
        questions.append(question)
    if plan.shuffle:
        place = partial(stream_key, plan.seed, plan.seat.stream, "order")
        sections = groupby(questions, lambda question: question.slot.section)
        questions = [
            q for _, run in sections for q in sorted(run, key=lambda q: place(*q.slot.identity))
        ]
    code = _code(questions)
    # A stored figure's numbers may be spelt otherwise than when its code was made.
    if plan.earlier and code == _code(list(plan.earlier.questions)):
        code = plan.earlier.code
    return Version(**vars(plan.seat), code=code, questions=tuple(questions))


def _question(
    plan: Plan, slot: Slot, before: ExamQuestion | None, others: list[ExamQuestion]
) -> ExamQuestion:
    if before and slot.identity not in plan.redraw:
        return next(_draws(plan, slot, before.redraws))
    # A small pool of items could hand back the draw that is being replaced, or a neighbour's.
    stale = {_gist(other) for other in [*others, before] if other and other.id == slot.id}
    first = before.redraws + 1 if before else plan.attempt
    fresh = (q for q in _draws(plan, slot, first) if _gist(q) not in stale)
    return next(fresh, None) or next(_draws(plan, slot, first))


def _draws(plan: Plan, slot: Slot, first: int) -> Iterator[ExamQuestion]:
    for redraws in range(first, first + _TRIES_FOR_NOVELTY):
        posed = plan.bank.question(slot.id).draw(
            *_stream(plan, slot, redraws), options=slot.options, build=(plan.seed, slot.occurrence)
        )
        drawn = posed.record(slot.parts, as_choices=slot.as_choices)
        yield ExamQuestion(**vars(drawn), slot=slot, redraws=redraws)


def _stream(plan: Plan, slot: Slot, redraws: int) -> tuple[str | int, ...]:
    return plan.seed, plan.seat.stream, slot.occurrence, redraws


def _gist(question: ExamQuestion) -> frozenset[str]:
    return frozenset(question.appearance)


def _code(questions: list[ExamQuestion]) -> str:
    """Made only from what the paper shows, so it tells nothing of the seed or the answers."""
    digest = stream_key(*(text for question in questions for text in question.appearance))
    base = len(_CODE_LETTERS)
    return "".join(_CODE_LETTERS[digest // base**place % base] for place in range(6))
