"""What a part comes to, for a student who goes on from their own earlier answers."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from quizsmith.record.question import Answer, DrawnQuestion, Operand, Part, WrongAnswer
from quizsmith.working.numbers import MINUS, places_once_rounded
from quizsmith.working.recompute import Range, recompute, round_float

Given = Mapping[str, Answer]
"""The student's own answers to earlier parts, by label."""

_PLACES_OF_A_MISTAKEN_COUNT = 2


def fits(answer: Answer, expected: Part | WrongAnswer) -> bool:
    if expected.accept is None:
        return answer == expected.answer
    low, high = expected.accept
    # A mistaken count may be a fraction, which the key shows to two places.
    return low <= cast(float, answer) <= high or answer == expected.answer


def places_of(part: Part, value: float) -> int:
    """To which a student would round this value in that part's box."""
    if part.figures:
        return places_once_rounded(value, part.figures)
    return _PLACES_OF_A_MISTAKEN_COUNT if part.decimals is None else part.decimals


def within(value: float, ends: Range, part: Part) -> bool:
    """Whether the range holds it, unrounded or rounded as asked, with half a unit to spare."""
    places = places_of(part, ends[0])
    spare = 0.500001 * 10.0**-places
    low, high = (round_float(end, places) for end in ends)
    return min(ends[0], low) - spare <= value <= max(ends[1], high) + spare


def number_in(part: Part, answer: Answer) -> float | None:
    """The number that an answer gives for the part's step, even if it was asked as choices."""
    if part.kind == "number":
        return cast(float, answer)
    if part.kind != "choice" or not part.shown:
        return None
    digits = part.choices[cast(int, answer)].replace(MINUS, "-")
    try:
        return float(digits)
    except ValueError:  # So small that it prints with a power of ten.
        return None


@dataclass(frozen=True)
class OwnWorking:
    question: DrawnQuestion
    part: Part
    given: Given

    @cached_property
    def wrong_parts(self) -> list[Part]:
        """The earlier parts that the student answered, but not as the key does."""
        return [part for part in self._answered if not fits(self.given[part.label], part)]

    @cached_property
    def numbers(self) -> dict[str, float]:
        """The wrong earlier numbers from which the stored steps lead to this part, by step."""
        used = (part for part in self.wrong_parts if part.label in self.part.follows)
        found = {part.step: number_in(part, self.given[part.label]) for part in used}
        return {step: number for step, number in found.items() if number is not None}

    @property
    def unfollowed(self) -> list[str]:
        """The wrong earlier parts that this may rest on in a way that the record does not hold."""
        return [part.label for part in self.wrong_parts if part.label in self.part.cannot_follow]

    @property
    def mistakes_made(self) -> set[str]:
        return {id for _, mistake in self._named() for id in mistake.ids}

    def key_says_it_follows(self, ids: set[str]) -> bool:
        """Of this part's answer under any of those mistakes, if they were carried all the way."""
        right = {part.label for part in self._answered if part not in self.wrong_parts}
        right &= {*self.part.follows, *self.part.cannot_follow}
        origins = [mistake for _, mistake in self._named()]
        dropped = {id for m in origins for then in m.then if then.part in right for id in then.ids}
        return self._is_promised(ids - dropped, origins)

    def key_says_it_may_follow(self, ids: set[str]) -> bool:
        """From some earlier answer, whether or not the student gave it."""
        return self._is_promised(ids, (m for p in self.question.parts for m in p.mistakes))

    def result(
        self, mistakes: Collection[str] = (), *, hidden_digits: bool = False
    ) -> Range | None:
        """With `hidden_digits`, they went on from more digits than they wrote down."""
        parts = [part for part in self.question.parts if part.decimals is not None]
        rounding = {part.step: [part.decimals or 0] for part in parts}
        starts = self._starts(hidden_digits)
        for way in (rounding, None):
            if found := recompute(self.question.steps, starts, mistakes, way).get(self.part.step):
                return found
        return None

    def needs_no_work(self, value: float) -> bool:
        """A made-up 1 in one box, and a 1 in the next, show nothing of the method."""
        named = {part.step for part, _ in self._named()}
        made_up = [abs(number) for step, number in self.numbers.items() if step not in named]
        return any(number in (0, 1, abs(value)) or value in (0, 1) for number in made_up)

    def decisions(self) -> list[Answer]:
        """What the part's comparison gives on the student's numbers: several, if they tie."""
        comparison, choices = self.part.comparison, self.part.choices
        if comparison is None or not self.numbers:
            return []
        values = recompute(self.question.steps, self._starts(hidden_digits=False))

        def number(source: Operand) -> float:
            value = values[source][0] if isinstance(source, str) else source
            return abs(value) if comparison.by_size else value

        try:
            scores = {choices.index(text): number(s) for text, s in comparison.scores.items()}
            threshold = number(comparison.threshold)
        except KeyError:
            return []
        if comparison.rule == "over":
            over = tuple(sorted(i for i in scores if scores[i] > threshold))
            level_too = tuple(sorted(i for i in scores if scores[i] >= threshold))
            return list(dict.fromkeys([over, level_too]))
        if comparison.rule == "rising":
            orders = (sorted(scores, key=lambda i: (scores[i], way * i)) for way in (1, -1))
            return list(dict.fromkeys(map(tuple, orders)))
        best = (max if comparison.rule == "highest" else min)(scores.values())
        return [index for index, score in scores.items() if score == best]

    @cached_property
    def _answered(self) -> list[Part]:
        return [
            p for p in self.question.parts if p.label < self.part.label and p.label in self.given
        ]

    def _named(self) -> Iterator[tuple[Part, WrongAnswer]]:
        for part in self.wrong_parts:
            yield from ((part, m) for m in part.mistakes if fits(self.given[part.label], m))

    def _is_promised(self, ids: set[str], origins: Iterable[WrongAnswer]) -> bool:
        promises = (then for origin in origins for then in origin.then)
        return any(then.part == self.part.label and ids & set(then.ids) for then in promises)

    def _starts(self, hidden_digits: bool) -> dict[str, Range]:
        """A right answer stands too, so that an earlier wrong one does not reach past it."""
        starts = {}
        for part in self._answered:
            number = number_in(part, self.given[part.label])
            if number is None or part.label not in self.part.follows:
                continue
            if part.step in self.numbers:
                is_rounded = hidden_digits and part.decimals is not None
                half = 0.5 * 10.0 ** -places_of(part, number) * is_rounded
                starts[part.step] = (number - half, number + half)
            else:
                right = self.question.value_of(part.step)
                starts[part.step] = (min(number, right), max(number, right))
        return starts
