"""Judges one answer. templates/web/judge.js does the same, and one table tests both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, cast

from quizsmith.errors import InputError
from quizsmith.marking.typed import Reading, read_letters, read_number
from quizsmith.record.question import (
    CHOICE_LETTERS,
    Answer,
    DrawnQuestion,
    FormulaStep,
    Part,
    WrongAnswer,
)
from quizsmith.solver.numbers import exact, rounded, show
from quizsmith.solver.recompute import recompute

Outcome = Literal["right", "close", "follow-through", "wrong", "ambiguous", "unreadable"]
Given = Mapping[str, Answer]
"""The student's own answers to earlier parts, by label."""

EARNS_MARKS = ("right", "follow-through")
COSTS_A_TRY = ("right", "follow-through", "wrong")


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    message: str
    """Markdown. It never gives the answer away."""
    mistake: str | None = None
    answer: Answer | None = None
    """What was read."""


def judge(question: DrawnQuestion, part: Part, typed: str, given: Given) -> Verdict:
    """A `text` part cannot be judged; its reader marks it."""
    if part.kind != "number":
        picks = read_letters(typed, part)
        if picks is None:
            return Verdict("unreadable", how_to_type(part))
        return _Case(question, part, given).verdict(picks)
    match read_number(typed, part):
        case [reading]:
            return _Case(question, part, given).verdict(reading.value, reading)
        case [first, second]:
            message = f"Do you mean {show(first.value)} or {show(second.value)}? Type it that way."
            return Verdict("ambiguous", message)
    return Verdict("unreadable", how_to_type(part))


def read_answer(part: Part, typed: str, place: str) -> Answer:
    """An answer that a marker typed, which must be clear."""
    if part.kind == "text":
        raise InputError(f"{place}: that part is a written answer, which a person marks.")
    readings = read_number(typed, part) if part.kind == "number" else []
    answer: Answer | None = readings[0].value if len(readings) == 1 else None
    answer = answer if part.kind == "number" else read_letters(typed, part)
    if answer is None:
        raise InputError(f"{place}: it cannot be read in just one way. {how_to_type(part)}")
    return answer


def how_to_type(part: Part) -> str:
    letters = CHOICE_LETTERS[: len(part.choices)]
    span = f"from A to {letters[-1:]}"
    return {
        "number": "Type a number, such as 2.5, −0.3, 1/3 or sqrt(58).",
        "choice": f"Type one letter, {span}.",
        "multi": f"Type each letter that applies, {span}, or “none”.",
        "order": f"Type every letter {span} once, in your order.",
        "match": f"Type {len(part.items)} letters, {span}: one for each number, in order.",
    }[part.kind]


def _fits(answer: Answer, expected: Part | WrongAnswer) -> bool:
    if expected.accept is None:
        return answer == expected.answer
    low, high = expected.accept
    # A mistaken count may be a fraction, which the key shows to two places.
    return low <= cast(float, answer) <= high or answer == expected.answer


def _is_right(answer: Answer, part: Part) -> bool:
    if isinstance(answer, float) and part.decimals is not None:
        half = 0.5 * 10.0**-part.decimals + 1e-12
        return _fits(answer, part) or any(abs(answer - cast(float, x)) <= half for x in part.also)
    return _fits(answer, part) or answer in part.also


class _Case:
    def __init__(self, question: DrawnQuestion, part: Part, given: Given) -> None:
        self._question = question
        self._part = part
        earlier = question.parts[: question.parts.index(part)]
        self._astray = [p for p in earlier if p.label in given and not _fits(given[p.label], p)]
        self._given = given

    def verdict(self, answer: Answer, reading: Reading | None = None) -> Verdict:
        part = self._part
        if _is_right(answer, part):
            return Verdict("right", "Right.", answer=answer)
        named = next((mistake for mistake in part.mistakes if _fits(answer, mistake)), None)
        own = self._own_values()
        if self._follows_stored(named) or (reading and own and self._gives(reading.value, own)):
            message = "That follows from your earlier answer, so it earns its marks."
            return Verdict("follow-through", message, answer=answer)
        mistake = named.name if named else None
        if reading and not mistake:
            if self._is_close(reading):
                return Verdict(
                    "close", "Close, but rounded too far. Give more digits.", answer=answer
                )
            found = (m for m in self._suspects(bool(own)) if self._gives(reading.value, own, m))
            mistake = "; and ".join(next(found, ())) or None
        if mistake:
            return Verdict("wrong", f"Not right. The likely mistake: {mistake}.", mistake, answer)
        return Verdict("wrong", "Not right.", answer=answer)

    def _own_values(self) -> dict[str, float]:
        """The wrong earlier numbers to go on from: none if the record cannot, or one is trivial."""
        part = self._part
        if any(earlier.label in part.cannot_follow for earlier in self._astray):
            return {}
        used = (earlier for earlier in self._astray if earlier.label in part.follows)
        values = {earlier.step: cast(float, self._given[earlier.label]) for earlier in used}
        return values if all(values.values()) else {}

    def _follows_stored(self, named: WrongAnswer | None) -> bool:
        """Across a decision or a count, only the stored mistakes follow through."""
        return bool(named and named.follows) and any(
            _fits(self._given[earlier.label], mistake)
            and any(then.part == self._part.label for then in mistake.then)
            and named is not None
            and not set(mistake.name.split("; or ")).isdisjoint(named.name.split("; or "))
            for earlier in self._astray
            for mistake in earlier.mistakes
        )

    def _gives(self, value: float, own: Mapping[str, float], mistakes: Sequence[str] = ()) -> bool:
        part = self._part
        values = {step: exact(number) for step, number in own.items()}
        result = recompute(self._question.steps, values, mistakes).get(part.step)
        if not result:
            return False
        places = 2 if part.decimals is None else part.decimals
        half = 0.5 * 10.0**-places
        ends = (float(result), float(rounded(result, places)))
        return min(ends) - half - 1e-12 <= value <= max(ends) + half + 1e-12

    def _suspects(self, is_astray: bool) -> Iterator[tuple[str, ...]]:
        """Mistakes that the stored steps reproduce: singly on own values, then in pairs."""
        steps = (step for step in self._question.steps if isinstance(step, FormulaStep))
        names = dict.fromkeys(mistake.name for step in steps for mistake in step.mistakes)
        trusted = [
            name
            for stored in self._part.mistakes
            for name in stored.name.split("; or ")
            if name in names and self._gives(cast(float, stored.answer), {}, [name])
        ]
        if is_astray:
            yield from combinations(trusted, 1)
        yield from combinations(trusted, 2)

    def _is_close(self, reading: Reading) -> bool:
        part = self._part
        if reading.places is None or part.decimals is None or reading.places >= part.decimals:
            return False
        step = next(s for s in self._question.steps if getattr(s, "name", "") == part.step)
        return float(rounded(getattr(step, "value", 0), reading.places)) == reading.value
