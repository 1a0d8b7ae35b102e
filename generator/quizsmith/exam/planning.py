"""Turns a spec, and perhaps an earlier record, into a plan for each version."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizsmith.errors import InputError
from quizsmith.exam.choosing import choose
from quizsmith.exam.limits import MOST_VERSIONS
from quizsmith.exam.rebuild import redraws
from quizsmith.exam.seating import Wishes, class_seats, unnamed_seats
from quizsmith.exam.spec import Spec
from quizsmith.exam.versions import Plan
from quizsmith.questions.bank import Bank
from quizsmith.record.crib import formula_sheet
from quizsmith.record.exam import Amendment, Exam, Heading, Look, Seat, Slot
from quizsmith.writeup.steps import plain_number

USUAL_VERSIONS = 4


def settle_seed(typed: str | None, in_spec: str | None, earlier: Exam | None) -> str:
    if earlier and typed not in (None, earlier.seed):
        raise InputError("--from keeps the record's seed. Leave out --seed, or leave out --from.")
    if earlier:
        return earlier.seed
    return typed or in_spec or str(secrets.randbits(128))


def earlier_slots(earlier: Exam | None) -> list[Slot]:
    return [question.slot for question in earlier.versions[0].questions] if earlier else []


def plan_exam(
    spec: Spec,
    source: str,
    bank: Bank,
    seed: str,
    *,
    look: Look | None = None,
    wishes: Wishes | None = None,
    earlier: Exam | None = None,
    redraw: Sequence[str] = (),
) -> tuple[Exam, list[Plan]]:
    """The exam, as yet without versions, and the plan for each paper."""
    slots = tuple(choose(spec, source, bank, seed, earlier_slots(earlier)))
    seats, dealt = _seats(spec, wishes or Wishes(), earlier)
    before = {version.variant: version for version in earlier.versions} if earlier else {}
    before |= {version.label: version for version in earlier.versions} if earlier else {}
    to_redraw = redraws(earlier, redraw) if earlier else {}
    for variant, identities in to_redraw.items():
        is_kept = any(seat.variant == variant for seat in seats)
        if not is_kept or not identities <= {slot.identity for slot in slots}:
            raise InputError(
                f"--redraw names a question of version {variant} that this build leaves out."
            )
    plans = [
        Plan(
            bank,
            seed,
            seat,
            slots,
            spec.shuffle,
            before.get(seat.label) or before.get(seat.variant),
            frozenset(to_redraw.get(seat.variant, ())),
        )
        for seat in seats
    ]
    topics = {slot.id.partition(".")[0] for slot in slots}
    heading = Heading(
        title=spec.title,
        course=spec.course,
        date=spec.date,
        minutes=plain_number(spec.minutes or minutes_needed(plans[0])),
        instructions=spec.instructions.strip(),
        paper=spec.paper,
        layout=spec.layout,
        look=look or Look(),
        formula_sheet=tuple(formula_sheet(bank.crib(topics))) if spec.formula_sheet else (),
    )
    exam = Exam(
        seed=seed,
        heading=heading,
        spec_versions=spec.versions,
        dealt=dealt,
        amendments=tuple(_still_standing(earlier, plans)) if earlier else (),
        versions=(),
    )
    return exam, plans


def _seats(spec: Spec, wishes: Wishes, earlier: Exam | None) -> tuple[list[Seat], int | None]:
    """The papers, and how many versions a roster is dealt over."""
    before = [version.seat for version in earlier.versions] if earlier else []
    has_students = any(seat.student for seat in before)
    if earlier and has_students and wishes.versions not in (None, earlier.dealt):
        raise InputError("--versions would move students to other papers. Use --add-versions.")
    if wishes.students is not None or has_students:
        dealt = earlier.dealt if earlier and has_students else wishes.versions
        return class_seats(wishes, dealt, before), dealt
    if wishes.spares:
        raise InputError("--spares needs --roster. Without one, no paper has a name.")
    is_unchanged = earlier and spec.versions in (None, earlier.spec_versions)
    total = wishes.versions or (len(before) if is_unchanged else spec.versions) or USUAL_VERSIONS
    if total + wishes.add_versions > MOST_VERSIONS:
        raise InputError(f"that is over the limit of {MOST_VERSIONS:,} versions.")
    return unnamed_seats(total + wishes.add_versions), None


def _still_standing(earlier: Exam, plans: Sequence[Plan]) -> Iterator[Amendment]:
    """An amendment lapses where its question is redrawn, asked differently or removed."""
    old, new = (
        {s.identity: s.asking for s in slots} for slots in (earlier_slots(earlier), plans[0].slots)
    )
    for change in earlier.amendments:
        kept = {plan.seat.variant for plan in plans if change.question not in plan.redraw}
        variants = tuple(variant for variant in change.variants if variant in kept)
        if variants and old[change.question] == new.get(change.question):
            yield replace(change, variants=variants)


def minutes_needed(plan: Plan) -> float:
    bank = plan.bank
    return sum(
        bank.question(slot.id).draw(plan.seed, options=slot.options).record(slot.parts).minutes
        if slot.parts
        else bank.question(slot.id).minutes
        for slot in plan.slots
    )
