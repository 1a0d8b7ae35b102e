"""Draws each new question for all versions in turn, so that neighbours share no answer."""

import pickle
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from quizsmith.exam.casting import cast
from quizsmith.exam.edits import Identity
from quizsmith.exam.versions import Plan, candidates, exam_question, steer_of
from quizsmith.output.text.markdown import NUMBER
from quizsmith.questions.contract.spread import SMALL_COUNT, is_small_count
from quizsmith.questions.themes import theme
from quizsmith.record.exam import ExamQuestion, Slot
from quizsmith.record.question import DrawnQuestion, indexes
from quizsmith.runtime.control import Control
from quizsmith.runtime.pool import in_parallel

Answers = dict[str, tuple[float, float, float]]
"""By step: the answer, and the least and the most that earn its marks."""

_TRIES = 30


@dataclass(frozen=True)
class _Job:
    """One question of the bank. Each plan is of a variant, and holds only that question."""

    plans: list[Plan]
    dealt: int | None


def kept_apart(plans: Sequence[Plan], dealt: int | None, control: Control) -> list[Plan]:
    """The plans, each with its stories and with the questions that it must draw `ready`."""
    variants: dict[str, Plan] = {}
    for plan in sorted(plans, key=lambda plan: (len(plan.seat.variant), plan.seat.variant)):
        variants.setdefault(plan.seat.variant, plan)
    wanted = {slot.identity: slot for plan in variants.values() for slot in _new_slots(plan)}
    offers = {identity: _offer(plans[0], slot) for identity, slot in wanted.items()}
    variants = {name: _with_stories(plan, offers) for name, plan in variants.items()}
    jobs = [
        _Job([_only(id, plan) for plan in variants.values()], dealt)
        for id in dict.fromkeys(id for id, _ in wanted)
    ]
    ready: dict[str, dict[Identity, bytes]] = defaultdict(dict)
    with in_parallel(_draw_round, jobs, control, "Drawing") as results:
        for result in results:
            for variant, identity, question in result:
                ready[variant][identity] = question
    return [
        replace(plan, stories=variants[plan.seat.variant].stories, ready=ready[plan.seat.variant])
        for plan in plans
    ]


def _stored(plan: Plan) -> dict[Identity, ExamQuestion]:
    return {q.slot.identity: q for q in plan.earlier.questions} if plan.earlier else {}


def _new_slots(plan: Plan) -> list[Slot]:
    kept = _stored(plan).keys() - plan.redraw
    return [slot for slot in plan.slots if slot.identity not in kept]


def _offer(plan: Plan, slot: Slot) -> list[str]:
    """The stories that the question can tell."""
    question = plan.bank.question(slot.id)
    if question.form == "concept":
        return []
    posed = question.draw(plan.seed, options=slot.options, build=(plan.seed, slot.occurrence))
    return list(filter(None, dict.fromkeys(posed.stories or [theme(posed.problem.prompt)])))


def _with_stories(plan: Plan, offers: dict[Identity, list[str]]) -> Plan:
    new = {slot.identity: offers[slot.identity] for slot in _new_slots(plan)}
    stored = _stored(plan)
    kept = (stored[slot.identity] for slot in plan.slots if slot.identity not in new)
    told = [question.story or theme(question.prompt) for question in kept]
    return replace(plan, stories=cast(new, told, plan.seed, plan.seat.stream, "story"))


def _only(id: str, plan: Plan) -> Plan:
    earlier = plan.earlier and replace(
        plan.earlier, questions=tuple(q for q in plan.earlier.questions if q.id == id)
    )
    slots = tuple(slot for slot in plan.slots if slot.id == id)
    return replace(plan, slots=slots, earlier=earlier, held_slots=(), precedents=())


def _draw_round(job: _Job) -> list[tuple[str, Identity, bytes]]:
    answers = [
        {key: _answers(q) for key, q in _stored(plan).items() if key not in plan.redraw}
        for plan in job.plans
    ]
    unvarying: dict[Identity, set[str]] = defaultdict(set)
    drawn = []
    for place, plan in enumerate(job.plans):
        stored = _stored(plan)
        others = [q for key, q in stored.items() if key not in plan.redraw]
        for slot in sorted(_new_slots(plan), key=lambda slot: slot.occurrence):
            key = slot.identity
            beside = [answers[n].get(key, {}) for n in _beside(place, len(answers), job.dealt)]
            tried = []
            for redraws, posed in islice(candidates(plan, slot, stored.get(key), others), _TRIES):
                own = _answers(posed.record())
                shared = {step for theirs in beside for step in _shared(own, theirs)}
                tried.append((shared - unvarying[key], redraws, posed, own))
                if not tried[-1][0]:
                    break
            first = tried[0][3]
            if len(tried) == _TRIES:
                unvarying[key] |= {s for s in first if all(t[3].get(s) == first[s] for t in tried)}
            _, redraws, posed, answers[place][key] = min(tried, key=lambda one: len(one[0]))
            others.append(exam_question(posed, slot, redraws, steer_of(plan, slot)))
            drawn.append((plan.seat.variant, key, pickle.dumps(others[-1])))
    return drawn


def _beside(place: int, versions: int, dealt: int | None) -> set[int]:
    """The versions lie in a ring, and so do the first few if a roster is dealt over them."""
    rings = {versions, min(dealt or versions, versions)}
    return {(place + step) % ring for ring in rings if place < ring for step in (-1, 1)} - {place}


def _answers(question: DrawnQuestion) -> Answers:
    found = {}
    for part in question.parts:
        if part.kind == "number" and part.accept and not is_small_count(part):
            found[part.step or part.label] = (float(indexes(part.answer)[0]), *part.accept)
        elif part.kind == "choice" and part.step:
            text = part.choices[indexes(part.answer)[0]].replace("−", "-").replace(",", "")
            if NUMBER.fullmatch(text.lstrip("-")) and ("." in text or abs(int(text)) > SMALL_COUNT):
                found[part.step] = (float(text),) * 3
    return found


def _shared(ours: Answers, theirs: Answers) -> Iterator[str]:
    """The steps at which an answer copied from one would earn marks on the other."""
    for step in ours.keys() & theirs.keys():
        (one, low, high), (other, least, most) = ours[step], theirs[step]
        if low <= other <= high or least <= one <= most:
            yield step
