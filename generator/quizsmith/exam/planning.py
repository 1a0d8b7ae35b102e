"""Turns a spec, and perhaps an earlier record, into a plan for each version."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quizsmith.exam.avoiding import already_asked
from quizsmith.exam.choosing import choose, exam_voice, not_taught
from quizsmith.exam.credit import credit_rules
from quizsmith.exam.edits import steady_inputs
from quizsmith.exam.limits import MOST_VERSIONS
from quizsmith.exam.neighbours import kept_apart
from quizsmith.exam.rebuild import redraws
from quizsmith.exam.rulings import precedents
from quizsmith.exam.seating import Seating, class_seats, unnamed_seats
from quizsmith.exam.spec import Spec
from quizsmith.exam.versions import Plan
from quizsmith.exam.voice import restyled
from quizsmith.questions.bank import Bank, built_in
from quizsmith.record.crib import formula_sheet
from quizsmith.record.exam import OUR_LOOK, Exam, Heading, Look, Seat, Slot
from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError, setting
from quizsmith.working.writeup.steps import plain_number

USUAL_VERSIONS = 4


@dataclass(frozen=True)
class Order:
    """What to draw, and from where."""

    spec: Spec
    source: str
    """What messages call the spec."""
    bank: Bank
    seed: str
    look: Look = OUR_LOOK


def settle_seed(typed: str | None, in_spec: str | None, earlier: Exam | None) -> str:
    if earlier and typed not in (None, earlier.seed):
        remedy = f"Leave out {setting('seed')}, or leave out {setting('earlier')}."
        raise InputError(f"{setting('earlier')} keeps the record's seed.", remedy)
    if earlier:
        return earlier.seed
    return typed or in_spec or str(secrets.randbits(128))


def earlier_slots(earlier: Exam | None) -> list[Slot]:
    slots = [question.slot for question in earlier.versions[0].questions] if earlier else []
    return sorted(slots, key=lambda slot: slot.position)


def plan_exam(
    order: Order,
    seating: Seating,
    earlier: Exam | None = None,
    redraw: Sequence[str] = (),
    control: Control | None = None,
) -> tuple[Exam, list[Plan]]:
    """The exam, as yet without versions, and the plan for each paper."""
    spec, bank, seed = order.spec, order.bank, order.seed
    spelling = spec.spelling or (earlier.heading.spelling if earlier else spec.usual_spelling)
    spec = spec.model_copy(update={"spelling": spelling})
    asked = already_asked(spec, order.source)
    slots = tuple(choose(spec, order.source, bank, seed, earlier_slots(earlier), asked.ids))
    seats, dealt = _seats(spec, seating, earlier)
    plans = [
        Plan(bank, seed, seat, slots, spec.shuffle, spelling=spelling, stale=asked.sentences)
        for seat in seats
    ]
    if earlier:
        plans = _carried_on(plans, earlier, redraw)
    is_adding = earlier is not None and adds_papers(earlier, seats)
    top = earlier.heading if earlier and is_adding else heading(order, plans[0])
    credit = credit_rules(spec, order.source, bank, slots, earlier)
    exam = Exam(
        seed=seed,
        heading=top,
        spec_versions=spec.versions,
        dealt=dealt,
        credit=credit,
        paginations=earlier.paginations if earlier and _is_as_long(earlier, plans, top) else (),
        versions=(),
    )
    return exam, kept_apart(plans, dealt, control or Control(jobs=1))


def _is_as_long(earlier: Exam, plans: Sequence[Plan], top: Heading) -> bool:
    """Whether the same questions are to fill the same pages."""
    before, after = (
        ([(slot.identity, slot.asking) for slot in slots], head.paper, head.minutes)
        for slots, head in ((earlier_slots(earlier), earlier.heading), (plans[0].slots, top))
    )
    return before == after


def adds_papers(earlier: Exam, seats: Sequence[Seat]) -> bool:
    """If so, the earlier papers may have been sat, and none of them changes."""
    return not {seat.label for seat in seats} <= {version.label for version in earlier.versions}


def heading(order: Order, plan: Plan) -> Heading:
    """As the spec asks for it."""
    spec, bank, slots = order.spec, plan.bank, plan.held_slots or plan.slots
    topics = {slot.id.partition(".")[0] for slot in slots}
    untaught = not_taught(spec, bank) - {slot.id for slot in slots}
    entries = bank.crib(topics) if spec.formula_sheet else []
    sheet = tuple(formula_sheet([e for e in entries if not untaught.issuperset(e.questions)]))
    voice, own = (
        replace(exam_voice(spec), spelling=plan.spelling),
        replace(exam_voice(spec), spelling="uk"),
    )
    ours = set(formula_sheet(built_in().crib(topics))) if sheet else set()
    formulas = {formula for entry in ours for formula in entry.formulas}
    return Heading(
        title=spec.title,
        course=spec.course,
        date=spec.date,
        minutes=plain_number(spec.minutes or minutes_needed(replace(plan, slots=slots))),
        instructions=spec.instructions.strip(),
        paper=spec.paper,
        layout=spec.layout,
        codes=spec.codes,
        look=order.look,
        spelling=plan.spelling,
        formula_sheet=tuple(
            restyled(e, voice if formulas >= set(e.formulas) else own) for e in sheet
        ),
    )


def _carried_on(plans: Sequence[Plan], earlier: Exam, redraw: Sequence[str]) -> list[Plan]:
    """The plans, each with what it takes from the earlier record."""
    seats, slots = [plan.seat for plan in plans], plans[0].slots
    is_adding = adds_papers(earlier, seats)
    if is_adding and redraw:
        remedy = f"Use {setting('redraw')} in a run of its own."
        raise InputError("a run that adds papers changes none of the others.", remedy)
    to_redraw = redraws(earlier, redraw)
    for variant, identities in to_redraw.items():
        is_kept = any(seat.variant == variant for seat in seats)
        if not is_kept or not identities <= {slot.identity for slot in slots}:
            left_out = f"a question of version {variant} that this build leaves out"
            raise InputError(f"{setting('redraw')} names {left_out}.")
    before = {version.variant: version for version in earlier.versions}
    before |= {version.label: version for version in earlier.versions}
    steady = steady_inputs(earlier, {question.id for question in plans[0].bank.own_questions})
    rulings, stored_slots = precedents(earlier), tuple(earlier_slots(earlier))
    worth = {
        q.slot.identity: tuple(p.points for p in q.parts) for q in earlier.versions[0].questions
    }
    was_shuffled = any(
        q.slot.position != place for v in earlier.versions for place, q in enumerate(v.questions)
    )

    def carried_on(plan: Plan) -> Plan:
        variant = plan.seat.variant
        stored = before.get(plan.seat.label) or before.get(variant)
        plan = replace(
            plan,
            slots=stored_slots if is_adding else slots,
            held_slots=slots if is_adding else (),
            earlier=stored,
            redraw=frozenset(to_redraw.get(variant, ())),
            steady=steady,
            precedents=rulings,
        )
        return plan if stored else replace(plan, shuffle=was_shuffled, worth=worth)

    return [carried_on(plan) for plan in plans]


def _seats(spec: Spec, seating: Seating, earlier: Exam | None) -> tuple[list[Seat], int | None]:
    """The papers, and how many versions a roster is dealt over."""
    before = [version.seat for version in earlier.versions] if earlier else []
    has_students = any(seat.student for seat in before)
    if earlier and has_students and seating.versions not in (None, earlier.dealt):
        cause = f"{setting('versions')} would move students to other papers."
        raise InputError(cause, f"Use {setting('add_versions')}.")
    if seating.students is not None or has_students:
        dealt = earlier.dealt if earlier and has_students else seating.versions
        return class_seats(seating, dealt, before), dealt
    if seating.spares:
        cause = f"{setting('spares')} needs {setting('roster')}."
        raise InputError(cause, "Without one, no paper has a name.")
    is_unchanged = earlier and spec.versions in (None, earlier.spec_versions)
    total = seating.versions or (len(before) if is_unchanged else spec.versions) or USUAL_VERSIONS
    if earlier and seating.add_versions:
        total = max(seating.versions or 0, len(before))
    if total + seating.add_versions > MOST_VERSIONS:
        raise InputError(f"that is over the limit of {MOST_VERSIONS:,} versions.")
    return unnamed_seats(total + seating.add_versions), None


def minutes_needed(plan: Plan) -> float:
    bank = plan.bank
    return sum(
        bank.question(slot.id).draw(plan.seed, options=slot.options).record(slot.parts).minutes
        if slot.parts
        else bank.question(slot.id).minutes
        for slot in plan.slots
    )
