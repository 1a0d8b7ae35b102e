"""Works stored steps out again from other earlier values, with no question code."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from quizsmith.record.question import FormulaStep, Operand, Step, TextStep
from quizsmith.solver.expression import Input, Tree, evaluate
from quizsmith.solver.numbers import Degenerate, Number, exact


def recompute(
    steps: Iterable[Step], given: Mapping[str, Number], mistakes: Collection[str] = ()
) -> dict[str, Number]:
    """The steps that `given` or `mistakes` change, by name. One that is undefined is left out."""
    stored: dict[str, Number] = {}
    changed = dict(given)
    touched = set(given)

    def number(operand: Operand) -> Number:
        if not isinstance(operand, str):
            return exact(operand)
        return changed[operand] if operand in touched else stored[operand]

    for step in steps:
        if isinstance(step, FormulaStep | TextStep) and step.value is not None:
            stored[step.name] = exact(step.value)
        if not isinstance(step, FormulaStep) or step.name in given:
            continue
        operands = (o for v in step.inputs.values() for o in (v if isinstance(v, tuple) else [v]))
        made = [mistake.expression for mistake in step.mistakes if mistake.name in mistakes]
        if touched.isdisjoint(operands) and not made:
            continue
        touched.add(step.name)
        with suppress(Degenerate, KeyError):
            inputs: dict[str, Input] = {
                name: [number(o) for o in value] if isinstance(value, tuple) else number(value)
                for name, value in step.inputs.items()
            }
            changed[step.name] = evaluate(_tree(made[0] if made else step.expression), inputs)
    return changed


def _tree(stored: Any) -> Tree:
    """JSON has lists where a tree has tuples."""
    return tuple(map(_tree, stored)) if isinstance(stored, list | tuple) else stored
