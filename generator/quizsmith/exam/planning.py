"""Turns a spec, and perhaps an earlier record, into a plan for each version."""

import secrets
from collections.abc import Sequence

from quizsmith.errors import InputError
from quizsmith.exam.choosing import choose
from quizsmith.exam.rebuild import redraws
from quizsmith.exam.spec import Spec
from quizsmith.exam.versions import Plan, labels
from quizsmith.questions.bank import Bank
from quizsmith.record.crib import formula_sheet
from quizsmith.record.exam import Exam, Heading, Slot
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
    versions: int | None = None,
    earlier: Exam | None = None,
    redraw: Sequence[str] = (),
) -> tuple[Exam, list[Plan]]:
    """The exam, as yet without versions, and the plan for each."""
    slots = tuple(choose(spec, source, bank, seed, earlier_slots(earlier)))
    if versions is None and earlier and spec.versions in (None, earlier.spec_versions):
        versions = len(earlier.versions)
    names = labels(versions or spec.versions or USUAL_VERSIONS)
    before = {version.label: version for version in earlier.versions} if earlier else {}
    to_redraw = redraws(earlier, redraw) if earlier else {}
    for label, identities in to_redraw.items():
        if label not in names or not identities <= {slot.identity for slot in slots}:
            raise InputError(
                f"--redraw names a question of version {label} that this build leaves out."
            )
    plans = [
        Plan(seed, name, slots, spec.shuffle, before.get(name), frozenset(to_redraw.get(name, ())))
        for name in names
    ]
    topics = {slot.id.partition(".")[0] for slot in slots}
    heading = Heading(
        title=spec.title,
        course=spec.course,
        date=spec.date,
        minutes=plain_number(spec.minutes or minutes_needed(plans[0], bank)),
        instructions=spec.instructions.strip(),
        paper=spec.paper,
        formula_sheet=tuple(formula_sheet(bank.crib(topics))) if spec.formula_sheet else (),
    )
    return Exam(seed=seed, heading=heading, spec_versions=spec.versions, versions=()), plans


def minutes_needed(plan: Plan, bank: Bank) -> float:
    return sum(
        bank.question(slot.id).draw(plan.seed).record(slot.parts).minutes
        if slot.parts
        else bank.question(slot.id).minutes
        for slot in plan.slots
    )
