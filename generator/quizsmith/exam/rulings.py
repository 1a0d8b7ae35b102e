"""Makes amendments, takes them back, and carries them over to a later build."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from operator import attrgetter

from quizsmith.exam.accepting import Asked, accepted, translated
from quizsmith.exam.rebuild import find_version, span
from quizsmith.marking.amendments import amended, find_part
from quizsmith.record.exam import Amendment, Exam, Version
from quizsmith.record.labels import as_on_paper
from quizsmith.record.question import Answer, Ruling
from quizsmith.runtime.errors import InputError, setting

_RULED = {"drop": "dropped", "full-marks": "given full marks"}


@dataclass(frozen=True)
class Decision:
    """The record after a ruling was made or taken back."""

    exam: Exam
    lines: list[str]
    warnings: list[str]


@dataclass(frozen=True)
class Precedent:
    """An amendment, and the part that it was made on."""

    amendment: Amendment
    asked: Asked
    is_general: bool


def rule(
    exam: Exam, name: str, label: str | None, ruling: Ruling, typed: str | None, *, only: bool
) -> Decision:
    """A choice that is accepted on one paper is so wherever it appears, unless `only`."""
    named = find_version(exam, label).variant if label else None
    question, part = _find(exam, name, label)
    everywhere = {
        version.variant: found
        for version in exam.versions
        if (found := _asked(version, question.slot.identity, part.label))
        and (found[1].kind, found[1].step) == (part.kind, part.step)
    }
    is_confined = named and (only or typed is None or part.kind == "number")
    asked = {named: everywhere[named]} if named and is_confined else everywhere
    answers: Mapping[str, Answer | None] = (
        dict.fromkeys(asked) if typed is None else accepted(typed, asked, named)
    )
    model = Amendment(
        question=question.slot.identity,
        part=part.label,
        variants=(),
        ruling=ruling,
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        number=max((change.number for change in exam.amendments), default=0) + 1,
        is_general=not is_confined,
    )
    made = merged((0, replace(model, variants=(v,), answer=x)) for v, x in answers.items())
    warnings = list(_overruled(exam, model, name, list(answers)))
    stems = {v: (asked[v][0].prompt, asked[v][1].prompt) for v in answers}
    if named and (others := [v for v in stems if stems[v] != stems[named]]):
        warnings.append(
            f"the same choice is accepted in {span(others)}, where the question has other data or "
            f"wording. If it is right in {named} alone, use {setting('undo', True)}, and amend "
            f"again with {setting('only', True)}."
        )
    elif len(set(stems.values())) > 1 and typed is not None:
        warnings.append("the versions have other data or wording here, yet each accepts this.")
    lines = [_described(exam, change) for change in made]
    after = replace(exam, amendments=(*exam.amendments, *made))
    if _marks_alike(exam, after) and not _reaches_later_papers(exam, model):
        return Decision(exam, lines, [])
    return Decision(after, lines, warnings)


def undo(exam: Exam, name: str | None, label: str | None) -> Decision:
    """Take back the last amendment: the last on that part and in that version, if given."""
    changes = list(enumerate(exam.amendments))
    if name:
        question, part = _find(exam, name, label)
        wanted = (question.slot.identity, part.label)
        changes = [(i, c) for i, c in changes if (c.question, c.part) == wanted]
    if label:
        variant = find_version(exam, label).variant
        changes = [(i, c) for i, c in changes if variant in c.variants]
    if not changes:
        where = f" on {name}" * bool(name) + f" in version {label}" * bool(label)
        raise InputError(f"the record has no amendment{where}, so there is nothing to undo.")
    index, last = changes[-1]
    gone = {i for i, c in enumerate(exam.amendments) if i == index or c.number == last.number > 0}
    rest = tuple(change for i, change in enumerate(exam.amendments) if i not in gone)
    lines = [_described(exam, exam.amendments[i]) for i in sorted(gone)]
    after = replace(exam, amendments=rest)
    warning = "this changes no mark, since the key or another amendment says the same."
    return Decision(after, lines, [warning] * _marks_alike(exam, after))


def uneven_totals(totals: Mapping[str, float]) -> str:
    """A warning, if the versions are not all marked out of the same."""
    variants = defaultdict(list)
    for variant, total in totals.items():
        variants[total].append(variant)
    each = "; ".join(f"{span(where)} out of {total:g}" for total, where in variants.items())
    return f"the versions have different totals: {each}." * (len(variants) > 1)


def precedents(exam: Exam) -> tuple[Precedent, ...]:
    versions = {version.variant: version for version in exam.versions}
    found = []
    for change in exam.amendments:
        there = (versions[variant] for variant in change.variants if variant in versions)
        if asked := next((_asked(v, change.question, change.part) for v in there), None):
            is_for_all = not change.number and versions.keys() <= set(change.variants)
            is_general = change.is_general or (is_for_all and change.answer is None)
            found.append(Precedent(change, asked, is_general))
    return tuple(found)


def standing(
    earlier: Sequence[Precedent], before: Version | None, after: Version
) -> list[tuple[int, Amendment]]:
    """The amendments that hold for `after`, each with its place among the `earlier`."""
    found: dict[object, tuple[int, Amendment]] = {}
    for place, precedent in enumerate(earlier):
        change = replace(precedent.amendment, variants=(after.variant,))
        new = _asked(after, change.question, change.part)
        if new is None:
            continue
        if before:
            old = _asked(before, change.question, change.part)
            if after.variant in precedent.amendment.variants and old and _is_intact(old, new):
                found[place] = place, change
            continue
        model = precedent.asked[1]
        if precedent.is_general and (model.kind, model.step) == (new[1].kind, new[1].step):
            if change.answer is None:
                found[place] = place, change
            elif (answer := translated(change.answer, precedent.asked, new)) is not None:
                found.setdefault((change.number,), (place, replace(change, answer=answer)))
    return list(found.values())


def merged(amendments: Iterable[tuple[int, Amendment]]) -> tuple[Amendment, ...]:
    """In order of place, and as one where they differ only in their variants."""
    variants: dict[tuple[int, Amendment], list[str]] = defaultdict(list)
    for place, change in sorted(amendments, key=lambda pair: pair[0]):
        variants[place, replace(change, variants=())] += change.variants
    return tuple(replace(change, variants=tuple(where)) for (_, change), where in variants.items())


def amendment_changes(earlier: Exam, amendments: Sequence[Amendment]) -> Iterator[str]:
    """Where a later build's amendments differ from those of the `earlier`."""

    def reach(changes: Sequence[Amendment]) -> dict[tuple[str, str, str], dict[str, None]]:
        found: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
        for change in changes:
            found[change.question[0], change.part, change.ruling] |= dict.fromkeys(change.variants)
        return found

    now = reach(amendments)
    for key, before in reach(earlier.amendments).items():
        what = 'amendments on {} ({}), of the kind "{}",'.format(*key)
        if lapsed := [variant for variant in before if variant not in now[key]]:
            yield f"{span(lapsed)}: {what} no longer apply, since the part changed or went"
        if added := [variant for variant in now[key] if variant not in before]:
            yield f"{span(added)}: {what} apply here too"


def _marks_alike(first: Exam, second: Exam) -> bool:
    return all(amended(first, version) == amended(second, version) for version in first.versions)


def _reaches_later_papers(exam: Exam, new: Amendment) -> bool:
    """Whether it widens rulings that were each made for one version alone."""
    subject = attrgetter("question", "part", "ruling")
    alike = [p.is_general for p in precedents(exam) if subject(p.amendment) == subject(new)]
    return new.is_general and bool(alike) and not any(alike)


def _find(exam: Exam, name: str, label: str | None) -> Asked:
    if label:
        return find_part(find_version(exam, label).questions, name)
    in_spec_order = sorted(exam.versions[0].questions, key=lambda q: q.slot.position)
    return find_part(tuple(in_spec_order), name)


def _asked(version: Version, identity: tuple[str, int], label: str) -> Asked | None:
    questions = (question for question in version.questions if question.slot.identity == identity)
    return next(((q, part) for q in questions for part in q.parts if part.label == label), None)


def _is_intact(old: Asked, new: Asked) -> bool:
    """Whether it is the same draw, with the same key and the same choices."""
    first, second = (
        (q.redraws, q.slot.asking, p.kind, p.step, p.answer, p.choices, p.items)
        for q, p in (old, new)
    )
    return first == second


def _overruled(exam: Exam, new: Amendment, name: str, variants: Sequence[str]) -> Iterator[str]:
    """A part that is dropped, or given to all, is so until that is lifted everywhere at once."""
    same_part = (c for c in exam.amendments if (c.question, c.part) == (new.question, new.part))
    in_force = {variant: change.ruling for change in same_part for variant in change.variants}
    for ruling, said in _RULED.items():
        where = [variant for variant in in_force if in_force[variant] == ruling != new.ruling]
        lifted = [variant for variant in where if variant in variants]
        if lifted and lifted != where:
            raise InputError(
                f"{name} is {said} in {span(where)}, and this would change that in {span(lifted)} "
                "alone.",
                f"First take that ruling back with {setting('undo', True)}.",
            )
        if lifted:
            yield f"{name} was {said} in {span(lifted)}. This ruling replaces that one."


def _described(exam: Exam, change: Amendment) -> str:
    what = _RULED.get(change.ruling, "")
    if change.answer is not None:
        there = (version for version in exam.versions if version.variant in change.variants)
        asked = next((_asked(v, change.question, change.part) for v in there), None)
        is_lettered = asked and asked[1].choices
        shown = as_on_paper(asked[1], change.answer) if asked and is_lettered else change.answer
        what = f"also accept {shown}"
    return f"{change.question[0]} ({change.part}) in {span(change.variants)}: {what}"
