"""The random choices of one question, from a stream that is its alone."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from quizsmith.output.text.spelling import american
from quizsmith.questions.stories import STORIES, Measure, Story
from quizsmith.questions.themes import themes_of
from quizsmith.runtime.streams import stream_key
from quizsmith.working.numbers import Degenerate, Exact, Number, exact

if TYPE_CHECKING:
    import numpy as np

Item = TypeVar("Item")


@dataclass(frozen=True)
class Steer:
    """What an exam would like of a draw."""

    story: str = ""
    stale: frozenset[str] = frozenset()
    """The `sentence_keys` of what earlier exams asked."""


UNSTEERED = Steer()


def sentence_keys(text: str) -> list[str]:
    """The longest sentence first, and the same in either spelling."""
    sentences = re.split(r"(?<=[.?!])\s+|\n\n", american(text).strip())
    plain = sorted((" ".join(s.split()) for s in sentences if "{{" not in s), key=len)
    return [f"{stream_key(sentence) % 16**10:x}" for sentence in reversed(plain) if sentence]


class Draw:
    """Ranges include both ends, and the numbers drawn are exact."""

    def __init__(self, *stream: str | int, build: Sequence[str | int] = ()) -> None:
        from numpy.random import default_rng

        self.rng: np.random.Generator = default_rng(stream_key(*stream))
        """For simulating data. Round what it gives before showing or using it."""
        self._build = build or stream
        self.steer = UNSTEERED
        self.leniency = 0.0
        """The chance that the steer is ignored. It rises as draws are rejected."""
        self.stories: list[str] = []
        """Those that it had to choose from."""
        self.avoided: set[str] = set()

    def require(self, holds: object, constraint: str) -> None:
        """Draw again unless `holds`. `constraint` says what is wanted: "the means differ"."""
        if not holds:
            raise Degenerate(constraint)

    def integer(self, low: int, high: int, step: int = 1) -> int:
        return low + step * int(self.rng.integers((high - low) // step + 1))

    def integers(self, n: int, low: int, high: int, *, distinct: bool = False) -> list[int]:
        if distinct:
            return self.pick(range(low, high + 1), n)
        return [int(value) for value in self.rng.integers(low, high + 1, n)]

    def decimal(self, low: Number, high: Number, step: Number = 0.1) -> Exact:
        start, stride = exact(low), exact(step)
        return Exact(start + stride * self.integer(0, (exact(high) - start) // stride))

    def chance(self, probability: float = 0.5) -> bool:
        return self.rng.random() < probability

    def sign(self) -> int:
        return self.choice((-1, 1))

    def choice(self, options: Iterable[Item]) -> Item:
        pool = _ordered(options)
        if themes := themes_of(pool):
            self.stories = self.stories or themes
            if self.steer.story in themes and self._obeys():
                pool = [x for x, t in zip(pool, themes, strict=True) if t == self.steer.story]
        return pool[self.integer(0, len(pool) - 1)]

    def unasked(self, options: Iterable[Item], text: Callable[[Item], str]) -> list[Item]:
        """The options whose `text` is in none of the exams that the spec avoids."""
        if not self.steer.stale:
            return list(options)
        fresh = []
        for option in options:
            stale = self.steer.stale.intersection(sentence_keys(text(option))[:1])
            self.avoided |= stale
            if not (stale and self._obeys()):
                fresh.append(option)
        return fresh

    def _obeys(self) -> bool:
        return not (self.leniency and self.chance(self.leniency))

    def once(self, name: str, options: Iterable[Item]) -> Item:
        """One of `options`, the same in every version of a build: a linkage, a size, a rule."""
        pool = _ordered(options)
        return pool[stream_key(*self._build, "once", name) % len(pool)]

    def pick(self, options: Iterable[Item], n: int) -> list[Item]:
        """`n` different options, in a random order."""
        pool = _ordered(options)
        if n > len(pool):
            raise ValueError(f"cannot pick {n} from {len(pool)}")
        return [pool[index] for index in self.rng.permutation(len(pool))[:n]]

    def shuffled(self, options: Iterable[Item]) -> list[Item]:
        pool = _ordered(options)
        return self.pick(pool, len(pool))

    def offsets(self, n: int, reach: int, *, distinct: bool = False) -> list[int]:
        """Whole numbers within `reach` of 0 that sum to 0, to put round a friendly mean."""
        for _ in range(200):
            some = self.integers(n - 1, -reach, reach, distinct=distinct)
            last = -sum(some)
            if abs(last) <= reach and any(some) and not (distinct and last in some):
                return self.shuffled([*some, last])
        raise Degenerate(f"{n} offsets within {reach} sum to 0")

    def story(self) -> Story:
        return self.choice(STORIES)

    def value(self, measure: Measure) -> Exact:
        """One plausible value."""
        return self.decimal(measure.low, measure.high, measure.step)

    def sample(self, measure: Measure, n: int, *, reach: int = 9) -> list[Exact]:
        """Different plausible values with a friendly mean, none over `reach` steps from it."""
        low, high, step = exact(measure.low), exact(measure.high), exact(measure.step)
        offsets = self.offsets(n, min(reach, (high - low) // step // 2), distinct=True)
        mean = self.decimal(low - min(offsets) * step, high - max(offsets) * step, step)
        return [Exact(mean + offset * step) for offset in offsets]


def _ordered(options: Iterable[Item]) -> list[Item]:
    if isinstance(options, set | frozenset):
        raise TypeError("a set's order changes from run to run: draw from a list")
    return list(options)
