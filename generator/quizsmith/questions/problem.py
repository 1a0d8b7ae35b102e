"""What a question's code returns: a story, a solver to run, and the parts to ask."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Concatenate, ParamSpec

from quizsmith.questions.printable import alike, require_printable, texts_of
from quizsmith.questions.references import keeps_order, naming_others
from quizsmith.questions.wording import fill
from quizsmith.record.figure import Figure
from quizsmith.record.handout import Handout
from quizsmith.record.question import Part, WrongAnswer
from quizsmith.runtime.errors import InputError
from quizsmith.working.numbers import (
    FIGURES,
    HUGE,
    Degenerate,
    Number,
    fixed,
    places_once_rounded,
    rounded,
    size,
)
from quizsmith.working.sheet import Working
from quizsmith.working.solution import Solution
from quizsmith.working.steps import Decision, Drawing
from quizsmith.working.writeup.steps import pick_text

ANSWER = "{{ answer }}"
"""In a `meaning` that is an f-string, it stands for the answer as printed."""

Arguments = ParamSpec("Arguments")
Bounds = tuple[Number | None, Number | None]


@dataclass(frozen=True)
class Statement:
    """A claim that is true or false, and why."""

    text: str
    true: bool
    why: str


def opposites(true: str, why_true: str, false: str, why_false: str) -> tuple[Statement, Statement]:
    """A true statement and a false one. Ask only one of them, as either gives the other away."""
    return Statement(true, True, why_true), Statement(false, False, why_false)


@dataclass(frozen=True)
class Pairing:
    item: str
    answer: str
    why: str


@dataclass(frozen=True)
class Ask:
    """A part as its author gave it. One with a `step` gets its answer from the working."""

    part: Part
    shuffle: bool = False
    rounding: str = ""
    bounds: Bounds = (None, None)


class Problem:
    """All text is Markdown with `$maths$`, and may use the `{{ values }}` given here.

    `meaning` closes a part in the key; in it, `{{ answer }}` is the answer as printed.
    """

    _HOW_TO_ORDER: ClassVar[str] = (
        "List all the choices in their order: order=[...] for choose, or choices=[...] for match."
    )
    _LISTS_ARE_WRITTEN: ClassVar[bool] = True
    """Whether the statements given to `select` come in their author's order."""
    _CLASH: ClassVar[type[Exception]] = Degenerate

    def __init__(self, prompt: str, /, **values: object) -> None:
        self._values = values
        self.templates: dict[str, str] = {}
        """What each text was filled in from."""
        self.prompt = self._fill(prompt)
        require_printable(self.prompt)
        self.figures: list[Figure] = []
        self.handouts: list[Handout] = []
        self.sampled = ""
        self.asks: list[Ask] = []
        self.solution: Solution | None = None

    def figure(self, *drawings: Drawing) -> None:
        """Put figures after the prompt, side by side if they fit. None may show the solution."""
        self.figures += [drawing.figure() for drawing in drawings]

    def solve(
        self,
        solver: Callable[Concatenate[Working, Arguments], object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Solution:
        """Run the solver. It will be run again, so it must not draw or change its arguments."""
        if self.solution:
            raise TypeError("a problem has one solver: write one that calls the others")
        self.solution = Solution(lambda work: solver(work, *args, **kwargs))
        for text in set(texts_of(self.solution.work)):
            require_printable(text)
        return self.solution

    def ask(
        self,
        prompt: str,
        result: Number,
        *,
        decimals: int | None = None,
        figures: int | None = None,
        points: float = 1,
        unit: str = "",
        bounds: Bounds = (None, None),
        meaning: str = "",
    ) -> None:
        """Ask for a step's result, to `decimals` places or `figures`; with neither, exactly.

        `bounds` keeps made-up choices plausible: (0, 1) for a probability.
        """
        step = self.solution.work.source(result) if self.solution else None
        if step is None:
            raise TypeError(f'the answer to "{prompt}" must be a step, such as work["s"]')
        if figures is None and size(result) * 10 ** min(decimals or 0, 6) >= HUGE:
            figures = FIGURES  # No calculator shows so many digits.
        if figures is not None:
            decimals = places_once_rounded(result, figures)
            rounding = f"Round to {figures} significant figure{'s' * (figures != 1)}."
        elif decimals:
            rounding = f"Round to {decimals} decimal place{'s' * (decimals != 1)}."
        elif decimals == 0:
            rounding = "Round to a whole number."
        elif result == int(result):
            rounding = ""
        else:
            raise TypeError(f'the answer to "{prompt}" is not whole: give decimals=')
        if result and not rounded(result, decimals or 0):
            raise Degenerate(f"{step} does not round to zero; if it is small, ask for figures")
        shown = fixed(result, decimals or 0)
        part = Part(
            kind="number",
            prompt=self._fill(prompt),
            points=points,
            answer=0,
            accept=(0, 0),
            shown=shown,
            decimals=decimals,
            figures=figures,
            unit=unit,
            step=step,
            meaning=self._fill(meaning, answer=shown),
        )
        self._add(Ask(part, rounding=rounding, bounds=bounds))

    def ask_which(
        self,
        prompt: str,
        decision: Decision,
        *,
        points: float = 1,
        shuffle: bool = True,
        meaning: str = "",
    ) -> None:
        """Ask for a decision: a choice, a multi if it picks a set, an order if a tuple."""
        pick, among = decision.pick, decision.among
        is_order = isinstance(pick, tuple)
        part = Part(
            kind="choice" if isinstance(pick, str) else "order" if is_order else "multi",
            prompt=self._fill(prompt),
            points=points,
            choices=among,
            answer=0 if isinstance(pick, str) else (),
            step=decision.name,
            meaning=self._fill(meaning, answer=pick_text(pick, among)),
        )
        self._add(Ask(part, is_order or (shuffle and self._may_shuffle(part, is_written=True))))

    def choose(
        self,
        prompt: str,
        right: str,
        wrong: Mapping[str, str],
        *,
        why: str,
        points: float = 1,
        order: Sequence[str] = (),
        written: Sequence[str] = (),
    ) -> None:
        """One right choice. `wrong` names the mistake behind each other; `order` fixes theirs.

        `written` is an order that is kept only if a choice names others, as "Both A and B" does.
        """
        choices = list(order) or [right, *wrong]
        if not order and set(written) == set(choices) and keeps_order(written, self._stem(prompt)):
            choices = order = list(written)
        part = Part(
            kind="choice",
            prompt=self._fill(prompt),
            points=points,
            choices=tuple(map(self._fill, choices)),
            answer=choices.index(right),
            mistakes=tuple(
                WrongAnswer(name=self._fill(name), answer=choices.index(choice))
                for choice, name in wrong.items()
                if name
            ),
            meaning=self._fill(why),
        )
        self._add(Ask(part, not order and self._may_shuffle(part, is_written=False)))

    def select(
        self,
        prompt: str,
        statements: Sequence[Statement],
        *,
        points: float = 1,
        shuffle: bool = True,
        why: str = "",
    ) -> None:
        """Pick every true statement."""
        part = Part(
            kind="multi",
            prompt=self._fill(prompt),
            points=points,
            choices=tuple(self._fill(statement.text) for statement in statements),
            answer=tuple(index for index, statement in enumerate(statements) if statement.true),
            reasons=tuple(self._fill(statement.why) for statement in statements),
            meaning=self._fill(why),
        )
        is_written = self._LISTS_ARE_WRITTEN
        self._add(Ask(part, shuffle and self._may_shuffle(part, is_written=is_written)))

    def order(self, prompt: str, in_order: Sequence[str], *, why: str, points: float = 1) -> None:
        part = Part(
            kind="order",
            prompt=self._fill(prompt),
            points=points,
            choices=tuple(map(self._fill, in_order)),
            answer=tuple(range(len(in_order))),
            meaning=self._fill(why),
        )
        self._add(Ask(part, shuffle=True))

    def match(
        self,
        prompt: str,
        pairings: Sequence[Pairing],
        *,
        choices: Sequence[str] = (),
        points: float = 1,
        shuffle: bool = True,
    ) -> None:
        """Pair each item with a choice. `choices` may add some that fit no item."""
        options = list(dict.fromkeys([*choices, *(pairing.answer for pairing in pairings)]))
        part = Part(
            kind="match",
            prompt=self._fill(prompt),
            points=points,
            items=tuple(self._fill(pairing.item) for pairing in pairings),
            choices=tuple(map(self._fill, options)),
            answer=tuple(options.index(pairing.answer) for pairing in pairings),
            reasons=tuple(self._fill(pairing.why) for pairing in pairings),
        )
        is_written = len(options) == len(choices)
        self._add(Ask(part, shuffle and self._may_shuffle(part, is_written=is_written)))

    def explain(
        self, prompt: str, model: str, *, marking: Sequence[str], points: float = 1
    ) -> None:
        """A short written answer, with a model answer and the points that earn its marks."""
        part = Part(
            kind="text",
            prompt=self._fill(prompt),
            points=points,
            answer=self._fill(model),
            marking=tuple(map(self._fill, marking)),
        )
        self._add(Ask(part))

    def _add(self, ask: Ask) -> None:
        part = ask.part
        said = (*part.reasons, *part.marking, *(mistake.name for mistake in part.mistakes))
        model = part.answer if isinstance(part.answer, str) else ""
        for text in (
            part.prompt,
            part.unit,
            part.meaning,
            model,
            *part.items,
            *part.choices,
            *said,
        ):
            require_printable(text)
        if pair := alike(part.choices):
            raise self._CLASH(
                f'the choices "{pair[0]}" and "{pair[1]}" print alike. Change one; or, if how '
                "they are typed is the point, put each between backticks."
            )
        self.asks.append(ask)

    def _may_shuffle(self, part: Part, *, is_written: bool) -> bool:
        """Raises if a choice names others, and nobody has said in what order they stand."""
        wording = " ".join([self._stem(part.prompt), *part.items])
        if is_written:
            return not keeps_order(part.choices, wording)
        if choice := naming_others(part.choices, wording):
            raise InputError(
                f'the choice "{choice}" names other choices, which are shuffled. '
                + self._HOW_TO_ORDER
            )
        return True

    def _stem(self, prompt: str) -> str:
        return " ".join([self.prompt, prompt, *(figure.description for figure in self.figures)])

    def _fill(self, template: str, **extra: object) -> str:
        text = self.filled(template, **extra)
        self.templates.setdefault(text, template)
        return text

    def filled(self, template: str, **extra: object) -> str:
        return fill(template, self._values | extra)
