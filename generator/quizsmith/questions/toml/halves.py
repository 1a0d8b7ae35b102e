"""Splits a concept question's pools into a half for exams and a half for practice."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from quizsmith.questions.draw import Draw
from quizsmith.questions.question import Half, Halves
from quizsmith.questions.toml.concept import Case, Concept, ConceptPart, Item, drawn_items
from quizsmith.record.question import PART_LABELS
from quizsmith.runtime.streams import stream_key
from quizsmith.working.numbers import Degenerate

Member = TypeVar("Member", Item, Case)

FEWEST_IN_A_HALF = 4
SPARE_ITEMS = 2
"""A half that no author chose must hold this many more than one draw takes."""

_TRIES = 40
_FAIR_SHARE = 0.35


def halves(concept: Concept, withheld: frozenset[str], *, is_built_in: bool) -> Halves:
    """`withheld` is the wording that other questions keep for exams."""
    exam_cases, cases = _divided(concept.case, lambda some, spare: len(some) >= _fewest(1, spare))
    split = [
        (part.pool, part.pool)
        if part.practice or (is_built_in and _is_sequence(part))
        else _divided(part.pool, partial(_can_ask, concept, part))
        for part in concept.part
    ]
    kept_items = [item for exam, shown in split for item in exam if item not in shown]
    kept_cases = [case for case in exam_cases if case not in cases]
    # An item with a slot is worded by its case, and is as secret as that.
    fixed = [i for i in kept_items if not (concept.case and _has_slot(i))]
    secret = frozenset([*map(_wording, fixed), *map(_wording, kept_cases)])
    hidden, groups = withheld | secret, {item.group for item in fixed} - {""}

    free_cases = [case for case in cases if _wording(case) not in hidden]
    shared = len(cases) - len(free_cases)
    pools: list[Sequence[Item]] = []
    left_out = {}
    for label, part, (exam, shown) in zip(PART_LABELS, concept.part, split, strict=False):
        free = [i for i in shown if _wording(i) not in hidden and i.group not in groups]
        shared += len(shown) - len(free)
        if not shown and free_cases and all(map(_has_slot, exam)):
            free = list(exam)
        if concept.case and not free_cases:
            left_out[label] = "it has too few cases to set some aside for practice"
        elif not _can_ask(concept, part, free, False):
            left_out[label] = _why_left_out(part, shown, free)
        pools.append(exam if label in left_out else free)
    return Halves(
        exam=_half(concept, exam_cases, [exam for exam, _ in split]),
        practice=_half(concept, free_cases or exam_cases, pools),
        parts=len(concept.part),
        secret=secret,
        left_out=left_out,
        shared=shared,
    )


def _half(concept: Concept, cases: Sequence[Case], pools: Sequence[Sequence[Item]]) -> Half:
    items = sum(len(pool) for part, pool in zip(concept.part, pools, strict=True) if part.item)
    return Half(partial(concept.pose, cases=cases, pools=pools), max(1, items + len(cases)))


def _divided(
    pool: Sequence[Member], is_enough: Callable[[Sequence[Member], bool], bool]
) -> tuple[Sequence[Member], Sequence[Member]]:
    """Those for exams, and those for practice. No member's half depends on another member."""
    if marked := list(filter(_is_marked, pool)):
        rest = [member for member in pool if not _is_marked(member)]
        return rest if is_enough(rest, False) else pool, marked
    exam, practice = ([m for m in pool if _side(m) == side] for side in (0, 1))
    return (exam, practice) if is_enough(exam, True) and is_enough(practice, True) else (pool, [])


def _is_marked(member: Item | Case) -> bool:
    return member.practice if isinstance(member, Item) else member.get("practice") is True


def _side(member: Item | Case) -> int:
    group = member.group if isinstance(member, Item) else ""
    return stream_key(group or _wording(member)) % 2


def _wording(member: Item | Case) -> str:
    """The same for two that differ only in spacing, letter case or Unicode form."""
    if isinstance(member, Item):
        prompt = member.prompt if isinstance(member, ConceptPart) else ""
        text = f"{member.text} {prompt}".strip() or str(member.answer)
    else:
        fields = {name: value for name, value in member.items() if name != "practice"}
        text = json.dumps(fields, sort_keys=True, ensure_ascii=False, default=str)
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _has_slot(item: Item) -> bool:
    return "{{" in f"{_wording(item)} {item.answer}"


def _is_sequence(part: ConceptPart) -> bool:
    return part.kind == "order" and part.count == len(part.item)


def _fewest(wanted: int, with_variety: bool) -> int:
    return max(FEWEST_IN_A_HALF, wanted + SPARE_ITEMS) if with_variety else wanted


def _can_ask(
    concept: Concept, part: ConceptPart, items: Sequence[Item], with_variety: bool
) -> bool:
    groups = {item.group or index for index, item in enumerate(items)}
    # Another part may use up the groups that it shares with this one.
    taken = sum(
        min(other.wanted, len(groups & {item.group for item in other.item}))
        for other in concept.part
        if other is not part and with_variety
    )
    if len(groups) - taken < _fewest(part.wanted, with_variety):
        return False
    if with_variety and part.choices and len({item.answer for item in items}) == 1:
        return False
    draw, in_order, fit = Draw("halves"), sorted(items, key=_wording), 0
    for _ in range(_TRIES):
        with suppress(Degenerate):
            drawn_items(part, in_order, draw, set())
            fit += 1
        if fit > _TRIES * _FAIR_SHARE * with_variety:
            return True
    return False


def _why_left_out(part: ConceptPart, shown: Sequence[Item], free: Sequence[Item]) -> str:
    if len(free) < len(shown):
        return "an exam can ask its items elsewhere"
    if shown:
        return "too few of its items are marked for practice"
    if not part.item or _is_sequence(part):
        return "an exam asks it word for word"
    return "its pool is too small to split"
