"""A computed question in TOML: values to draw, then a chain of formulas or a built-in method."""

import inspect
import math
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from quizsmith.questions.draw import Draw
from quizsmith.questions.options import Setting
from quizsmith.questions.problem import Problem
from quizsmith.questions.question import USUAL_SPACE
from quizsmith.questions.toml.heading import Heading, Table
from quizsmith.questions.toml.text import DataProblem, filled
from quizsmith.questions.toml.values import Condition, Values, formula, inputs_of, source
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.working.expression import REDUCTIONS, Tree, parse
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, exact
from quizsmith.working.sheet import Working
from quizsmith.working.solution import Solution
from quizsmith.working.writeup.latex import symbol

_MOST = 40
_TAKEN = ("of", "label", "symbols", "mistakes", "shown", "answer", "self")


def _short_for(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


class StepTable(Table):
    formula: str
    label: str = ""


class AskTable(Table):
    prompt: str
    decimals: Annotated[int, Field(ge=0, le=8)] = 2
    figures: Annotated[int, Field(ge=1, le=8)] | None = None
    exact: bool = False
    points: Annotated[float, Field(gt=0, le=1000)] = 1
    unit: str = ""
    meaning: str = ""


class ComputedTable(Heading):
    draw: Annotated[dict[str, Any], Field(max_length=_MOST)] = {}
    require: Annotated[
        list[str],
        Field(max_length=_MOST),
        BeforeValidator(lambda v: [v] if isinstance(v, str) else v),
    ] = []
    method: str = ""
    steps: Annotated[
        dict[str, Annotated[StepTable, _short_for("formula")]], Field(max_length=_MOST)
    ] = {}
    mistakes: dict[str, Annotated[dict[str, str], Field(max_length=8)]] = {}
    ask: Annotated[
        dict[str, Annotated[AskTable, _short_for("prompt")]], Field(min_length=1, max_length=8)
    ]
    meaning: str = ""
    symbols: dict[str, str] = {}
    where: dict[str, str] = {}


class Computed:
    """Its faults that no draw could mend are raised on creation."""

    def __init__(self, table: ComputedTable, place: str) -> None:
        self._table = table
        self._place = place
        if not table.method and not table.steps:
            raise InputError(
                'give [steps] with formulas, or method = "z-score" or its like.', place=place
            )
        if not table.prompt and not any("{{" in ask.prompt for ask in table.ask.values()):
            raise InputError(
                '"prompt" is missing, so a paper would show no numbers.',
                'Add a line such as prompt = "A sample has {{ n }} jars."',
                place=place,
            )
        known: list[str] = []
        self._sources = {}
        for name, written in table.draw.items():
            self._sources[name] = source(name, written, known, f"{place}, draw, {name}")
            known.append(self._new_name(name, known, "draw"))
        self._method_inputs = self._require_method(known)
        # A method's steps are known only once it has run.
        known += self._method_steps() if table.method else []
        self._formulas = []
        for name, step in table.steps.items():
            self._formulas.append(self._formula(name, step, known))
            known.append(self._new_name(name, known, "steps"))
        steps = [name for name in known if name not in table.draw]
        for section, names, allowed in (
            ("mistakes", table.mistakes, list(table.steps)),
            ("ask", table.ask, steps),
        ):
            if unknown := [name for name in names if name not in allowed]:
                advice = suggestion(unknown[0], allowed) if allowed else "Add it under [steps]."
                raise InputError(f'no step "{unknown[0]}".', advice, place=f"{place}, {section}")
        self._conditions = [Condition(text, known, f"{place}, require") for text in table.require]
        self.options = {name: s.option for name, s in self._sources.items() if s.option}
        # Conditions and clashes with mistakes rule some out.
        self.space = max(
            1, min(USUAL_SPACE, math.prod(s.space for s in self._sources.values()) // 8)
        )

    def pose(self, draw: Draw, /, **pinned: Setting | None) -> Problem:
        values = self._drawn(draw, pinned)
        self._require(draw, values, late=False)
        table = self._table
        problem = DataProblem(self._text(table.prompt, values, "prompt"))
        work = problem.solve(self._solve, values)
        results = values | _results(work)
        self._require(draw, results, late=True)
        for index, (name, ask) in enumerate(table.ask.items(), start=1):
            place = f"ask, {name}"
            if name not in results or isinstance(results[name], list):
                raise InputError(
                    "that step is not one number, so it cannot be asked.",
                    place=f"{self._place}, {place}",
                )
            draw.require(not ask.exact or results[name] == int(results[name]), f"{name} is whole")
            meaning = ask.meaning or table.meaning * (index == len(table.ask))
            problem.ask(
                self._text(ask.prompt, values, place),
                results[name],
                decimals=None if ask.exact else ask.decimals,
                figures=ask.figures,
                points=ask.points,
                unit=self._text(ask.unit, values, place),
                meaning=self._text(meaning, results | {"answer": "{{ answer }}"}, "meaning"),
            )
        return problem

    def _drawn(self, draw: Draw, pinned: Mapping[str, Setting | None]) -> Values:
        values: Values = {}
        for name, own in self._sources.items():
            fixed = pinned.get(name)
            values[name] = (
                own.draw(draw, values)
                if fixed is None
                else fixed
                if isinstance(fixed, str)
                else exact(fixed)
            )
        return values

    def _require(self, draw: Draw, values: Values, *, late: bool) -> None:
        """Conditions on drawn values come first, so that they can rule out a division by zero."""
        for condition in self._conditions:
            if late != (condition.names <= {*self._table.draw, "pi", "e"}):
                draw.require(condition.holds(values), condition.text)

    def _solve(self, work: Working, drawn: Values) -> None:
        values = dict(drawn)
        if self._table.method:
            values = self._run_method(work, drawn) | values
        for own in self._formulas:
            place = f"{self._place}, steps, {own.result}"
            inputs = inputs_of(
                [own.tree, *(parse(m.instead or "") for m in own.mistakes)], values, place
            )
            lists = {name: value for name, value in inputs.items() if isinstance(value, list)}
            try:
                if not _gives_list(own.tree, lists):
                    values[own.result] = work.step(own, **inputs)
                    continue
                if _reduces(own.tree):
                    raise TypeError("give the sum or mean a step of its own, above this one")
                values[own.result] = work.column(own, **inputs)
            except (TypeError, ValueError) as fault:
                cause = "its lists differ in length" if isinstance(fault, ValueError) else fault
                raise InputError(f"{cause}.", place=place) from None
            columns = lists | {own.result: values[own.result]}
            heads = [f"${symbol(name, own.symbols).strip()}$" for name in columns]
            work.table(heads, zip(*columns.values(), strict=True), caption=own.title)

    def _run_method(self, work: Working, drawn: Values) -> Values:
        from quizsmith.questions.toml.methods import METHODS

        place = f"{self._place}, method"
        inputs = inputs_of(list(self._method_inputs), drawn, place)
        try:
            METHODS[self._table.method](work, **inputs)
        except (TypeError, ValueError):
            raise InputError(
                f'the values do not suit "{self._table.method}".',
                f"Check which of {', '.join(inputs)} must be lists, and that the lists are of "
                "one length.",
                place=place,
            ) from None
        return {
            name: getattr(step, "value", None)
            for name, step in work.named.items()
            if name.isidentifier()
        }

    def _require_method(self, known: list[str]) -> list[str]:
        name = self._table.method
        if not name:
            return []
        from quizsmith.questions.toml.methods import METHODS

        if name not in METHODS:
            raise InputError(
                f'no method "{name}".', suggestion(name, METHODS), place=f"{self._place}, method"
            )
        inputs = list(inspect.signature(METHODS[name]).parameters)[1:]
        if any(needed not in known for needed in inputs):
            raise InputError(
                f'"{name}" needs values named {", ".join(inputs)}.', place=f"{self._place}, draw"
            )
        return inputs

    def _method_steps(self) -> list[str]:
        draw = Draw("steps")
        for _ in range(_MOST):
            try:
                return list(self._run_method(Working(), self._drawn(draw, {})))
            except Degenerate as fault:
                cause = fault
        raise InputError(f"it fails on every draw: {cause}.", place=f"{self._place}, method")

    def _formula(self, name: str, step: StepTable, known: list[str]) -> Formula:
        table = self._table
        text = re.sub(rf"^\s*(?:{re.escape(name)}\s*)?=", "", step.formula)
        used = set(
            inputs_of(
                [formula(text, known, f"{self._place}, steps, {name}")], dict.fromkeys(known, 0), ""
            )
        )
        slips = table.mistakes.get(name, {})
        for slip, instead in slips.items():
            formula(instead, known, f'{self._place}, mistakes, {name}, "{slip}"')
        return Formula(
            step.label,
            f"{name} = {text}",
            symbols=table.symbols,
            where={n: said for n, said in table.where.items() if n in used or n == name},
            mistakes=[Mistake(slip, instead) for slip, instead in slips.items()],
        )

    def _new_name(self, name: str, known: list[str], section: str) -> str:
        if not name.isidentifier() or name in _TAKEN or name in known:
            cause = (
                "is already in use"
                if name.isidentifier()
                else "may have only letters, digits and _"
            )
            raise InputError(
                f'the name "{name}" {cause}.', "Choose another.", place=f"{self._place}, {section}"
            )
        return name

    def _text(self, template: str, values: Values, field: str) -> str:
        try:
            return filled(template, values)
        except InputError as fault:
            is_step = any(
                re.search(rf"\{{\{{ *{re.escape(n)}\b", template) and n not in values
                for n in self._table.steps
            )
            leak = InputError("it would print a step's result, and give an answer away.")
            raise (leak if is_step else fault).at("", f"{self._place}, {field}") from None


def _results(solution: Solution) -> Values:
    named = solution.work.named
    return {name: solution[name] for name, step in named.items() if hasattr(step, "value")}


def _gives_list(tree: Tree, lists: Values) -> bool:
    if not isinstance(tree, tuple):
        return tree in lists
    is_mapped = tree[0] != "number" and tree[0] not in REDUCTIONS
    return is_mapped and any(_gives_list(branch, lists) for branch in tree[1:])


def _reduces(tree: Tree) -> bool:
    return isinstance(tree, tuple) and (tree[0] in REDUCTIONS or any(map(_reduces, tree[1:])))
