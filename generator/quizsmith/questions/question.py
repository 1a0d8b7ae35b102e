"""A question of the bank, and how one draw of it becomes a record."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

from quizsmith.questions.answers import Answered, answer, with_promises_kept
from quizsmith.questions.choices import as_choice, shuffled
from quizsmith.questions.draw import UNSTEERED, Draw, Steer
from quizsmith.questions.options import Option, Settings, settled
from quizsmith.questions.problem import Ask, Problem
from quizsmith.record.question import PART_LABELS, DrawnQuestion, Part
from quizsmith.runtime.errors import InputError, in_own_code
from quizsmith.runtime.tomlfile import faults_of
from quizsmith.working.numbers import Degenerate
from quizsmith.working.solution import Solution

Level = Literal["intro", "core", "hard"]
Stream = tuple[str | int, ...]

MOST_TRIES = 200
_STRICT_TRIES = 80
USUAL_SPACE = 1000
FEWEST_MISTAKES = 2


@dataclass(frozen=True)
class Half:
    pose: Callable[..., Problem]
    space: int


@dataclass(frozen=True)
class Halves:
    """A concept question, split between exams and practice."""

    exam: Half
    practice: Half
    """It poses every part, so that labels stay. Those `left_out` are not for students."""
    parts: int
    left_out: Mapping[str, str]
    """Why, by the part's label."""
    secret: frozenset[str]
    """The wording of the items and cases that only exams draw."""
    shared: int
    """How many items practice lost, since an exam can ask them elsewhere."""


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    minutes: float
    level: Level
    space: int
    """How many different draws it has, at least."""
    pose: Callable[..., Problem]
    """Takes a `Draw`, and each option by name."""
    options: Mapping[str, Option] = field(default_factory=dict)
    source: Path | None = None
    form: Literal["python", "formulas", "concept"] = "python"
    crib: str = ""
    practice: bool = False
    """Its author lets students see all of it."""
    halves: Callable[[frozenset[str]], Halves] | None = None
    """Of one with pools, given the wording that other questions keep for exams."""
    replaces_built_in: bool = False
    handouts: tuple[str, ...] = ()
    """The names of the data files that go with each paper."""

    def drawing_from(self, half: Half) -> "Question":
        return replace(self, pose=half.pose, space=half.space, halves=None)

    def for_practice(self, withheld: frozenset[str] = frozenset()) -> "Question":
        """The same question, drawing from the practice half of each pool that has one."""
        return self.drawing_from(self.halves(withheld).practice) if self.halves else self

    def at(self, source: Path) -> "Question":
        return replace(self, source=source)

    @property
    def topic(self) -> str:
        return self.id.partition(".")[0]

    @property
    def notes(self) -> list[str]:
        """What whoever uses it should know."""
        note = f'"{self.id}" is your own question, from {self.source}, and not the built-in one.'
        files = " and ".join(self.handouts)
        handed = f'"{self.id}" hands out {files}. A build puts each paper\'s own in handouts/.'
        return [note] * self.replaces_built_in + [handed] * bool(files)

    def sample(
        self,
        seed: str,
        number: int = 0,
        *,
        options: Settings | None = None,
        build: Stream = (),
        steer: Steer = UNSTEERED,
    ) -> "AcceptedDraw":
        """A draw to look at or to check. No exam, whatever its seed, uses these streams."""
        return self.draw("sample", seed, number, options=options, build=build, steer=steer)

    def draw(
        self,
        *stream: str | int,
        options: Settings | None = None,
        build: Stream = (),
        steer: Steer = UNSTEERED,
    ) -> "AcceptedDraw":
        """The first draw of the stream that is fit to set. Of a pool, it takes the exams' half.

        Draws with the same `build` agree on all that is drawn `once`.
        """
        settings = settled(self.id, self.options, options or {})
        draw = Draw(*stream, self.id, build=(*(build or stream), self.id))
        rejections: Counter[str] = Counter()
        draw.steer = steer
        for tries in range(MOST_TRIES):
            draw.leniency = max(0, tries / _STRICT_TRIES - 1)
            try:
                accepted = AcceptedDraw(self, self.pose(draw, **settings), stream, rejections)
                accepted.stories, accepted.avoided = draw.stories, tuple(sorted(draw.avoided))
                return accepted
            except Degenerate as unmet:
                rejections[str(unmet)] += 1
            except InputError:
                with faults_of(self.source):
                    raise
            except Exception as fault:  # A question's code may raise anything.
                raise in_own_code(fault, self.source) from fault
        raise InputError(
            f"none of {MOST_TRIES} draws was fit to set. "
            f'The commonest cause was "{rejections.most_common(1)[0][0]}".',
            "Loosen that constraint, or widen the ranges drawn from.",
            file=self.source or "question",
            place=f'"{self.id}"',
        )


def question(
    id: str,
    *,
    title: str,
    minutes: float,
    level: Level = "core",
    space: int = USUAL_SPACE,
    options: Mapping[str, Option] | None = None,
    practice: bool = False,
) -> Callable[[Callable[..., Problem]], Question]:
    """Make a function a question. Give `space` if it has under 1,000 sets of numbers.

    `practice` lets students see it even where an exam could ask the very same.
    """
    if level not in get_args(Level):
        raise ValueError('level must be "intro", "core" or "hard"')
    return lambda pose: Question(
        id, title, minutes, level, space, pose, options or {}, practice=practice
    )


class AcceptedDraw:
    """One accepted draw. Its numbers stay the same however it is asked."""

    stories: Sequence[str] = ()
    avoided: tuple[str, ...] = ()

    def __init__(
        self, question: Question, problem: Problem, stream: Stream, rejections: Counter[str]
    ) -> None:
        self.question = question
        self.problem = problem
        self.rejections = rejections
        self._stream = stream
        if not problem.asks:
            raise TypeError("the problem asks nothing")
        self._whole = self._answered(problem.asks)
        for part in self._whole.parts:
            if len(set(part.choices)) < len(part.choices):
                raise Degenerate("the choices differ as printed")
        names = {m.name for part in self._whole.parts for m in part.mistakes if not m.follows}
        if problem.solution and len(names) < self._mistakes_wanted(problem.solution):
            raise Degenerate("its named mistakes give different, wrong answers")

    def record(self, parts: Sequence[str] = (), *, as_choices: bool = False) -> DrawnQuestion:
        """The draw as data. The `parts` kept are lettered afresh."""
        labels = list(PART_LABELS[: len(self.problem.asks)])
        if unknown := [label for label in parts if label not in labels]:
            raise InputError(
                f'"{self.question.id}" has no part "{unknown[0]}".',
                f"Its parts are {', '.join(labels)}.",
            )
        kept = [index for index, label in enumerate(labels) if not parts or label in parts]
        asks = [self.problem.asks[index] for index in kept]
        answered = self._whole if len(kept) == len(labels) else self._answered(asks)
        finished = (
            self._finished(part, ask, index, as_choices)
            for part, ask, index in zip(answered.parts, asks, kept, strict=True)
        )
        return DrawnQuestion(
            id=self.question.id,
            title=self.question.title,
            minutes=self._minutes(asks),
            prompt=self.problem.prompt,
            figures=tuple(self.problem.figures),
            parts=with_promises_kept(list(finished)),
            steps=tuple(answered.steps),
            handouts=tuple(self.problem.handouts),
            sampled=self.problem.sampled,
        )

    def _mistakes_wanted(self, solution: Solution) -> int:
        """An author need name none, and a mistake in a step that is not asked shows nowhere."""
        if self.question.form == "python":
            return min(FEWEST_MISTAKES, len(solution.work.mistakes))
        asked = {ask.part.step for ask in self.problem.asks}
        steps = (step for name, step in solution.work.named.items() if name in asked)
        return min(
            FEWEST_MISTAKES, len({m.name for step in steps for m in getattr(step, "mistakes", ())})
        )

    def _answered(self, asks: Sequence[Ask]) -> Answered:
        parts = [
            replace(ask.part, label=label, weight=ask.part.points)
            for ask, label in zip(asks, PART_LABELS, strict=False)
        ]
        if self.problem.solution is None:
            return Answered(parts, [])
        return answer(self.problem.solution, parts, abridged=len(asks) < len(self.problem.asks))

    def _finished(self, part: Part, ask: Ask, index: int, as_choices: bool) -> Part:
        if part.kind == "number" and not as_choices:
            return replace(part, prompt=f"{part.prompt} {ask.rounding}".strip())
        draw = Draw(*self._stream, self.question.id, "choices", index)
        if part.kind == "number" and self.problem.solution:
            return as_choice(part, self.problem.solution[part.step], ask.bounds, draw)
        return shuffled(part, draw) if ask.shuffle else part

    def _minutes(self, asks: Sequence[Ask]) -> float:
        if len(asks) == len(self.problem.asks):
            return self.question.minutes
        share = sum(a.part.points for a in asks) / sum(a.part.points for a in self.problem.asks)
        return max(1, round(self.question.minutes * share))
