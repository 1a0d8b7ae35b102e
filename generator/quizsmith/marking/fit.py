"""Holds the rows whose answers were written for another version, or for another build.

A fit is a log likelihood ratio: that a student worked this paper, against that the answers match
its key by chance. A weak student fits no paper well, and so is not held.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from quizsmith.marking.judge import read_answer
from quizsmith.marking.scripts import Response
from quizsmith.record.exam import Version
from quizsmith.record.question import Answer, Part, WrongAnswer
from quizsmith.runtime.errors import InputError

ODDS = 20
_MIDDLING, _STRONG = 0.5, 0.95
"""The shares of their answers that two kinds of student get right."""
_CHANCE_BY_DIGITS = (0.15, 0.15, 0.04, 0.01)
_FEWEST_FROM_ONE_ROW = 8


@dataclass(frozen=True)
class Clue:
    name: str
    place: tuple[int, str]
    """The part, by the spec's order."""
    matches: bool
    """It is the answer, or a named mistake's number."""
    chance: float
    is_right: bool


class Keys:
    def __init__(self, versions: Sequence[Version]) -> None:
        self.parts = {
            version.variant: {
                f"{number}{part.label}": (question.slot.position, part)
                for number, question in enumerate(version.questions, start=1)
                for part in question.parts
                if part.kind != "text" and part.ruling == "accept"
            }
            for version in {version.variant: version for version in versions}.values()
        }
        self._read: dict[object, Answer | None] = {}

    def clues(self, response: Response, variant: str) -> list[Clue]:
        found = (self.clue(response, name, variant, name) for name in self.parts[variant])
        return list(filter(None, found))

    def clue(self, response: Response, column: str, variant: str, name: str) -> Clue | None:
        """The answer in `column`, tried against the key of the part `name`."""
        typed, asked = response.answers.get(column), self.parts[variant].get(name)
        if not typed or not asked or column in response.awarded or column in response.doubts:
            return None
        position, part = asked
        answer = self._answer(part, typed)
        if answer is None:
            return None
        return Clue(column, (position, part.label), *_match(part, answer), _is_right(part, answer))

    def _answer(self, part: Part, typed: str) -> Answer | None:
        # With a version for each student, a cell is tried against thousands of keys.
        key = (typed, part.kind, part.unit, len(part.choices), len(part.items))
        if key not in self._read:
            try:
                self._read[key] = read_answer(part, typed, "")
            except InputError:
                self._read[key] = None
        return self._read[key]


def with_misfits_held(
    responses: Sequence[Response], keys: Keys, vouched: Collection[str]
) -> list[Response]:
    """The `vouched` columns are known to be answers to this build."""
    checked, own = list(responses), {}
    for row, response in enumerate(responses):
        if response.is_held or not response.version:
            continue
        variant = response.version.variant
        clues = keys.clues(response, variant)
        if other := _better_variant(response, clues, keys):
            checked[row] = response.held(
                f"its answers fit version {other} far better than {variant}. Check which paper "
                "was sat, and correct the version or give marks"
            )
        elif clues := [clue for clue in clues if clue.name not in vouched]:
            own[row] = clues
    if _fit_no_key(list(own.values())):
        for row in own:
            checked[row] = responses[row].held(
                "the class's answers fit no version, so they may be from another build. Check the "
                "code on a paper against the keys. If it is the same, head each column like "
                '"1a answers"'
            )
    return checked


def _better_variant(response: Response, own: Sequence[Clue], keys: Keys) -> str | None:
    if own and all(clue.matches for clue in own):
        return None
    fits = {variant: best_fit(keys.clues(response, variant)) for variant in keys.parts}
    best = max(fits, key=fits.__getitem__)
    # The more versions there are, the likelier that one fits by chance.
    needed = math.log(ODDS * max(1, len(fits) - 1))
    return best if fits[best] - max(0, best_fit(own)) >= needed else None


def _fit_no_key(rows: Sequence[Sequence[Clue]]) -> bool:
    """Most parts are matched no more than by chance, and no script shows the key to be right."""
    if len(rows) < 2 and sum(map(len, rows)) < _FEWEST_FROM_ONE_ROW:
        return False
    for clues in rows:
        is_good = sum(clue.matches for clue in clues) >= 0.75 * len(clues)
        if is_good and best_fit(clues) >= math.log(ODDS * len(rows)):
            return False
    parts = defaultdict(list)
    for clue in (clue for clues in rows for clue in clues):
        parts[clue.place].append(clue)
    poor = [fit for clues in parts.values() if (fit := _fit(clues, _MIDDLING)) < 0]
    return len(poor) > len(parts) / 2 and sum(poor) <= -math.log(ODDS)


def best_fit(clues: Sequence[Clue]) -> float:
    return max(_fit(clues, _MIDDLING), _fit(clues, _STRONG))


def _fit(clues: Iterable[Clue], skill: float) -> float:
    total = 0.0
    for clue in clues:
        likely = max(skill, clue.chance + 0.2)
        total += math.log(
            likely / clue.chance if clue.matches else (1 - likely) / (1 - clue.chance)
        )
    return total


def _match(part: Part, answer: Answer) -> tuple[bool, float]:
    """Whether the key knows the answer, and how often another paper's key would."""
    if part.kind != "number":
        count = max(2, len(part.choices))
        ways = {"choice": count, "multi": 2**count}.get(part.kind, math.factorial(count))
        return _is_right(part, answer), max(0.02, 1 / ways)
    assert isinstance(answer, int | float)
    digits = len(re.sub(r"\D", "", f"{answer:.2e}".partition("e")[0]).rstrip("0"))
    chance = _CHANCE_BY_DIGITS[digits]
    if _is_right(part, answer):
        return True, chance
    is_named = any(_is_within(mistake, answer) for mistake in part.mistakes)
    return is_named, min(0.4, chance * len(part.mistakes)) if is_named else chance


def _is_right(part: Part, answer: Answer) -> bool:
    return answer == part.answer or answer in part.also or _is_within(part, answer)


def _is_within(known: Part | WrongAnswer, answer: Answer) -> bool:
    if known.accept is None or not isinstance(answer, int | float):
        return False
    return known.accept[0] <= answer <= known.accept[1]
