"""What students may see of a question: nothing that an exam can ask word for word."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from quizsmith.questions.bank import Bank
from quizsmith.questions.options import Settings
from quizsmith.questions.question import Question
from quizsmith.record.question import PART_LABELS

_DRAWS = 60
_FEWEST_DIFFERENT = 50
"""Of those draws. A question with about 150 sets of numbers gives that many."""


@dataclass(frozen=True)
class Clearance:
    parts: tuple[str, ...] = ()
    """Its parts' labels, where some may be left out."""
    left_out: Mapping[str, str] = field(default_factory=dict)
    """Why, by label."""
    shared: int = 0
    """Its items for practice that an exam can ask elsewhere."""


def kept_for_exams(bank: Bank) -> frozenset[str]:
    """Items' wording. An own question may be a copy of another, and be split another way."""
    if not any(question.halves for question in bank.own_questions):
        return frozenset()
    pooled = (question.halves for question in bank.questions if question.halves)
    return frozenset().union(*(halves(frozenset()).secret for halves in pooled))


def clearance(
    question: Question, options: Settings, withheld: frozenset[str], *, is_own: bool
) -> Clearance:
    if question.halves:
        halves = question.halves(withheld)
        return Clearance(tuple(PART_LABELS[: halves.parts]), halves.left_out, halves.shared)
    if question.handouts:
        labels = tuple(PART_LABELS)
        return Clearance(labels, dict.fromkeys(labels, "only a build hands out its data file"))
    if question.practice or not is_own:
        return Clearance()
    if question.form == "concept":
        return Clearance(("a",), {"a": "an exam asks it word for word"})
    return _by_drawing(question, options)


def _by_drawing(question: Question, options: Settings) -> Clearance:
    """What a question declares of its variety is a promise, so the draws are counted."""
    posed = [question.sample("variety", n, options=options) for n in range(_DRAWS)]
    drawn = [one.record() for one in posed]
    labels = tuple(part.label for part in drawn[0].parts)
    different = {(q.prompt, *(part.prompt for part in q.parts), repr(q.figures)) for q in drawn}
    if len(different) < _FEWEST_DIFFERENT:
        cause = "it has so few different draws that practice could show an exam's"
        return Clearance(labels, dict.fromkeys(labels, cause))
    across = zip(*([ask.part for ask in one.problem.asks] for one in posed), strict=False)
    fixed = (
        label
        for label, parts in zip(labels, across, strict=False)
        if not parts[0].step and all(part == parts[0] for part in parts)
    )
    return Clearance(labels, dict.fromkeys(fixed, "an exam asks it word for word"))
