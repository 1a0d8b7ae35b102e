"""A drawn and solved question. All its text is Markdown with $LaTeX$."""

import re
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Any, Literal

from quizsmith.record.figure import Figure
from quizsmith.record.handout import Handout

PART_LABELS = ascii_lowercase
CHOICE_LETTERS = ascii_uppercase

Kind = Literal["number", "choice", "multi", "order", "match", "text"]
Ruling = Literal["accept", "full-marks", "drop"]
Rule = Literal["highest", "lowest", "rising", "over"]
"""Take the choice that scores most, or least; put them in order; or take all over a threshold."""
Answer = int | float | tuple[int, ...] | str
"""A number; an index into `choices`; several indexes; or a model answer."""

Operand = str | int | float
"""A number, or the name of the earlier step that gives it."""

OR = "; or "
"""Joins the names of mistakes that give one answer."""

_SIGNS = {"+": "plus", "−": "minus", "×": "times", "/": "over", "√": "root", "²": "squared"}
_SIGNS |= {"<": "less", ">": "more", "^": "power", "|": "bar"}


@lru_cache(maxsize=4096)
def mistake_id(name: str) -> str:
    """The id of a mistake whose author gave it none: "divided-by-n-not-n-minus-1"."""
    spelt = "".join(f" {_SIGNS[letter]} " if letter in _SIGNS else letter for letter in name)
    return "-".join(re.findall(r"[^\W_]+", spelt.casefold()))


@dataclass(frozen=True, kw_only=True)
class StepMistake:
    name: str
    id: str = ""
    expression: Any

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or mistake_id(self.name))


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How a decision comes from numbers, so that it can be made again from a student's own."""

    rule: Rule
    scores: dict[str, Operand]
    """By the text of each choice."""
    by_size: bool = False
    """The scores' signs are ignored."""
    threshold: Operand = 0


@dataclass(frozen=True, kw_only=True)
class FormulaStep:
    """A formula that can be evaluated again. `line` is empty for a cell of a table."""

    kind: Literal["formula"] = "formula"
    part: str = ""
    name: str
    label: str
    title: str = ""
    formula: str = ""
    """As LaTeX, with `title`, where the step is the first to use it."""
    line: tuple[str, ...] = ()
    """LaTeX in pieces, between which the line may break. All but the first start with = or ≈."""
    answer: str = ""
    """How the line ends if the step is asked for, such as "≈ 2.92"."""
    value: float
    expression: Any
    inputs: dict[str, Operand | tuple[Operand, ...]]
    mistakes: tuple[StepMistake, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TextStep:
    kind: Literal["finding", "decision", "note"]
    part: str = ""
    name: str = ""
    label: str = ""
    text: str
    value: float | None = None


@dataclass(frozen=True, kw_only=True)
class TableStep:
    kind: Literal["table"] = "table"
    part: str = ""
    caption: str = ""
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    footer: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FigureStep:
    kind: Literal["figure"] = "figure"
    part: str = ""
    figure: Figure


Step = FormulaStep | TextStep | TableStep | FigureStep


@dataclass(frozen=True, kw_only=True)
class FollowThrough:
    part: str
    shown: str
    ids: tuple[str, ...] = ()
    """The mistakes whose answers to that part follow through."""


@dataclass(frozen=True, kw_only=True)
class WrongAnswer:
    name: str
    ids: tuple[str, ...] = ()
    """Of each mistake that gives this answer. They are the same in every version."""
    answer: Answer
    shown: str = ""
    accept: tuple[float, float] | None = None
    """The typed values that show this mistake."""
    follows: bool = False
    """It comes from a wrong earlier answer, with no fresh mistake."""
    then: tuple[FollowThrough, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "ids", self.ids or tuple(map(mistake_id, self.name.split(OR))))


@dataclass(frozen=True, kw_only=True)
class Part:
    label: str = ""
    kind: Kind
    prompt: str
    points: int | float
    weight: int | float = 1
    """The marks that its author gave it, by which a spec's `points` are divided."""
    answer: Answer
    shown: str = ""
    """A number as the key prints it."""
    accept: tuple[float, float] | None = None
    decimals: int | None = None
    """None for an exact count."""
    figures: int | None = None
    """If significant figures are asked for. `decimals` then suits the right answer alone."""
    unit: str = ""
    choices: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    """What a `match` part pairs with its choices."""
    reasons: tuple[str, ...] = ()
    """Why, for each item of a `match` or each choice of a `multi`."""
    marking: tuple[str, ...] = ()
    mistakes: tuple[WrongAnswer, ...] = ()
    meaning: str = ""
    step: str = ""
    follows: tuple[str, ...] = ()
    """Earlier parts from whose answers the stored steps can work this one out again."""
    cannot_follow: tuple[str, ...] = ()
    """Earlier parts that it may rest on by a route that the stored steps do not hold."""
    comparison: Comparison | None = None

    also: tuple[Answer, ...] = ()
    ruling: Ruling = "accept"
    """These two come from amendments, when marking. A stored part keeps the defaults."""

    def __post_init__(self) -> None:
        for answer in (self.answer, *(mistake.answer for mistake in self.mistakes)):
            if not self._admits(answer):
                raise ValueError(f"a {self.kind} part cannot have the answer {answer!r}")

    def _admits(self, answer: Answer) -> bool:
        if self.kind == "text":
            return isinstance(answer, str)
        if self.kind == "number":
            return isinstance(answer, int | float) and self.accept is not None
        if isinstance(answer, tuple) == (self.kind == "choice"):
            return False
        return all(index in range(len(self.choices)) for index in indexes(answer))


@dataclass(frozen=True, kw_only=True)
class DrawnQuestion:
    id: str
    title: str
    minutes: int | float
    prompt: str
    figures: tuple[Figure, ...] = ()
    """They follow the prompt."""
    parts: tuple[Part, ...]
    steps: tuple[Step, ...]
    handouts: tuple[Handout, ...] = ()
    sampled: str = ""
    """A digest of the rows that it took from data files, whether or not the paper shows them."""

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    @property
    def wording(self) -> tuple[str, ...]:
        """All that a student reads."""
        shown = ((part.prompt, *part.items, *part.choices) for part in self.parts)
        return (self.prompt, *(text for texts in shown for text in texts))

    @property
    def appearance(self) -> tuple[str, ...]:
        """The wording, and the figures and handouts as text that differs when they do."""
        drawn = (
            [figure.image, figure.x, figure.y, *figure.marks, *figure.labels]
            for figure in self.figures
        )
        return (*self.wording, *map(repr, drawn), *(one.packed for one in self.handouts))

    def value_of(self, name: str) -> float:
        """The unrounded result of the step of that name."""
        numeric = (step for step in self.steps if isinstance(step, FormulaStep | TextStep))
        return next(step.value or 0.0 for step in numeric if step.name == name)

    def steps_of(self, part: Part) -> list[Step]:
        return [step for step in self.steps if step.part == part.label]


def indexes(answer: Answer) -> tuple[Any, ...]:
    """The choices that an answer picks."""
    return answer if isinstance(answer, tuple) else (answer,)


def answer_text(part: Part, answer: Answer) -> str:
    """An answer as a student would write it in the box."""
    if part.kind == "text":
        return str(answer)
    if part.kind == "number":
        return next((m.shown for m in part.mistakes if m.answer == answer), part.shown)
    letters = [CHOICE_LETTERS[index] for index in indexes(answer)]
    if part.kind == "match":
        letters = [f"{number}–{letter}" for number, letter in enumerate(letters, start=1)]
    return ", ".join(letters) or "none"
