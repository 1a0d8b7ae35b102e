"""What a crib sheet says of one method or idea. A topic keeps these in its `crib.py`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from inspect import cleandoc

from quizsmith.questions.question import Question
from quizsmith.record.crib import CribEntry, SheetFormula
from quizsmith.record.question import Step
from quizsmith.working.formula import Formula
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Calculation
from quizsmith.working.writeup.precision import Precision
from quizsmith.working.writeup.steps import sheet_formula, write_up

WORD = re.compile(r"\\text\{[A-Za-z][a-z]{3}")
"""Starts a symbol that explains itself, as `precision` does and `MSE` does not."""


@dataclass(frozen=True)
class Example:
    """`given` says what the numbers are, and `solver` works them with the bank's own formulas."""

    given: str
    solver: Callable[[Working], object]


@dataclass(frozen=True, eq=False)
class Crib:
    """`questions` are the ids that it helps with. Of `priority` 1 to 3, 3's example goes first."""

    title: str
    _: KW_ONLY
    questions: Sequence[str]
    formulas: Sequence[Formula] = ()
    use: str = ""
    trap: str = ""
    facts: str = ""
    example: Example | None = None
    priority: int = 2

    def record(self, topic: str) -> CribEntry:
        work = Working()
        if self.example:
            self.example.solver(work)
        steps = write_up(work, Precision(work, {}), {}, stated=self.formulas)
        return CribEntry(
            topic=topic,
            title=self.title,
            questions=tuple(self.questions),
            formulas=_titled(self.formulas),
            use=self.use,
            trap=self.trap,
            facts=cleandoc(self.facts),
            given=self.example.given if self.example else "",
            steps=tuple(_brief(step, self.formulas) for step in steps),
            priority=self.priority,
        )


def _titled(formulas: Sequence[Formula]) -> tuple[SheetFormula, ...]:
    """A title is left off a lone formula, and off one whose result is a word or is explained."""
    printed = list(map(sheet_formula, formulas))
    results = [formula.latex.partition(" = ")[0].strip() for formula in printed]
    explained = {symbol for formula in printed for symbol, _ in formula.where}
    return tuple(
        replace(formula, title="")
        if len(printed) == 1
        or (results.count(result) == 1 and (result in explained or WORD.match(result)))
        else formula
        for formula, result in zip(printed, results, strict=True)
    )


def _brief(step: Step, stated: Sequence[Formula]) -> Step:
    """Its numbers put in, then its result: the arithmetic between is a calculator's job."""
    if step.kind != "formula":
        return step
    kept = 2 if any(step.expression == formula.tree for formula in stated) else 3
    return replace(step, line=step.line[:kept] + step.line[kept:][-1:])


def derived_entry(question: Question, topic: str, *, is_secret: bool = False) -> CribEntry | None:
    """For a question that no `Crib` covers: its formulas, its mistakes and one draw's working."""
    entry = CribEntry(
        topic=topic, title=question.title, questions=(question.id,), facts=question.crib, priority=1
    )
    posed = None if is_secret or question.form == "concept" else question.sample("crib")
    if not posed or not posed.problem.solution:
        return entry if question.crib else None
    work = posed.problem.solution.work
    formulas = list(
        dict.fromkeys(step.formula for step in work.steps if isinstance(step, Calculation))
    )
    asked = {ask.part.step: ask.part.decimals for ask in posed.problem.asks if ask.part.step}
    steps = write_up(work, Precision(work, asked), asked, stated=formulas)
    traps = "; or ".join(work.mistakes)
    return replace(
        entry,
        formulas=_titled(formulas),
        trap=f"others {traps}." if traps else "",
        given=posed.problem.prompt,
        steps=tuple(step for step in steps if step.kind != "figure"),
    )
