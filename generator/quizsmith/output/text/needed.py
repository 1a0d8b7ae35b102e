"""Which of a question's stored steps its parts rest on. A step that is in doubt is kept."""

import re
from collections.abc import Container, Iterable, Sequence

from quizsmith.record.question import (
    DrawnQuestion,
    FormulaStep,
    Operand,
    Part,
    Step,
    TableStep,
    TextStep,
)

_NUMBER = re.compile(r"\d+(?:\.(\d+))?")


def needed_steps(question: DrawnQuestion, part: Part) -> list[Step]:
    """Those under `part`, less any that lead only to something that the paper does not ask."""
    steps = question.steps
    asked = {one.step: one for one in question.parts if one.step}
    unworked = {one.label for one in question.parts if not one.step}
    operands: set[Operand] = set(asked)
    quoted: list[str] = []
    kept: list[Step] = []
    keeps_all = keeps_decisions = False
    for index in reversed(range(len(steps))):
        step = steps[index]
        if keeps_all or step.part in unworked:
            is_needed = True
        elif isinstance(step, TableStep):
            cells = _cells(steps[:index])
            is_needed = not cells or keeps_decisions or any(c.name in operands for c in cells)
        elif step.kind == "figure" or step.kind == "note":
            is_needed = True
        elif step.value is None:
            is_needed = step.name in operands or keeps_decisions
        else:
            is_needed = bool({step.name, step.value} & operands) or _is_quoted(step.value, quoted)
            if isinstance(step, FormulaStep) and step.line:
                is_needed |= _leads_into(step, steps[index + 1 :], kept, asked)
        if not is_needed:
            continue
        kept.append(step)
        if isinstance(step, FormulaStep):
            for given in step.inputs.values():
                operands.update(given if isinstance(given, tuple) else [given])
        elif isinstance(step, TableStep):
            operands.update(cell.name for cell in _cells(steps[:index]))
            quoted += [cell for row in (*step.rows, step.footer) for cell in row if "." in cell]
        elif isinstance(step, TextStep):
            # The record does not say what a finding, note or decision was made from.
            quoted.append(step.text)
            keeps_decisions |= step.kind == "finding"
            comparison = asked[step.name].comparison if step.name in asked else None
            if comparison:
                operands.update([*comparison.scores.values(), comparison.threshold])
            keeps_all |= step.kind != "finding" and not comparison
    return [step for step in reversed(kept) if step.part == part.label]


def _leads_into(
    step: FormulaStep, after: Sequence[Step], kept: Sequence[Step], asked: Container[str]
) -> bool:
    """Whether a line may feed the table or finding that comes next, which name no inputs."""
    for later in after:
        if isinstance(later, FormulaStep) and not later.line:
            continue
        if later not in kept:
            return False
        if not isinstance(later, TableStep):
            if later.kind != "finding" or later.value is None:
                return False
            is_rounding = later.value % 1 == 0 and abs(later.value - step.value) < 1
            return is_rounding or later.name in asked
        if _is_quoted(step.value, (cell for row in later.rows for cell in row)):
            return True
    return False


def _cells(before: Sequence[Step]) -> list[FormulaStep]:
    """The steps that have no line of their own, since the last table."""
    start = max((n for n, step in enumerate(before) if step.kind == "table"), default=0)
    return [step for step in before[start:] if isinstance(step, FormulaStep) and not step.line]


def _is_quoted(value: float, texts: Iterable[str]) -> bool:
    return any(
        abs(abs(value) - float(number[0])) <= (0.51 * 10 ** -len(number[1]) if number[1] else 0)
        for text in texts
        for number in _NUMBER.finditer(text)
    )
