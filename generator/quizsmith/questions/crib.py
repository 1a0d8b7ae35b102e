"""What a crib sheet says of one method or idea. A topic keeps these in its `crib.py`."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from inspect import cleandoc

from quizsmith.questions.question import Question
from quizsmith.record.crib import CribEntry, SheetFormula
from quizsmith.working.formula import Formula
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Calculation
from quizsmith.working.writeup.precision import Precision
from quizsmith.working.writeup.steps import sheet_formula, write_up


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
        return CribEntry(
            topic=topic,
            title=self.title,
            questions=tuple(self.questions),
            formulas=_titled(self.formulas),
            use=self.use,
            trap=self.trap,
            facts=cleandoc(self.facts),
            given=self.example.given if self.example else "",
            steps=tuple(write_up(work, Precision(work, {}), {}, stated=self.formulas)),
            priority=self.priority,
        )


def _titled(formulas: Sequence[Formula]) -> tuple[SheetFormula, ...]:
    """A title is left off a lone formula, and off one that alone gives a word such as `MSE`."""
    printed = list(map(sheet_formula, formulas))
    results = [formula.latex.partition(" = ")[0] for formula in printed]
    return tuple(
        replace(formula, title="")
        if len(printed) == 1 or (result.startswith(r"\text") and results.count(result) == 1)
        else formula
        for formula, result in zip(printed, results, strict=True)
    )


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
