"""Judges one answer. templates/web/judge.js does the same, and generated cases test both."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, cast

from quizsmith.marking.follow_through import Given, OwnWorking, fits, number_in, within
from quizsmith.marking.typed import Reading, read_letters, read_number
from quizsmith.record.labels import own_names
from quizsmith.record.question import (
    CHOICE_LETTERS,
    Answer,
    DrawnQuestion,
    FormulaStep,
    Part,
)
from quizsmith.runtime.errors import InputError
from quizsmith.working.intervals import widest
from quizsmith.working.numbers import show
from quizsmith.working.recompute import Range, recompute, round_float

Outcome = Literal[
    "right", "close", "follow-through", "wrong", "doubtful", "ambiguous", "unreadable"
]

EARNS_MARKS = ("right", "follow-through")
COSTS_A_TRY = ("right", "follow-through", "wrong")

DOUBTS = {
    "no work": (
        "it follows from an earlier wrong answer, but one that leaves no work to do",
        "That follows from your earlier answer, which leaves no work to do. Use the right one.",
    ),
    "may follow": (
        "it may follow through from an earlier wrong answer: judge it by the working",
        "That is not the right answer, though it may follow from your earlier one.",
    ),
    "proportion": (
        "it is right as a proportion, but a per cent is asked for",
        "That looks like a proportion. Give it as a per cent.",
    ),
    "per cent": (
        "it is right as a per cent, but a proportion is asked for",
        "That looks like a per cent. Give it as a proportion, or add %.",
    ),
    "thousands": (
        "it is right if its point marks thousands",
        "Leave out any point that marks thousands.",
    ),
    "unit": (
        "it has a unit, or other words, that the question does not ask for",
        "Type the number alone, in the unit that is asked for.",
    ),
}
"""Why a person must look: as the marker is told, and as the student is."""

_PER_CENT = ("%", "per cent", "percent")


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    message: str
    """For the student, in Markdown. It never gives the answer away."""
    mistake: str | None = None
    answer: Answer | None = None
    """What was read."""
    doubt: str = ""
    """For the marker: why a person must settle it."""
    ids: tuple[str, ...] = ()
    """Of the mistakes that `mistake` names."""


def judge(question: DrawnQuestion, part: Part, typed: str, given: Given) -> Verdict:
    """A `text` part cannot be judged; its reader marks it."""
    own = OwnWorking(question, part, given)
    if part.kind != "number":
        if (picks := read_letters(typed, part)) is not None:
            return _verdict(own, picks)
    elif len(readings := read_number(typed, part)) == 1:
        return _of_reading(own, readings[0])
    elif readings:
        either = " or ".join(show(reading.value) for reading in readings)
        message = f"Do you mean {either}? Type it that way."
        return Verdict("ambiguous", message, doubt=f"it is ambiguous: {either}")
    return Verdict("unreadable", how_to_type(part), doubt="it is unreadable")


def read_answer(part: Part, typed: str, place: str) -> Answer:
    """An answer that a marker typed, which must be clear."""
    if part.kind == "text":
        raise InputError("that part is a written answer, which a person marks.", place=place)
    readings = read_number(typed, part) if part.kind == "number" else []
    answer: Answer | None = readings[0].value if len(readings) == 1 else None
    answer = answer if part.kind == "number" else read_letters(typed, part)
    if answer is None:
        raise InputError("it cannot be read in just one way.", how_to_type(part), place=place)
    return answer


def how_to_type(part: Part) -> str:
    letters = CHOICE_LETTERS[: len(part.choices)]
    span = f"from {', '.join(own_names(part)) or f'A to {letters[-1:]}'}"
    return {
        "number": "Type a number, such as 2.5, −0.3, 1/3 or sqrt(58).",
        "choice": f"Type one letter, {span}.",
        "multi": f"Type each letter that applies, {span}, or “none”.",
        "order": f"Type every letter {span} once, in your order.",
        "match": f"Type {len(part.items)} letters, {span}: one for each number, in order.",
    }[part.kind]


def _doubtful(why: str, answer: Answer) -> Verdict:
    doubt, message = DOUBTS[why]
    return Verdict("doubtful", message, answer=answer, doubt=doubt)


def _of_reading(own: OwnWorking, reading: Reading) -> Verdict:
    """The verdict on its value, unless the way that it was typed gives reason to doubt."""
    part, value = own.part, reading.value
    verdict = _verdict(own, value)
    if verdict.outcome in EARNS_MARKS:
        is_other_unit = reading.words and part.unit[:1].lower() not in ("", reading.words[0])
        return _doubtful("unit", value) if is_other_unit else verdict
    if verdict.outcome == "wrong" and _is_close(own, reading):
        doubt = "it is close: right, but rounded too far"
        return Verdict("close", "Close, but rounded too far. Give more digits.", None, value, doubt)
    if verdict.outcome != "wrong" or verdict.mistake:
        return verdict
    is_per_cent = part.unit.lower() in _PER_CENT
    is_proportion = not part.unit and abs(cast(float, part.answer)) <= 1
    for why, scale, is_likely in (
        ("proportion", 100, is_per_cent or reading.is_per_cent),
        ("per cent", 0.01, is_proportion and not reading.is_per_cent),
        ("thousands", 1000, reading.places == 3 and abs(value) >= 1),
    ):
        scaled = float(f"{value * scale:.14g}")
        if is_likely and cast(float, part.answer) and _verdict(own, scaled).outcome in EARNS_MARKS:
            return _doubtful(why, value)
    return _doubtful("unit", value) if reading.words and part.unit else verdict


def _verdict(own: OwnWorking, answer: Answer) -> Verdict:
    part = own.part
    if fits(answer, part) or any(_is_amended(answer, also, part) for also in part.also):
        return Verdict("right", "Right.", answer=answer)
    named = [mistake for mistake in part.mistakes if fits(answer, mistake)]
    value = number_in(part, answer)
    possible = {id for mistake in named for id in mistake.ids}
    follows = "yes" if own.key_says_it_follows(possible) else _follows(own, answer, value)
    if follows == "yes":
        message = "That follows from your earlier answer, so it earns its marks."
        return Verdict("follow-through", message, answer=answer)
    again = [mistake for mistake in named if own.mistakes_made & set(mistake.ids)]
    is_made_again = again and not own.key_says_it_may_follow(possible & own.mistakes_made)
    if follows != "no" or (own.unfollowed and not is_made_again):
        return _doubtful("may follow" if follows == "no" else follows, answer)
    if named:
        name, ids = (again or named)[0].name, (again or named)[0].ids
    elif value is not None and part.kind == "number" and (found := _blamed(own, value)):
        name, ids = "; and ".join(found.values()), tuple(found)
    else:
        return Verdict("wrong", "Not right.", answer=answer)
    return Verdict("wrong", f"Not right. The likely mistake: {name}.", name, answer, ids=ids)


def _is_amended(answer: Answer, also: Answer, part: Part) -> bool:
    if part.kind == "number" and part.decimals is not None:
        return abs(cast(float, answer) - cast(float, also)) <= 0.500001 * 10.0**-part.decimals
    return answer == also


def _follows(own: OwnWorking, answer: Answer, value: float | None) -> str:
    """Whether it comes from the student's own numbers: "yes", "no", or else which doubt."""
    part = own.part
    if not own.numbers:
        return "no"
    if value is None:
        picks = own.decisions()
        return "no" if answer not in picks else "yes" if len(picks) == 1 else "may follow"
    as_written = own.result()
    if as_written is None:
        return "no"
    if not within(value, as_written, part):
        ends = own.result(hidden_digits=True)
        if ends is None or not within(value, ends, part):
            return "no"
        if ends[1] - ends[0] > widest(value, part.decimals or 0):
            return "may follow"
    return "no work" if own.needs_no_work(value) else "yes"


def _is_close(own: OwnWorking, reading: Reading) -> bool:
    """Right, or following through, but for too few digits. A 0 has none to go by."""
    part, places = own.part, reading.places
    if places is None or part.decimals is None or not reading.value:
        return False
    results = [own.question.value_of(part.step), *((own.numbers and own.result()) or ())]
    # The zeros of 1200 may stand for digits that were rounded away.
    whole = f"{abs(reading.value):.0f}"
    zeros = min(len(whole) - len(whole.rstrip("0")), len(whole) - 2) if places == 0 else 0
    tried = range(places - max(0, zeros), min(places + 1, part.decimals))
    return any(round_float(result, count) == reading.value for result in results for count in tried)


def _blamed(own: OwnWorking, value: float) -> dict[str, str] | None:
    """The names, by id, of the mistakes that give a value that the key does not list."""
    for suspects in _suspects(own):
        if (result := own.result(suspects)) and within(value, result, own.part):
            return suspects
    return None


def _suspects(own: OwnWorking) -> Iterator[dict[str, str]]:
    """Mistakes that the stored steps reproduce: singly on own numbers, then in pairs."""
    part, steps = own.part, own.question.steps
    names = {m.id: m.name for step in steps if isinstance(step, FormulaStep) for m in step.mistakes}

    def gives(id: str, answer: float) -> bool:
        result: Range | None = recompute(steps, {}, [id]).get(part.step)
        return result is not None and within(answer, result, part)

    trusted = [
        (id, names[id])
        for stored in part.mistakes
        for id in stored.ids
        if id in names and gives(id, cast(float, stored.answer))
    ]
    for count in (1, 2) if own.numbers else (2,):
        yield from map(dict, combinations(trusted, count))
