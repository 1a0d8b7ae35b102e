"""Draws one version of an exam, keeping whatever an earlier build of it drew."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from quizsmith.questions.bank import Bank
from quizsmith.questions.draw import stream_key
from quizsmith.questions.marks import with_points
from quizsmith.record.exam import ExamQuestion, Seat, Slot, Version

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
    redraw: frozenset[tuple[str, int]] = frozenset()
    attempt: int = 0
    """Above 0, if the first draw came out the same as another version."""


def draw_version(plan: Plan) -> Version:
    earlier = {q.slot.identity: q for q in plan.earlier.questions} if plan.earlier else {}
    questions: list[ExamQuestion] = []
    for slot in plan.slots:
        question = _question(plan, slot, earlier.get(slot.identity), questions)
        questions.append(with_points(replace(question, slot=slot), slot.points))
    if plan.shuffle:
        place = partial(stream_key, plan.seed, plan.seat.stream, "order")
        sections = groupby(questions, lambda question: question.slot.section)
        questions = [
            q for _, run in sections for q in sorted(run, key=lambda q: place(*q.slot.identity))
        ]
    return Version(**vars(plan.seat), code=_code(questions), questions=tuple(questions))


def _question(
    plan: Plan, slot: Slot, before: ExamQuestion | None, others: list[ExamQuestion]
) -> ExamQuestion:
    is_redrawn = slot.identity in plan.redraw
    if before and not is_redrawn:
        if before.slot.asking == slot.asking:
            return before
        return next(_draws(plan, slot, before.redraws))
    # A small pool of items could hand back the draw that is being replaced, or a neighbour's.
    stale = {_gist(other) for other in [*others, before] if other and other.id == slot.id}
    first = before.redraws + 1 if before else plan.attempt
    fresh = (q for q in _draws(plan, slot, first) if _gist(q) not in stale)
    return next(fresh, None) or next(_draws(plan, slot, first))


def _draws(plan: Plan, slot: Slot, first: int) -> Iterator[ExamQuestion]:
    for redraws in range(first, first + _TRIES_FOR_NOVELTY):
        posed = plan.bank.question(slot.id).draw(
            plan.seed, plan.seat.stream, slot.occurrence, redraws, options=slot.options
        )
        drawn = posed.record(slot.parts, as_choices=slot.as_choices)
        yield ExamQuestion(**vars(drawn), slot=slot, redraws=redraws)


def _gist(question: ExamQuestion) -> frozenset[str]:
    return frozenset(question.appearance)


def _code(questions: list[ExamQuestion]) -> str:
    """Made only from what the paper shows, so it tells nothing of the seed or the answers."""
    digest = stream_key(*(text for question in questions for text in question.appearance))
    base = len(_CODE_LETTERS)
    return "".join(_CODE_LETTERS[digest // base**place % base] for place in range(6))
