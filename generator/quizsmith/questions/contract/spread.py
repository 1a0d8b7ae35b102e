"""What must hold across many draws: they vary, and no answer can be guessed."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from quizsmith.output.text.markdown import NUMBER
from quizsmith.questions.question import Question
from quizsmith.record.question import DrawnQuestion, Part, indexes

COMMONEST_SHARE = 0.25
SMALL_COUNT = 12
ENOUGH_ITEMS = 12
GUESSING_EDGE = 0.15
"""How much better than chance a rule of thumb may do."""
CAN_BE_GUESSED = "can be guessed"

_FAVOURITE_EDGE = 0.25
_TABLE_CELL = re.compile(r"(?<=\| )[^|\n]+(?= \|)")


def is_small_count(part: Part) -> bool:
    return part.decimals is None and part.answer in range(-SMALL_COUNT, SMALL_COUNT + 1)


class Spread:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._draws = 0
        self._fingerprints: set[int] = set()
        self._shapes: set[tuple[tuple[str, float], ...]] = set()
        self._answers: dict[str, Counter[str]] = defaultdict(Counter)
        self._wins: dict[tuple[str, str], float] = defaultdict(float)
        self._chance: dict[str, float] = defaultdict(float)

    @property
    def distinct(self) -> int:
        return len(self._fingerprints)

    def add(self, drawn: DrawnQuestion, as_choices: DrawnQuestion) -> None:
        self._draws += 1
        self._fingerprints.add(
            hash(_numbers(drawn) if drawn.steps else frozenset(drawn.appearance))
        )
        self._shapes.add(tuple((part.kind, part.points) for part in drawn.parts))
        for part in drawn.parts:
            if part.kind == "number" and not is_small_count(part):
                self._answers[part.label][part.shown] += 1
        for part, original in zip(as_choices.parts, drawn.parts, strict=True):
            if part.kind in ("choice", "multi"):
                right = indexes(part.answer)
                self._chance[part.label] += len(right) / len(part.choices)
                for rule, guesses in _rules_of_thumb(part, by_text=original.kind == "choice"):
                    self._wins[part.label, rule] += sum(g in right for g in guesses) / len(guesses)

    def faults(self) -> Iterator[str]:
        draws, space = self._draws, self._question.space
        if self._question.form == "concept":
            space = min(space, ENOUGH_ITEMS)
        expected = space * (1 - (1 - 1 / space) ** draws)
        if space > ENOUGH_ITEMS - 1 and self.distinct < expected - 1 - 3 * math.sqrt(
            min(draws, space) - expected + 1e-9
        ):
            yield (
                f"only {self.distinct} of {draws} draws differ, too few for {space:,} sets of "
                "numbers. Widen the ranges, or declare a smaller space="
            )
        if len(self._shapes) > 1:
            yield "the kinds or marks of its parts change from draw to draw"
        for label, answers in self._answers.items():
            answer, times = answers.most_common(1)[0]
            if self._question.space > 4 and self._exceeds(times, COMMONEST_SHARE):
                yield f"part {label} has the answer {answer} in {times / draws:.0%} of draws"
        for (label, rule), wins in self._wins.items():
            edge = _FAVOURITE_EDGE if rule.startswith('"') else GUESSING_EDGE
            chance = self._chance[label] / draws
            if self._question.space >= ENOUGH_ITEMS and self._exceeds(wins, chance + edge):
                yield (
                    f"part {label} {CAN_BE_GUESSED}: {rule} is right in {wins / draws:.0%} of "
                    f"draws, against {chance:.0%} by chance"
                )

    def _exceeds(self, times: float, share: float) -> bool:
        """Beyond what luck would give a question that is just within the limit."""
        noise = math.sqrt(self._draws * share * max(0, 1 - share))
        return times > self._draws * share + (3 * noise if self._draws < 1000 else 0)


def _numbers(question: DrawnQuestion) -> tuple[object, ...]:
    """The draw without its story: its numbers, and which cells of its tables are alike."""
    text = "\n".join([question.prompt, *(part.prompt for part in question.parts)])
    cells = _TABLE_CELL.findall(text)
    drawn = [mark.points for figure in question.figures for mark in figure.marks]
    text += " ".join(label.text for figure in question.figures for label in figure.labels)
    return (*NUMBER.findall(text), *map(cells.index, cells), *drawn, question.sampled)


def _rules_of_thumb(part: Part, *, by_text: bool) -> Iterator[tuple[str, Sequence[int]]]:
    """Each way to guess, with the choices that it leaves."""
    places = range(len(part.choices))
    for place in places:
        yield f"choice {place + 1}", [place]
    lengths = [len(choice) for choice in part.choices]
    yield "the longest choice", [place for place in places if lengths[place] == max(lengths)]
    yield "the shortest choice", [place for place in places if lengths[place] == min(lengths)]
    if all(map(NUMBER.fullmatch, part.choices)):
        rising = sorted(places, key=lambda place: float(part.choices[place].replace("−", "-")))
        for rank, place in enumerate(rising, start=1):
            yield f"the value of rank {rank}", [place]
    if by_text:
        (right,) = indexes(part.answer)
        yield f'"{part.choices[right]}"', [right]
