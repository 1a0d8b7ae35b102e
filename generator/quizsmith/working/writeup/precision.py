"""Chooses the digits to print, so that each line holds for someone who retypes it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from quizsmith.working.expression import Input, evaluate, variables
from quizsmith.working.intervals import Asked
from quizsmith.working.numbers import (
    FIGURES,
    HUGE,
    Degenerate,
    Number,
    full_places,
    places_for,
    rounded,
    show,
    size,
    working_places,
)
from quizsmith.working.sheet import LONGEST_COLUMN, Working
from quizsmith.working.steps import Calculation, Decision, Table

_MOST_FIGURES = 13
_TIDY_FIGURES = 6


class Precision:
    """The decimal places of each number that is not printed in full. Equal numbers print alike."""

    def __init__(self, work: Working, asked: Asked) -> None:
        self._work = work
        self._places: dict[Number, int | None] = {}
        for name, places in asked.items():
            step = work.named[name]
            if places is not None and not isinstance(step, Decision):
                self._keep_answer(step.value, places)
        lines = [step for step in reversed(work.steps) if isinstance(step, Calculation)]
        tables = [step for step in work.steps if isinstance(step, Table)]
        while True:
            before = dict(self._places)
            for line in lines:
                self._make_true(line)
            for table in tables:
                self._even_out(table)
            if before == self._places:
                break

    def places(self, number: Number) -> int | None:
        """None for a number that is printed in full."""
        if type(number) is int and abs(number) < HUGE:
            return None
        if number not in self._places:
            self._places[number] = working_places(number) if full_places(number) is None else None
        return self._places[number]

    def text(self, number: Number) -> str:
        return show(number, self.places(number))

    def of_steps(self) -> dict[str, int]:
        """The places of each step that is rounded."""
        return {
            name: places
            for name, step in self._work.named.items()
            if not isinstance(step, Decision) and (places := self.places(step.value)) is not None
        }

    def _printed(self, number: Number) -> Number:
        places = self.places(number)
        return number if places is None else rounded(number, places)

    def _widen(self, number: Number) -> bool:
        places = self.places(number)
        if places is None or places >= places_for(number, _MOST_FIGURES):
            return False
        self._places[number] = places + 1
        return True

    def _keep_answer(self, number: Number, asked: int) -> None:
        """2.91496 must not print as 2.915 on its way to 2.91."""
        while (places := self.places(number)) is not None:
            rounds_alike = rounded(rounded(number, places), asked) == rounded(number, asked)
            if (places > asked and rounds_alike) or not self._widen(number):
                return

    def _make_true(self, step: Calculation) -> None:
        numbers = list(numbers_in(step))
        if len(numbers) > 4 * LONGEST_COLUMN:
            return
        loose = [number for number in numbers if self.places(number) is not None]
        if not loose:
            return
        last_place = self.places(step.value)
        if last_place is None:
            last_place = max(working_places(step.value), places_for(step.value, FIGURES))
        while not self._holds(step, Fraction(10) ** -last_place):
            figures = {n: (self.places(n) or 0) - places_for(n, 0) for n in loose}
            fewest = min(figures.values())
            widened = [self._widen(number) for number in figures if figures[number] == fewest]
            if not any(widened):
                return

    def _holds(self, step: Calculation, unit: Fraction) -> bool:
        retyped: dict[str, Input] = {
            name: list(map(self._printed, v)) if isinstance(v, Sequence) else self._printed(v)
            for name, v in step.inputs.items()
        }
        try:
            return size(evaluate(step.formula.tree, retyped) - self._printed(step.value)) < unit
        except Degenerate:
            return False

    def _even_out(self, table: Table) -> None:
        """The rounded numbers of a column share their places, unless that makes one long."""
        for column in zip(*table.rows[:LONGEST_COLUMN], strict=True):
            numbers = [cell for cell in column if not isinstance(cell, str)]
            loose = {n: places for n in numbers if (places := self.places(n)) is not None}
            most = max(loose.values(), default=0)
            for number, places in loose.items():
                self._places[number] = max(places, min(most, places_for(number, _TIDY_FIGURES)))


def numbers_in(step: Calculation) -> Iterator[Number]:
    """The numbers that the step's line prints."""
    for name in variables(step.formula.tree):
        value = step.inputs[name]
        yield from value if isinstance(value, Sequence) else [value]
