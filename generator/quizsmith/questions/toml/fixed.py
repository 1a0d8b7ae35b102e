"""A fixed question, written as it would be pasted from an existing quiz."""

from typing import Annotated, Any

from pydantic import Field

from quizsmith.questions.draw import Draw
from quizsmith.questions.problem import Problem, Statement
from quizsmith.questions.references import keeps_order
from quizsmith.questions.toml.heading import Heading
from quizsmith.questions.toml.text import DataProblem
from quizsmith.record.question import CHOICE_LETTERS
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.working.numbers import (
    FIGURES,
    HUGE,
    exact,
    own_places,
    places_for,
    rounded,
    working_places,
)
from quizsmith.working.text import given

_LARGEST = 1e100
"""No larger answer is read when marking."""
_SMALL = 1e-4
"""Below this, significant figures are easier to count than places."""


class FixedTable(Heading):
    """The kind of part follows from the kind of `answer`."""

    prompt: str
    answer: Any
    choices: Annotated[list[str | int | float], Field(max_length=12)] = []
    why: str = ""
    wrong: dict[str, str] = {}
    marking: list[str] = []
    points: Annotated[float, Field(gt=0, le=1000)] = 1
    decimals: Annotated[int, Field(ge=0, le=8)] | None = None
    figures: Annotated[int, Field(ge=1, le=8)] | None = None
    unit: str = ""
    shuffle: bool = True


class Fixed:
    def __init__(self, table: FixedTable, place: str) -> None:
        self._table = table
        self._place = place
        try:
            self._choices = list(map(given, table.choices))
        except ValueError:
            raise InputError(
                "put each of these numbers in quotes.", place=f"{place}, choices"
            ) from None
        if len(set(self._choices)) < len(self._choices) or len(self._choices) == 1:
            raise InputError("give two or more, all different.", place=f"{place}, choices")
        try:
            self.pose(Draw())
        except InputError as fault:
            fault.place = fault.place or place
            raise

    def pose(self, draw: Draw) -> Problem:
        table, choices = self._table, self._choices
        # A picture follows the stem, so the words go above it.
        problem = DataProblem(table.prompt if table.image else "")
        prompt = "Give your answer." if table.image else table.prompt
        shuffle = table.shuffle and not keeps_order(choices, table.prompt)
        match table.answer:
            case list(answers) if choices:
                right = list(map(self._choice, answers))
                statements = [Statement(choice, choice in right, "") for choice in choices]
                problem.select(
                    prompt, statements, points=table.points, shuffle=shuffle, why=table.why
                )
            case list(steps) if 1 < len(steps) <= len(CHOICE_LETTERS):
                problem.order(prompt, list(map(str, steps)), why=table.why, points=table.points)
            case bool(is_true) if not choices:
                answer, other = ("True", "False") if is_true else ("False", "True")
                problem.choose(
                    prompt,
                    answer,
                    {other: ""},
                    why=table.why,
                    points=table.points,
                    order=["True", "False"],
                )
            case str() | int() | float() if choices:
                answer = self._choice(table.answer)
                wrong = dict.fromkeys(choices, "") | {
                    self._choice(c): why for c, why in table.wrong.items()
                }
                wrong.pop(answer)
                problem.choose(
                    prompt,
                    answer,
                    wrong,
                    why=table.why,
                    points=table.points,
                    order=[] if shuffle else choices,
                )
            case int(number) | float(number) if abs(number) < _LARGEST:
                value = exact(number)
                work = problem.solve(lambda work: work.find("answer", value, label=""))
                decimals, figures = self._rounding(number)
                problem.ask(
                    prompt,
                    work["answer"],
                    decimals=decimals,
                    figures=figures,
                    points=table.points,
                    unit=table.unit,
                    meaning=table.why,
                )
            case str(model):
                problem.explain(
                    prompt,
                    model,
                    marking=table.marking or ["Makes the model answer's point."],
                    points=table.points,
                )
            case _:
                raise InputError(
                    "give a number below 1e100, a text, true or false, or a list.",
                    place=f"{self._place}, answer",
                )
        return problem

    def _rounding(self, number: float) -> tuple[int | None, int | None]:
        """The decimals or the figures to ask for: by default, no more than the answer has."""
        table, value = self._table, exact(number)
        if table.figures:
            return None, table.figures
        own = own_places(value)
        if abs(value) >= HUGE or (table.decimals is None and 0 < abs(value) < _SMALL):
            return None, FIGURES if own is None else min(FIGURES, own - places_for(value, 0))
        if table.decimals is None:
            places = working_places(value)
            return None if value == int(value) else min(places, own or places), None
        if value and not rounded(value, table.decimals):
            raise InputError(
                f"the answer {number} would round to 0.",
                f"Leave decimals out, or give {places_for(value, 1)} or more.",
                place=f"{self._place}, decimals",
            )
        return table.decimals, None

    def _choice(self, answer: object) -> str:
        """A choice by its text, or by its letter."""
        text = given(answer) if isinstance(answer, str | int | float) else str(answer)
        letters = dict(zip(CHOICE_LETTERS, self._choices, strict=False))
        alike = [c for c in self._choices if c.casefold() == text.strip().casefold()]
        found = (
            text
            if text in self._choices
            else alike[0]
            if len(alike) == 1
            else letters.get(text.upper())
        )
        if found is None:
            advice = suggestion(text, self._choices)
            raise InputError(
                f'"{text}" is not one of the choices.', advice, place=f"{self._place}, answer"
            )
        return found
