"""Turns a spec's `credit` tables into rules, and finds the mistakes that they name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from quizsmith.exam.spec import Spec
from quizsmith.marking.credit import HAS_PART_MARKS
from quizsmith.questions.bank import Bank
from quizsmith.questions.marks import with_points
from quizsmith.record.exam import CreditFor, CreditRule, Exam, Slot
from quizsmith.record.question import OR, DrawnQuestion, Part, mistake_id
from quizsmith.runtime.errors import InputError, suggestion

_SAMPLES = 20
_KINDS: dict[str, CreditFor] = {"close": "close", "partly-right": "partly-right"}
_NUMBER = r"(\d{0,4}[.,]?\d{1,6})"
_SHARE = re.compile(rf"{_NUMBER} ?(?:%|(?:of|out of|/) ?{_NUMBER})", re.ASCII)
_AS_SHARE = 'a share, such as "75%" or "1.5 of 2"'


def credit_rules(
    spec: Spec, source: str, bank: Bank, slots: Sequence[Slot], earlier: Exam | None
) -> tuple[CreditRule, ...]:
    @cache
    def parts_at(position: int) -> list[Part]:
        return [part for drawn in _samples(slots[position], bank, earlier) for part in drawn.parts]

    rules, place = list[CreditRule](), f"{source}, credit"
    try:
        for name, amount in spec.credit.items():
            if not isinstance(amount, str):
                remedy = f"Give {_AS_SHARE}, or move the line into a question."
                raise InputError(f'"{name}" is for the whole exam, whose parts differ.', remedy)
            known = [] if _kind(name) else [p for slot in slots for p in parts_at(slot.position)]
            rules.append(replace(_named(name, known), share=_share(amount)))
        start = 0
        for number, entry in enumerate(spec.question, start=1):
            place = f"{source}, question {number}, credit"
            for slot in slots[start : start + entry.count] if entry.credit else ():
                found = _of_question(entry.credit, parts_at(slot.position))
                rules += [replace(rule, question=slot.identity) for rule in found]
            start += entry.count
    except InputError as fault:
        raise fault.at("", place) from None
    return tuple(rules)


def credit_changes(before: Exam, after: Sequence[CreditRule]) -> Iterator[str]:
    old, new = ({rule.target: rule for rule in rules} for rules in (before.credit, after))
    for target, rule in (old | new).items():
        if old.get(target) != new.get(target):
            where = f" in {rule.question[0]}" if rule.question else ""
            where += f" ({rule.part})" if rule.part else ""
            worth = f"{100 * rule.share:.4g}%" if rule.marks is None else f"{rule.marks:g}"
            change = f"is now {worth}" if target in new else "removed"
            yield f'credit for "{rule.mistake or rule.on}"{where} {change}'


def _samples(slot: Slot, bank: Bank, earlier: Exam | None) -> Iterator[DrawnQuestion]:
    """A mistake shows only in some draws. The papers that were printed have all that matter."""
    for version in earlier.versions if earlier else ():
        for stored in version.questions:
            if stored.slot.identity == slot.identity and stored.slot.asking == slot.asking:
                is_as_worth = stored.slot.points == slot.points
                yield stored if is_as_worth else with_points(stored, slot.points)
    for sample in range(_SAMPLES):
        posed = bank.question(slot.id).draw("credit", sample, options=slot.options)
        yield with_points(posed.record(slot.parts), slot.points)


def _of_question(
    table: Mapping[str, object], parts: Sequence[Part], label: str = ""
) -> Iterator[CreditRule]:
    """A part's own rules come last, and so replace the question's."""
    for name, amount in sorted(table.items(), key=lambda line: isinstance(line[1], dict)):
        if isinstance(amount, dict) and not label:
            letter, labels = name.strip("() ").lower(), sorted({part.label for part in parts})
            if letter not in labels:
                raise InputError(f'no part "{name}".', f"The paper has {', '.join(labels)}.")
            yield from _of_question(amount, [p for p in parts if p.label == letter], letter)
            continue
        rule = _named(name, parts)
        if not (subjects := [part for part in parts if _can_apply(rule, part)]):
            raise InputError(f'no answer here can be "{name}".', "Delete the line.")
        if isinstance(amount, str):
            yield replace(rule, part=label, share=_share(amount))
            continue
        if isinstance(amount, bool) or not isinstance(amount, int | float) or not amount >= 0:
            raise InputError(f'"{name}" has {amount}.', f"Give marks, such as 1.5, or {_AS_SHARE}.")
        # A number of marks is meant for where the mistake is made, not for what follows from it.
        fresh = [part for part in subjects if _can_apply(rule, part, afresh=True)] or subjects
        for letter, points in {part.label: part.points for part in reversed(fresh)}.items():
            if amount > points:
                cause = f'"{name}" earns {amount:g}, but part ({letter}) is out of {points:g}.'
                remedy = f'Give {_AS_SHARE}, or name a part: credit.a."{name}" = {amount:g}.'
                raise InputError(cause, remedy)
            yield replace(rule, part=letter, marks=amount)


def _can_apply(rule: CreditRule, part: Part, *, afresh: bool = False) -> bool:
    if rule.on == "mistake":
        return any(rule.mistake in m.ids and not (afresh and m.follows) for m in part.mistakes)
    return part.decimals is not None if rule.on == "close" else part.kind in HAS_PART_MARKS


def _kind(name: str) -> CreditFor | None:
    return _KINDS.get(mistake_id(name))


def _named(typed: str, parts: Sequence[Part]) -> CreditRule:
    """By a mistake's id, its name, or its name as far as a comma."""
    if kind := _kind(typed):
        return CreditRule(on=kind)
    names = {
        id: name
        for part in parts
        for mistake in part.mistakes
        for id, name in zip(mistake.ids, mistake.name.split(OR), strict=False)
    }
    wanted = mistake_id(typed.replace(" - ", " − "))
    found = [id for id, name in names.items() if id == typed or wanted in (id, mistake_id(name))]
    found = found or [id for id, name in names.items() if wanted == mistake_id(name.split(",")[0])]
    if len(found) > 1:
        raise InputError(f'"{typed}" fits several mistakes.', f"Give one of: {', '.join(found)}.")
    if not found:
        known = ["close", "partly right", *names.values()]
        listed = "Choose from: " + "; ".join(f'"{name}"' for name in known[:30]) + "."
        remedy = suggestion(typed, [*known, *(n.split(",")[0] for n in known), *names], listed)
        raise InputError(f'no mistake "{typed}".', remedy)
    return CreditRule(on="mistake", mistake=found[0])


def _share(typed: str) -> float:
    if found := _SHARE.fullmatch(typed.strip().lower()):
        some, whole = (float(number.replace(",", ".")) for number in found.groups("100"))
        if whole and some <= whole:
            return some / whole
    remedy = f"Give {_AS_SHARE}; or, in a question, marks with no quotes."
    raise InputError(f'"{typed[:40]}" is not a share of the marks.', remedy)
