"""Sets an edited question again with the values that a record drew for it, if that can be done.

A record holds what was printed and worked, and not the draws themselves. So the question is drawn
again from the same stream, and compared. Samples of it tell what is drawn from what is written:
whatever they all share is the author's own wording, and is free to change.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial, reduce
from itertools import islice
from operator import and_
from typing import Any

from quizsmith.exam.rebuild import differences
from quizsmith.exam.voice import asked
from quizsmith.questions.draw import UNSTEERED, Draw, Steer
from quizsmith.questions.problem import Problem
from quizsmith.questions.question import AcceptedDraw, Question
from quizsmith.record.exam import Exam, ExamQuestion, Slot, Voice
from quizsmith.record.question import PART_LABELS, Answer, DrawnQuestion, FormulaStep, Part

Identity = tuple[str, int]
Words = frozenset[str]

_SAMPLES = 30
_LATER_DRAWS = 8
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")

_samples_made: dict[tuple[object, ...], list[DrawnQuestion]] = {}


def steady_inputs(exam: Exam, ids: Collection[str]) -> dict[Identity, frozenset[str]]:
    """For each of those questions, the names of the inputs that every version shares."""
    asked = defaultdict(list)
    for question in (q for version in exam.versions for q in version.questions if q.id in ids):
        asked[question.slot.identity].append(question)
    return {identity: _shared_inputs(questions) for identity, questions in asked.items()}


def with_same_draw(
    question: Question,
    stream: Sequence[str | int],
    stored: ExamQuestion,
    steady: frozenset[str],
    voice: Voice,
) -> ExamQuestion | None:
    """`question` as it is now, with the values of `stored`; None if it does not give them."""
    slot = replace(stored.slot, voice=voice)
    # An edit may let through a draw that was first passed over, so later ones are tried too.
    for posed in islice(_fit_draws(question, stream, stored.slot, steer_for(stored)), _LATER_DRAWS):
        # The wording need not show that a data file has changed.
        if stored.sampled and posed.problem.sampled != stored.sampled:
            continue
        fresh = _lettered_as(stored, posed, stored.slot)
        if "wording" not in differences(stored, fresh):
            return _lettered_as(stored, posed, slot)
        samples = [fresh, *_samples(question, stored.slot)]
        # A concept's numbers are typed in its items, and are not drawn apart from them.
        is_concept = question.form == "concept"
        if _same_words(stored, fresh, samples, r"\w+" if is_concept else r"[^\W\d]+") and (
            is_concept or _same_numbers(stored, fresh, samples, steady)
        ):
            return _lettered_as(stored, posed, slot)
        if is_concept:
            break
    return None


def steer_for(stored: ExamQuestion) -> Steer:
    """What it was drawn by."""
    return Steer(stored.story, frozenset(stored.avoided))


def _lettered_as(stored: ExamQuestion, posed: AcceptedDraw, slot: Slot) -> ExamQuestion:
    """Shuffled choices keep their letters, so that a corrected key fits the printed paper."""
    drawn = asked(posed, slot)
    asks = zip(PART_LABELS, posed.problem.asks, strict=False)
    shuffles = [ask.shuffle for label, ask in asks if label in (slot.parts or [label])]
    parts = list(drawn.parts)
    for index, (old, new) in enumerate(zip(stored.parts, drawn.parts, strict=False)):
        if shuffles[index] and not new.step and len(old.choices) == len(new.choices):
            parts[index] = _in_order_of(old.choices, new)
    drawn = replace(drawn, parts=tuple(parts))
    return replace(stored, **vars(drawn), slot=slot)


def _in_order_of(choices: Sequence[str], part: Part) -> Part:
    reworded = iter([i for i, choice in enumerate(part.choices) if choice not in choices])
    order = [part.choices.index(c) if c in part.choices else next(reworded) for c in choices]

    def moved(answer: Answer) -> Answer:
        if not isinstance(answer, tuple):
            return order.index(answer) if isinstance(answer, int) else answer
        places = [order.index(index) for index in answer]
        return tuple(sorted(places) if part.kind == "multi" else places)

    has_reasons = part.kind == "multi" and part.reasons
    return replace(
        part,
        choices=tuple(part.choices[index] for index in order),
        answer=moved(part.answer),
        reasons=tuple(part.reasons[index] for index in order) if has_reasons else part.reasons,
        mistakes=tuple(replace(m, answer=moved(m.answer)) for m in part.mistakes),
    )


def _fit_draws(
    question: Question, stream: Sequence[str | int], slot: Slot, steer: Steer = UNSTEERED
) -> Iterator[AcceptedDraw]:
    """The stream's first draw that is fit to set, then its second, and so on."""
    begun: list[Draw] = []

    def carry_on(draw: Draw, /, **settings: Any) -> Problem:
        begun.append(draw)
        begun[0].leniency = draw.leniency
        return question.pose(begun[0], **settings)

    continuing = replace(question, pose=carry_on)
    while True:
        yield continuing.draw(
            *stream, options=slot.options, build=(stream[0], slot.occurrence), steer=steer
        )


def _samples(question: Question, slot: Slot) -> list[DrawnQuestion]:
    key = (question.pose, repr(slot.asking), slot.voice)
    if key not in _samples_made:
        _samples_made[key] = [
            asked(posed, slot) for posed in islice(_fit_draws(question, ["edits"], slot), _SAMPLES)
        ]
    return _samples_made[key]


def _same_numbers(
    stored: DrawnQuestion,
    fresh: DrawnQuestion,
    samples: Sequence[DrawnQuestion],
    steady: frozenset[str],
) -> bool:
    old, new = _inputs(stored), _inputs(fresh)
    was_printed, is_printed = _numbers(stored), _numbers(fresh)
    constants = steady & _shared_inputs(samples)
    for name in (old.keys() & new.keys()) - constants:
        is_shown = any(abs(x) in was_printed + is_printed for x in old[name] + new[name])
        if old[name] != new[name] and is_shown:
            return False
    drawn = is_printed - reduce(and_, map(_numbers, samples))
    known = {abs(x) for name in old.keys() & new.keys() for x in old[name]}
    strangers = (drawn & (is_printed - was_printed)).keys() - known
    # One more value may be printed, so long as it takes no other's place.
    return not (strangers and was_printed - is_printed)


def _same_words(
    stored: DrawnQuestion, fresh: DrawnQuestion, samples: Sequence[DrawnQuestion], word: str
) -> bool:
    """Whether each new text is a stored one reworded, and not another story or item."""

    def texts(question: DrawnQuestion) -> set[Words]:
        return {frozenset(re.findall(word, text.casefold())) for text in _texts(question)}

    old, new, others = texts(stored), texts(fresh), [texts(sample) for sample in samples]
    written = reduce(and_, (Words().union(*sample) for sample in others))
    rivals = set[Words]().union(*others) - new
    lost = sorted(old - new, key=sorted)
    for text in new - old if lost else ():
        was = max(lost, key=partial(_likeness, text))
        if any(_likeness(was, rival) > _likeness(was, text) for rival in rivals):
            return False
        drawn = text - written
        found = sum(bool(get_close_matches(one, was, 1, 0.8)) for one in drawn)
        if drawn and was - text and 2 * found <= len(drawn):
            return False
    return True


def _likeness(first: Words, second: Words) -> float:
    return len(first & second) / (len(first | second) or 1)


def _texts(question: DrawnQuestion) -> Iterator[str]:
    """The wording, without the choices that are worked out."""
    yield question.prompt
    for part in question.parts:
        yield from (part.prompt, *part.items, *(() if part.step else part.choices))


def _numbers(question: DrawnQuestion) -> Counter[float]:
    typed = (found for text in _texts(question) for found in _NUMBER.findall(text))
    marks = (mark for figure in question.figures for mark in figure.marks)
    plotted = (abs(x) for mark in marks for point in mark.points for x in point)
    return Counter([*(float(number.replace(",", "")) for number in typed), *plotted])


def _inputs(question: DrawnQuestion) -> dict[str, list[float]]:
    """The numbers that the working starts from, by name."""
    found: dict[str, dict[float, None]] = defaultdict(dict)
    for step in question.steps:
        for name, given in step.inputs.items() if isinstance(step, FormulaStep) else ():
            for operand in given if isinstance(given, tuple) else (given,):
                if not isinstance(operand, str):
                    found[name][operand] = None
    return {name: list(values) for name, values in found.items()}


def _shared_inputs(questions: Sequence[DrawnQuestion]) -> frozenset[str]:
    first, *others = map(_inputs, questions)
    return frozenset(name for name in first if all(o.get(name) == first[name] for o in others))
