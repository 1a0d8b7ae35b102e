"""The sheet on which a solver writes its steps, as they should be or under one small change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from quizsmith.record.question import mistake_id
from quizsmith.working.expression import Input, evaluate, evaluate_each, parse, with_pieces_rounded
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Exact, Inexact, Number, rounded, same, size
from quizsmith.working.steps import (
    Calculation,
    Cell,
    Decision,
    Drawing,
    Finding,
    Note,
    Pick,
    Scores,
    Step,
    Table,
    Value,
)

LONGEST_COLUMN = 40
"""A longer column is worked out in one go, and its cells are not steps."""

AnyPick = TypeVar("AnyPick", str, frozenset[str], tuple[str, ...])
Outcome = Number | Pick


class Tie(Degenerate):
    """A choice must be made between options that score the same."""


@dataclass(frozen=True, slots=True)
class Change:
    """How a run differs from the right one. Steps and mistakes are given by name."""

    mistake: str | None = None
    places: Mapping[str, int] = field(default_factory=dict)
    given: Mapping[str, Outcome] = field(default_factory=dict)
    rounds_pieces: bool = False
    """The pieces within each formula are rounded too."""


class Working:
    """Takes down a solver's steps. A step is named by its result and `of`: `mean`, `mean:age`."""

    def __init__(self, change: Change | None = None, original: "Working | None" = None) -> None:
        self.steps: list[Step] = []
        self.named: dict[str, Calculation | Finding | Decision] = {}
        self.outcomes: dict[str, Outcome] = {}
        """Each step's result, before the change rounds it."""
        self.mistakes: dict[str, str] = {}
        """The id of each mistake that could have been made, by name, in order."""
        self._change = change or Change()
        self._is_replay = original is not None
        self._original = original.named if original else {}

    def step(
        self,
        formula: Formula,
        /,
        *,
        of: str = "",
        label: str = "",
        symbols: Mapping[str, str] | None = None,
        mistakes: Sequence[Mistake] = (),
        shown: bool = True,
        **inputs: Input,
    ) -> Value:
        """Put numbers into a formula. `symbols` and `mistakes` add to the formula's own."""
        name = f"{formula.result}:{of}" if of else formula.result
        possible = (*formula.mistakes, *mistakes)
        made = self._made(possible)
        before = self._original.get(name)
        number: Number
        if made:
            if made.instead is None:
                raise TypeError(f'the mistake "{made.name}" needs an `instead` to change {name}')
            number = evaluate(parse(made.instead), inputs)
        elif (
            self._change.rounds_pieces
            and (tree := with_pieces_rounded(formula.tree)) != formula.tree
        ):
            number = evaluate(tree, inputs)
        elif type(before) is Calculation and before.formula is formula and before.inputs == inputs:
            number = before.value
        else:
            try:
                number = evaluate(formula.tree, inputs)
            except Degenerate as fault:
                raise Degenerate(f"{name} cannot be worked out: {fault}") from None
        value = self._settled(name, number)
        label = label or (f"{formula.title}, {of}" if of and formula.title else formula.title)
        symbols = {**formula.symbols, **symbols} if symbols else formula.symbols
        self._write(Calculation(name, label, formula, symbols, inputs, possible, value, shown))
        return value

    def column(
        self,
        formula: Formula,
        /,
        *,
        of: str = "",
        mistakes: Sequence[Mistake] = (),
        **inputs: Input,
    ) -> list[Number]:
        """Apply a formula to each row of the lists among `inputs`, for `table` to show.

        The steps are named by row, from 1: `z:3`, or `z:age:3`.
        """
        lists = {name: value for name, value in inputs.items() if isinstance(value, Sequence)}
        possible = (*formula.mistakes, *mistakes)
        if any(len(values) > LONGEST_COLUMN for values in lists.values()):
            made = self._made(possible)
            tree = parse(made.instead) if made and made.instead else formula.tree
            return cast(list[Number], evaluate_each(tree, inputs))
        results: list[Number] = []
        for row, cells in enumerate(zip(*lists.values(), strict=True), start=1):
            own: dict[str, Any] = inputs | dict(zip(lists, cells, strict=True))
            place = f"{of}:{row}" if of else str(row)
            results.append(self.step(formula, of=place, mistakes=mistakes, shown=False, **own))
        return results

    def find(
        self,
        name: str,
        number: Number,
        *,
        label: str,
        how: str = "",
        symbol: str = "",
        mistakes: Mapping[Mistake, Number] | None = None,
    ) -> Value:
        """Note a number that is counted or read off. `mistakes` gives what each would find."""
        if mistakes and (made := self._made(mistakes)):
            number = mistakes[made]
        value = self._settled(name, number)
        self._write(Finding(name, label, how, symbol, value))
        return value

    def decide(
        self,
        name: str,
        pick: AnyPick,
        *,
        among: Iterable[str],
        label: str,
        because: str,
        mistakes: Mapping[Mistake, AnyPick] | None = None,
        compares: Scores | None = None,
    ) -> AnyPick:
        """Note a decision. Go on from what this returns, which a mistake may have changed."""
        if mistakes and (made := self._made(mistakes)):
            pick = mistakes[made]
        pick = cast(AnyPick, self._change.given.get(name, pick))
        self.outcomes[name] = pick
        self._write(Decision(name, label, pick, tuple(among), because, compares))
        return pick

    def compare(
        self,
        name: str,
        value: Number,
        threshold: Number,
        *,
        above: str,
        below: str,
        label: str,
        because: str,
        by_size: bool = False,
        among: Iterable[str] = (),
        mistakes: Mapping[Mistake, str] | None = None,
    ) -> str:
        """Decide on `above` if the value, or `by_size` its size, is over the threshold."""
        return self.decide(
            name,
            above if (size(value) if by_size else value) > threshold else below,
            among=among or (above, below),
            label=label,
            because=because,
            mistakes=mistakes,
            compares=Scores("highest", {above: value, below: threshold}, by_size),
        )

    def best(
        self,
        name: str,
        scores: Mapping[str, Number],
        by: Callable[[Iterable[Number]], Number],
        *,
        label: str,
        because: str,
        reversed_by: Mistake | None = None,
    ) -> str:
        """Decide on the option whose score is the `min` or the `max`. A tie raises `Tie`."""
        compares = Scores("lowest" if by is min else "highest", scores)
        if reversed_by and self.makes(reversed_by):
            by = max if by is min else min
        top = by(scores.values())
        winners = [option for option, score in scores.items() if same(score, top)]
        if len(winners) > 1:
            raise Tie(f"there is a tie between {' and '.join(winners[:3])} ({label})")
        return self.decide(
            name, winners[0], among=scores, label=label, because=because, compares=compares
        )

    def makes(self, mistake: Mistake) -> bool:
        """Whether this run makes `mistake`: for one that changes the method, not one formula."""
        return self._made([mistake]) is not None

    def table(
        self,
        header: Sequence[str],
        rows: Iterable[Sequence[Cell]],
        *,
        caption: str = "",
        footer: Sequence[Cell] = (),
    ) -> None:
        self.steps.append(Table(caption, header, list(rows), footer))

    def matrix(
        self, header: Sequence[str], labels: Iterable[str], rows: Iterable[Any], caption: str
    ) -> None:
        """A table with one of `labels` ahead of each row."""
        named = ([label, *row] for label, row in zip(labels, rows, strict=True))
        self.table(["", *header], named, caption=caption)

    def say(self, text: str) -> None:
        self.steps.append(Note(text))

    def figure(self, draw: Callable[[], Drawing]) -> None:
        """A figure for the key, which may show the solution. Only the right run draws it."""
        if not self._is_replay:
            self.steps.append(draw().figure())

    def preface(self, text: str) -> None:
        """Say something ahead of all the steps so far."""
        self.steps.insert(0, Note(text))

    def source(self, number: object) -> str | None:
        """The name of the step here that gave `number`, if one did."""
        name = getattr(number, "step", "")
        return name if getattr(self.named.get(name), "value", None) is number else None

    def _made(self, possible: Iterable[Mistake]) -> Mistake | None:
        made = None
        for mistake in possible:
            self.mistakes[mistake.name] = mistake_id(mistake.name)
            if mistake.name == self._change.mistake:
                made = mistake
        return made

    def _settled(self, name: str, number: Number) -> Value:
        number = self.outcomes[name] = cast(Number, self._change.given.get(name, number))
        if name in self._change.places:
            number = rounded(number, self._change.places[name])
        if getattr(number, "step", None) == name:
            return cast(Value, number)
        value = Inexact(number) if isinstance(number, float) else Exact(number)
        value.step = name
        return value

    def _write(self, step: Calculation | Finding | Decision) -> None:
        if step.name in self.named:
            raise TypeError(f'two steps are named "{step.name}": tell them apart with of=')
        self.named[step.name] = step
        self.steps.append(step)
