"""A computed question in TOML: values to draw, then a chain of formulas or a built-in method."""

import math
import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, cast

from pydantic import BeforeValidator, Field

from quizsmith.questions.draw import Draw
from quizsmith.questions.options import Setting
from quizsmith.questions.problem import ANSWER, Problem
from quizsmith.questions.question import USUAL_SPACE
from quizsmith.questions.toml import lists
from quizsmith.questions.toml.clock import Clock, clock_of
from quizsmith.questions.toml.decisions import Picked, decided
from quizsmith.questions.toml.formulas import (
    CONSTANTS,
    Values,
    condition,
    formula,
    look_up,
    names_in,
    operations_in,
)
from quizsmith.questions.toml.heading import Heading, Table, faults_at, one_or_more
from quizsmith.questions.toml.methods import ShortMethod, TableMethod
from quizsmith.questions.toml.plots import PlotTable, Plotter
from quizsmith.questions.toml.reckoning import ReadBox, Step, holds, worked
from quizsmith.questions.toml.sample import Output, Sample
from quizsmith.questions.toml.text import DataProblem, filled, printed_in
from quizsmith.questions.toml.values import source
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.working.numbers import Degenerate, Number, exact
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Decision
from quizsmith.working.text import code
from quizsmith.working.writeup.steps import pick_text

_MOST = 40
_MOST_PLOTS = 4
_TAKEN = ("of", "label", "symbols", "mistakes", "shown", "answer", "self")
_NOT_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")


def _short_for(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


class StepTable(Table):
    formula: str = ""
    test: Annotated[str, Field(alias="if")] = ""
    then: str = ""
    otherwise: Annotated[str, Field(alias="else")] = ""
    label: str = ""


class AskTable(Table):
    prompt: str
    decimals: Annotated[int, Field(ge=0, le=8)] = 2
    figures: Annotated[int, Field(ge=1, le=8)] | None = None
    exact: bool = False
    points: Annotated[float, Field(gt=0, le=1000)] = 1
    unit: str = ""
    meaning: str = ""
    answer: str = ""
    marking: Annotated[list[str], one_or_more, Field(max_length=8)] = []


class ComputedTable(Heading):
    draw: Annotated[dict[str, Any], Field(max_length=_MOST)] = {}
    require: Annotated[list[str], Field(max_length=_MOST), one_or_more] = []
    plot: Annotated[list[PlotTable], Field(max_length=_MOST_PLOTS), one_or_more] = []
    method: str | dict[str, Any] = ""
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

    def __init__(self, table: ComputedTable, place: str, folder: Path) -> None:
        self._table, self._place = table, place
        asked = [name for name, ask in table.ask.items() if not ask.answer]
        if asked and not table.method and not table.steps:
            raise InputError(
                'give [steps] with formulas, or method = "z-score" or its like.', place=place
            )
        wording = " ".join([table.prompt, *(ask.prompt for ask in table.ask.values())])
        if not table.prompt and not table.plot and "{{" not in wording:
            raise InputError(
                '"prompt" is missing, so a paper would show no numbers.',
                'Add a line such as prompt = "A sample has {{ n }} jars."',
                place=place,
            )
        self._printed = printed_in(wording)
        known: list[str] = []
        self._sources = {}
        for name, written in table.draw.items():
            with self._at("draw", name):
                self._sources[name] = source(name, written, known, folder, self._printed)
                if self._sources[name].is_handout and _NOT_ON_WINDOWS.fullmatch(name):
                    raise InputError(f'Windows allows no file "{name}.csv".', "Rename the table.")
            known.append(self._new_name(name, known, "draw"))
        with self._at("plot"):
            self._plotters = [Plotter(plot, known) for plot in table.plot]
        self._method: ShortMethod | TableMethod | None = None
        if method := table.method:
            with self._at("method"):
                self._method = (
                    ShortMethod(method, known) if isinstance(method, str) else TableMethod(method)
                )
            # A method's steps are known only once it has run.
            known += [name for name in self._method_results(self._method) if name not in known]
        self._steps = []
        for name, step in table.steps.items():
            self._steps.append(self._step(name, step, known))
            known.append(self._new_name(name, known, "steps"))
        steps = [name for name in known if name not in table.draw]
        for section, names, allowed in (
            ("mistakes", list(table.mistakes), list(table.steps)),
            ("ask", asked, steps),
        ):
            if unknown := [name for name in names if name not in allowed]:
                advice = suggestion(unknown[0], allowed) if allowed else "Add it under [steps]."
                if section == "ask" and table.ask[unknown[0]].marking:
                    advice = 'For a written part, give a model "answer".'
                raise InputError(f'no step "{unknown[0]}".', advice, place=f"{place}, {section}")
        with self._at("require"):
            self._conditions = {text: condition(text, known) for text in table.require}
        self.options = {name: s.option for name, s in self._sources.items() if s.option}
        self.handouts = tuple(f"{name}.csv" for name, s in self._sources.items() if s.is_handout)
        # Conditions and clashes with mistakes rule some out.
        self.space = max(
            1, min(USUAL_SPACE, math.prod(s.space for s in self._sources.values()) // 8)
        )

    def pose(self, draw: Draw, /, **pinned: Setting | None) -> Problem:
        clock = clock_of(draw)
        values = self._drawn(draw, pinned)
        self._require(draw, values, late=False)
        with self._at("prompt"):
            printed = [look_up(p, values) for p in self._printed if p.split(".")[0] in values]
        are_shown = bool(self.handouts) or any(isinstance(v, list | Sample) for v in printed)
        with self._at("plot"), clock:
            plots = [plotter.draw(values, are_shown=are_shown) for plotter in self._plotters]
        problem = DataProblem(self._stem(values, are_shown=are_shown))
        self._require_seen(values)
        problem.figures += [figure for figure, _ in plots]
        self._attach_data(problem, values)
        runs: list[Values] = []
        if self._steps or self._method:
            boxes, kept = [box for _, read in plots for box in read], Values()
            problem.solve(lambda work: self._solve(work, values, boxes, clock, kept, runs))
        results = runs[0] if runs else values
        self._require(draw, results, late=True)
        for name in self._table.ask:
            self._ask(draw, problem, name, values, results)
        return problem

    def _drawn(self, draw: Draw, pinned: Mapping[str, Setting | None]) -> Values:
        values: Values = {}
        for name, own in self._sources.items():
            if (fixed := pinned.get(name)) is not None:
                values[name] = fixed if isinstance(fixed, str) else exact(fixed)
                continue
            with self._at("draw", name), clock_of(draw):
                values[name] = own.draw(draw, values)
        return values

    def _require(self, draw: Draw, values: Values, *, late: bool) -> None:
        """Conditions on drawn values come first, so that they can rule out a division by zero."""
        for text, test in self._conditions.items():
            if late != (set(names_in(test)) <= {*self._table.draw, *CONSTANTS}):
                with self._at("require"), clock_of(draw):
                    draw.require(holds(test, values), text)

    def _require_seen(self, values: Values) -> None:
        """Nobody could answer on a sample of which the paper gives nothing."""
        if self._plotters or self.handouts:
            return
        seen = {path.partition(".")[0] for path in self._printed}
        for name, written in reversed(self._table.draw.items()):
            value = values[name]
            if name in seen:
                seen.update(
                    values if isinstance(value, Output) else re.findall(r"\w+", str(written))
                )
            elif isinstance(value, Sample) and value.is_part:
                raise InputError(
                    f'the paper shows nothing of "{name}", so students cannot know their rows.',
                    f"Put {{{{ {name} | table }}}} in the prompt, or add handout = true.",
                    place=f"{self._place}, prompt",
                )

    def _stem(self, values: Values, *, are_shown: bool) -> str:
        """The prompt, and after it any file or convention that a student must be told of."""
        prompt = self._text(self._table.prompt, values, "prompt")
        handed = (one for one in values.values() if isinstance(one, Sample) and one.is_handout)
        files = dict.fromkeys(one.file for one in handed if one.file not in prompt)
        lines = [
            f"Your data are in the file `{file}`, which comes with this paper." for file in files
        ]
        used = set[str]().union(*(operations_in(step.tree) for step in self._steps))
        if are_shown or all(plot.kind != "box" for plot in self._table.plot):
            functions = (function for name, function in lists.FUNCTIONS.items() if name in used)
            lines += dict.fromkeys(line for function in functions for line in function.conventions)
        return "\n\n".join(filter(None, [prompt, " ".join(lines)]))

    def _attach_data(self, problem: Problem, values: Values) -> None:
        sampled = sha256()
        for name, own in self._sources.items():
            if own.is_handout:
                with self._at("draw", name):
                    problem.handouts.append(values[name].handout())
            if own.is_handout or own.columns:
                sampled.update(values[name].as_csv())
                problem.sampled = sampled.hexdigest()[:16]

    def _solve(
        self,
        work: Working,
        drawn: Values,
        boxes: list[ReadBox],
        clock: Clock,
        kept: Values,
        runs: list[Values],
    ) -> None:
        """The first of the `runs` is the right one, and its values are left there."""
        values = dict(drawn)
        if not runs:
            runs.append(values)
        for name, value in drawn.items():
            if self._sources[name].is_handout:
                work.say(f"This is worked on the {value.rows:,} rows of `{value.file}`.")
            elif isinstance(value, Output) and name not in self._printed:
                work.say(code(value.text))
        if self._method:
            with self._at("method"), clock:
                for name, result in self._method.run(work, drawn, kept).items():
                    if name not in drawn:
                        values[name] = self._taken_up(work, name, result)
        for step in self._steps:
            table = self._table.steps[step.name]
            with self._at("steps", step.name), clock:
                if step.name in work.named:
                    raise InputError("the method has a step of this name.", "Choose another.")
                if table.test:
                    then, otherwise = (filled(t, drawn) for t in (table.then, table.otherwise))
                    values[step.name] = Picked(
                        decided(work, step, (then, otherwise), values, boxes), step.name
                    )
                else:
                    values[step.name] = worked(work, step, values, boxes)

    def _taken_up(self, work: Working, name: str, result: Any) -> Any:
        """A method's result. One that is asked for becomes a step, if it is not one yet."""
        is_asked = name in self._table.ask and not self._table.ask[name].answer
        if isinstance(result, Decision):
            if is_asked and result.name not in work.named:
                pick, among = cast(str, result.pick), result.among
                work.decide(
                    result.name, pick, among=among, label=result.label, because=result.because
                )
            return Picked(pick_text(result.pick, result.among), result.name)
        if is_asked and isinstance(result, Number) and not work.source(result):
            how = "Work the method through. This is one of its results"
            return work.find(f"{name}:result", result, label=name.replace("_", " "), how=how)
        return result

    def _ask(self, draw: Draw, problem: Problem, name: str, drawn: Values, results: Values) -> None:
        table, place = self._table, f"ask, {name}"
        ask = table.ask[name]
        prompt = self._text(ask.prompt, drawn, place)
        if ask.answer:
            texts = (ask.answer, *ask.marking)
            model, *marking = (self._text(t, results, place, is_for_key=True) for t in texts)
            if not marking:
                remedy = 'Add what earns the marks, as in marking = ["Mentions bias."].'
                raise InputError('"marking" is missing.', remedy, place=f"{self._place}, {place}")
            problem.explain(prompt, model, marking=marking, points=ask.points)
            return
        assert problem.solution
        work = problem.solution.work
        meaning = ask.meaning or table.meaning * (name == list(table.ask)[-1])
        meaning = self._text(meaning, results | {"answer": ANSWER}, "meaning", is_for_key=True)
        draw.require(results.get(name) is not None, f"the method finds {name}")
        if isinstance(results[name], Picked):
            step = problem.solution.decision(results[name].step)
            problem.ask_which(prompt, step, points=ask.points, meaning=meaning)
            return
        if not work.source(results[name]):
            raise InputError(
                "that step is not one number, so it cannot be asked.",
                f'Pick one in a step of its own, as in "{name}[1]".'
                * isinstance(results[name], list),
                place=f"{self._place}, {place}",
            )
        draw.require(not ask.exact or results[name] == int(results[name]), f"{name} is whole")
        problem.ask(
            prompt,
            results[name],
            decimals=None if ask.exact else ask.decimals,
            figures=ask.figures,
            points=ask.points,
            unit=self._text(ask.unit, drawn, place),
            meaning=meaning,
        )

    def _method_results(self, method: ShortMethod | TableMethod) -> list[str]:
        draw = Draw("steps")
        for _ in range(_MOST):
            try:
                values = self._drawn(draw, {})
                with self._at("method"), clock_of(draw):
                    return list(method.run(Working(), values, {}))
            except Degenerate as fault:
                cause = fault
        raise InputError(f"it fails on every draw: {cause}.", place=f"{self._place}, method")

    def _step(self, name: str, step: StepTable, known: list[str]) -> Step:
        table = self._table
        known = [*known, *(f"{n}.{c}" for n, own in self._sources.items() for c in own.columns)]
        is_decision = bool(step.test and step.then and step.otherwise and not step.formula)
        with self._at("steps", name):
            if not is_decision and (step.test or step.then or step.otherwise or not step.formula):
                raise InputError('give a "formula"; or for a decision, "if", "then" and "else".')
            read = condition if is_decision else formula
            text = step.test or re.sub(rf"^\s*(?:{re.escape(name)}\s*)?=", "", step.formula)
            tree = read(text, known)
        slips = {}
        for slip, instead in table.mistakes.get(name, {}).items():
            with self._at("mistakes", name, f'"{slip}"'):
                slips[slip] = read(instead, known)
        where = {n: said for n, said in table.where.items() if n in (*names_in(tree), name)}
        return Step(name, tree, step.label, table.symbols, where, slips)

    def _new_name(self, name: str, known: list[str], section: str) -> str:
        if not name.isidentifier() or name in _TAKEN or name in known or "__" in name:
            cause = (
                "is already in use"
                if name in (*_TAKEN, *known)
                else "may have only letters, digits and single _"
            )
            raise InputError(
                f'the name "{name}" {cause}.', "Choose another.", place=f"{self._place}, {section}"
            )
        return name

    def _text(self, template: str, values: Values, field: str, *, is_for_key: bool = False) -> str:
        with self._at(field):
            names = (path.partition(".")[0] for path in printed_in(template))
            if any(name in self._table.steps and name not in values for name in names):
                raise InputError("it would print a step's result, and give an answer away.")
            return filled(template, values, may_round=is_for_key)

    def _at(self, *fields: str) -> AbstractContextManager[None]:
        return faults_at(", ".join([self._place, *fields]))
