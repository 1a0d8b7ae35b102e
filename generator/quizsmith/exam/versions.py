"""Draws one version of an exam, keeping whatever an earlier build of it drew."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from quizsmith.exam.edits import Identity, steer_for, with_same_draw
from quizsmith.exam.rebuild import differences, version_changes
from quizsmith.exam.rulings import Precedent
from quizsmith.exam.voice import asked, framed, restyled
from quizsmith.questions.bank import Bank
from quizsmith.questions.draw import Steer
from quizsmith.questions.marks import with_points, with_shares
from quizsmith.questions.question import AcceptedDraw
from quizsmith.record.exam import OUR_VOICE, ExamQuestion, Seat, Slot, Spelling, Version
from quizsmith.record.question import DrawnQuestion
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
    worth: Mapping[Identity, tuple[float, ...]] = field(default_factory=dict)
    """The marks that the other papers give each part, which an added paper must match."""
    precedents: tuple[Precedent, ...] = ()
    spelling: Spelling = "uk"
    stale: frozenset[str] = frozenset()
    """What the exams to avoid have asked."""
    stories: Mapping[Identity, str] = field(default_factory=dict)
    ready: Mapping[Identity, bytes] = field(default_factory=dict)
    """Its new questions, drawn to differ from its neighbours'. Pickled, they take little room."""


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
    slots = {slot.identity: slot for slot in plan.slots}
    kept, obstacles, outdated = {}, {}, []
    for stored in plan.earlier.questions if plan.earlier else ():
        identity = stored.slot.identity
        slot = slots.get(identity)
        if identity in plan.redraw or not slot or slot.asking != stored.slot.asking:
            continue
        kept[identity], voice = stored, slot.voice
        if identity not in plan.steady:
            posed = _posed(plan, slot, stored.redraws, steer_for(stored))
            is_current = _is_same(stored, posed)
            if not is_current:
                outdated.append(stored.id)
            if voice == stored.slot.voice:
                continue
            voiced = replace(stored, slot=replace(stored.slot, voice=voice))
            if is_current:
                drawn = with_shares(asked(posed, slot), [part.points for part in stored.parts])
                kept[identity] = replace(voiced, **vars(drawn))
            elif stored.slot.voice == OUR_VOICE and not voice.wording:
                kept[identity] = framed(restyled(voiced, voice), voice)
            else:
                obstacles[identity] = "this release cannot draw it again to reword it"
            continue
        stream = _stream(plan, stored.slot, stored.redraws)
        try:
            edited = with_same_draw(
                plan.bank.question(stored.id), stream, stored, plan.steady[identity], voice
            )
        except InputError as fault:
            obstacles[identity] = f"it cannot be drawn ({str(fault).rstrip('.')})"
            continue
        if edited is None:
            rows = "its data file has changed, or " * bool(stored.sampled)
            obstacles[identity] = f"{rows}it now draws other values, or rules these out"
        elif differences(stored, edited) or voice != stored.slot.voice:
            kept[identity] = edited
    return kept, obstacles, outdated


def _is_same(stored: ExamQuestion, posed: AcceptedDraw) -> bool:
    try:
        fresh = replace(stored, **vars(asked(posed, stored.slot)))
    except InputError:
        return False
    old, new = ([part.accept for part in q.parts] for q in (stored, fresh))
    return old == new and not differences(stored, fresh)


def _assembled(plan: Plan, kept: Mapping[Identity, ExamQuestion]) -> Version:
    earlier = {q.slot.identity: q for q in plan.earlier.questions} if plan.earlier else {}
    questions: list[ExamQuestion] = []
    for slot in plan.slots:
        identity = slot.identity
        question = kept.get(identity) or _question(plan, slot, earlier.get(identity), questions)
        before = earlier.get(identity)
        is_settled = before and _weighing(before, before.slot) == _weighing(question, slot)
        if identity in plan.steady and slot.points is None:
            is_settled = False
        # The marks of a paper that may have been sat stay as they were split.
        shares = [p.points for p in before.parts] if before and is_settled else []
        shares = list(plan.worth.get(identity, shares))
        if len(shares) == len(question.parts):
            question = with_shares(question, shares)
        else:
            question = with_points(question, round(sum(shares), 6) if shares else slot.points)
        question = replace(question, slot=replace(slot, voice=question.slot.voice))
        questions.append(question)
    if plan.shuffle:
        place = partial(stream_key, plan.seed, plan.seat.stream, "order")
        sections = groupby(questions, lambda question: question.slot.section)
        questions = [
            q for _, run in sections for q in sorted(run, key=lambda q: place(*q.slot.identity))
        ]
    _require_handouts_apart(questions)
    code = _code(questions)
    # A stored figure's numbers may be spelt otherwise than when its code was made.
    if plan.earlier and code == _code(list(plan.earlier.questions)):
        code = plan.earlier.code
    return Version(**vars(plan.seat), code=code, questions=tuple(questions))


def _require_handouts_apart(questions: Sequence[ExamQuestion]) -> None:
    owners: dict[str, ExamQuestion] = {}
    for question, name in ((q, one.name) for q in questions for one in q.handouts):
        if (first := owners.setdefault(name.casefold(), question)) is not question:
            raise InputError(
                f'"{first.id}" and "{question.id}" would both hand out {name}.',
                "Ask each such question once, and give their tables different names under [draw].",
            )


def _weighing(question: ExamQuestion, slot: Slot) -> object:
    return slot.points, [part.weight for part in question.parts]


def _question(
    plan: Plan, slot: Slot, before: ExamQuestion | None, others: list[ExamQuestion]
) -> ExamQuestion:
    if before and slot.identity not in plan.redraw:
        steer = steer_for(before)
        return exam_question(_posed(plan, slot, before.redraws, steer), slot, before.redraws, steer)
    if slot.identity in plan.ready and not plan.attempt:
        ready: ExamQuestion = pickle.loads(plan.ready[slot.identity])
        return ready
    redraws, posed = next(candidates(plan, slot, before, others))
    return exam_question(posed, slot, redraws, steer_of(plan, slot))


def candidates(
    plan: Plan, slot: Slot, before: ExamQuestion | None, others: Sequence[ExamQuestion]
) -> Iterator[tuple[int, AcceptedDraw]]:
    """At least one new draw, each after its place in the version's stream."""
    # A small pool of items could hand back the draw that is being replaced, or another's.
    stale = [other for other in [*others, before] if other and other.id == slot.id]
    first, steer = before.redraws + 1 if before else plan.attempt, steer_of(plan, slot)
    found = False
    for redraws in range(first, first + _TRIES_FOR_NOVELTY):
        posed = _posed(plan, slot, redraws, steer)
        if not any(_gist(other) == _gist(asked(posed, slot)) for other in stale):
            found = True
            yield redraws, posed
    if not found:
        yield first, _posed(plan, slot, first, steer)


def steer_of(plan: Plan, slot: Slot) -> Steer:
    return Steer(plan.stories.get(slot.identity, ""), plan.stale)


def exam_question(posed: AcceptedDraw, slot: Slot, redraws: int, steer: Steer) -> ExamQuestion:
    drawn = vars(asked(posed, slot))
    return ExamQuestion(
        **drawn, slot=slot, redraws=redraws, story=steer.story, avoided=posed.avoided
    )


def _posed(plan: Plan, slot: Slot, redraws: int, steer: Steer) -> AcceptedDraw:
    stream, build = _stream(plan, slot, redraws), (plan.seed, slot.occurrence)
    return plan.bank.question(slot.id).draw(*stream, options=slot.options, build=build, steer=steer)


def _stream(plan: Plan, slot: Slot, redraws: int) -> tuple[str | int, ...]:
    return plan.seed, plan.seat.stream, slot.occurrence, redraws


def _gist(question: DrawnQuestion) -> frozenset[str]:
    return frozenset(question.appearance)


def _code(questions: list[ExamQuestion]) -> str:
    """Made only from what the paper shows, so it tells nothing of the seed or the answers."""
    digest = stream_key(*(text for question in questions for text in question.appearance))
    base = len(_CODE_LETTERS)
    return "".join(_CODE_LETTERS[digest // base**place % base] for place in range(6))
