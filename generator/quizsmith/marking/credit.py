"""Credit rules: marks for a named mistake, a close answer, or one that is partly right."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from quizsmith.marking.follow_through import fits
from quizsmith.marking.typed import read_letters, read_number
from quizsmith.record.exam import CreditFor, CreditRule
from quizsmith.record.question import Answer, Part, indexes

if TYPE_CHECKING:
    from quizsmith.marking.scripts import MarkedPart

HAS_PART_MARKS = ("multi", "order", "match")

_AND = "; and "
"""Joins the names of mistakes that were made together."""


def credited(marked: "MarkedPart", rules: Sequence[CreditRule]) -> "MarkedPart":
    """With the marks that the rules give. Marks that a person awarded are left alone."""
    if marked.outcome == "close" and marked.marks is None:
        marks = _ruled(marked, rules, "close")
        return marked if marks is None else replace(marked, marks=marks, query="")
    if not rules or marked.outcome != "wrong" or marked.marks != 0:
        return marked
    answer, points = _answer(marked), marked.part.points
    otherwise = 0.0
    if answer is not None and (most := _ruled(marked, rules, "partly-right")):
        otherwise = round(most * share_right(marked.part, answer), 2)
    ruled = (_ruled(marked, rules, "mistake", id) for id in _suspects(marked, answer))
    each = [otherwise if marks is None else marks for marks in ruled] or [otherwise]
    if _were_combined(marked):
        # Each mistake costs what it would alone.
        return replace(marked, marks=round(max(0, points - sum(points - m for m in each)), 6))
    if len(set(each)) > 1:
        either = " or ".join(f"{marks:g}" for marks in sorted(set(each)))
        query = f"it fits several mistakes, which earn {either}: judge it by the working"
        return replace(marked, marks=None, query=query)
    return replace(marked, marks=each[0])


def rule_for(
    marked: "MarkedPart", rules: Sequence[CreditRule], on: CreditFor, mistake: str = ""
) -> CreditRule | None:
    """A part's own rule outranks its question's, and that the exam's. Of equals, the last holds."""
    fitting = [
        rule
        for rule in reversed(rules)
        if (rule.on, rule.mistake) == (on, mistake)
        and rule.question in (None, marked.question.slot.identity)
        and rule.part in ("", marked.part.label)
    ]
    return max(fitting, key=lambda rule: (bool(rule.question), bool(rule.part)), default=None)


def share_right(part: Part, answer: Answer) -> float:
    """From 0 to 1. Marking every choice, or one letter for every item, earns nothing."""
    given, key = indexes(answer), indexes(part.answer)
    if part.kind == "multi":
        found = len(set(given) & set(key)) / max(1, len(key))
        return max(0, found - len(set(given) - set(key)) / max(1, len(part.choices) - len(key)))
    if part.kind == "order":
        pairs = [1 if key.index(a) < key.index(b) else -1 for a, b in combinations(given, 2)]
        return max(0, sum(pairs) / len(pairs))
    if part.kind == "match" and len(set(given)) > 1:
        return sum(1 for a, b in zip(given, key, strict=True) if a == b) / len(key)
    return 0


def _ruled(
    marked: "MarkedPart", rules: Sequence[CreditRule], on: CreditFor, mistake: str = ""
) -> float | None:
    rule, points = rule_for(marked, rules, on, mistake), marked.part.points
    if rule is None:
        return None
    return round(rule.share * points, 6) if rule.marks is None else min(rule.marks, points)


def _answer(marked: "MarkedPart") -> Answer | None:
    if marked.part.kind == "number":
        return next((reading.value for reading in read_number(marked.typed, marked.part)), None)
    return read_letters(marked.typed, marked.part)


def _suspects(marked: "MarkedPart", answer: Answer | None) -> set[str]:
    """The verdict names one wrong answer of the key, though the ranges of two may overlap."""
    if not marked.ids or answer is None or _were_combined(marked):
        return set(marked.ids)
    fitting = (m for m in marked.part.mistakes if fits(answer, m))
    return {*marked.ids, *(id for mistake in fitting for id in mistake.ids)}


def _were_combined(marked: "MarkedPart") -> bool:
    is_listed = any(mistake.name == marked.mistake for mistake in marked.part.mistakes)
    return len(marked.ids) > 1 and not is_listed and _AND in (marked.mistake or "")
