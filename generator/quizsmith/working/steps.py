"""The kinds of step that a solver writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from quizsmith.record.figure import Figure
from quizsmith.record.question import Rule
from quizsmith.working.expression import Input
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Exact, Inexact, Number

Value = Exact | Inexact
"""A number that remembers its step, so that later steps know what they rest on."""

Pick = str | frozenset[str] | tuple[str, ...]
"""One option, several, or all of them in an order."""

Cell = Number | str


class Drawing(Protocol):
    def figure(self) -> Figure: ...


@dataclass(frozen=True, slots=True)
class Calculation:
    """A formula with numbers put in. One that is not `shown` appears only in a table."""

    name: str
    label: str
    formula: Formula
    symbols: Mapping[str, str]
    inputs: Mapping[str, Input]
    mistakes: Sequence[Mistake]
    value: Value
    shown: bool


@dataclass(frozen=True, slots=True)
class Finding:
    """A number that is counted or read off, and not worked out by a formula."""

    name: str
    label: str
    how: str
    symbol: str
    value: Value


@dataclass(frozen=True, slots=True)
class Scores:
    """The numbers that a decision compares, by option, so that it can follow a student's own."""

    rule: Rule
    scores: Mapping[str, Number]
    by_size: bool = False
    threshold: Number = 0


@dataclass(frozen=True, slots=True)
class Decision:
    name: str
    label: str
    pick: Pick
    among: tuple[str, ...]
    because: str
    compares: Scores | None = None


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    footer: Sequence[Cell]


@dataclass(frozen=True, slots=True)
class Note:
    text: str


Step = Calculation | Finding | Decision | Table | Note | Figure
