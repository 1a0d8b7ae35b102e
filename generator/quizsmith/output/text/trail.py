"""The steps on the way to one part's answer, which its hints and "find my slip" both follow."""

from collections.abc import Iterable

from quizsmith.record.question import DrawnQuestion, FormulaStep, Operand, Part, TextStep

Named = FormulaStep | TextStep

_MOST_ASKED = 8
_LARGEST_COINCIDENCE = 12
"""Two small whole numbers may well be equal by chance."""


def last_step(question: DrawnQuestion, part: Part) -> Named | None:
    """The one that gives the answer: if that only repeats a formula's result, the formula."""
    steps = _named(question)
    asked = steps.get(part.step)
    if not isinstance(asked, TextStep) or not asked.value:
        return asked
    if asked.value % 1 == 0 and abs(asked.value) <= _LARGEST_COINCIDENCE:
        return asked
    earlier = reversed(question.steps[: question.steps.index(asked)])
    worked = (step for step in earlier if isinstance(step, FormulaStep) and step.line)
    return next((step for step in worked if step.value == asked.value), asked)


def on_the_way(question: DrawnQuestion, part: Part) -> list[Named]:
    """Those that the last step uses, directly or not, back to what other parts ask for."""
    last, steps = last_step(question, part), _named(question)
    if last is None:
        return []
    wanted = set(operands(last))
    if part.comparison:
        wanted |= {*part.comparison.scores.values(), part.comparison.threshold}
    elif isinstance(last, TextStep):
        # The record does not say what a finding or decision was made from.
        before = question.steps[: question.steps.index(last)]
        wanted |= {s.name for s in before if isinstance(s, FormulaStep) and s.part == part.label}
    asked = {one.step for one in question.parts}
    found = []
    for step in reversed(steps.values()):
        if step.name in wanted and step.name not in asked and step.value is not None:
            found.append(step)
            wanted.update(operands(step))
    return found[::-1]


def checkpoints(question: DrawnQuestion, part: Part) -> list[Named]:
    """The values that a student would have written down, each under a label of its own."""
    way = on_the_way(question, part) if part.shown else []
    # A column's cells are too many to ask for, but its total, which has no line either, is one.
    cells = [step for step in way if isinstance(step, FormulaStep) and not step.line]
    repeated = {c.name for c in cells if sum(c.expression == d.expression for d in cells) > 2}
    written = [step for step in way if step.name not in repeated] or way
    labels = [asked_as(step) for step in written]
    return [s for s in written if asked_as(s) and labels.count(asked_as(s)) == 1][-_MOST_ASKED:]


def asked_as(step: Named) -> str:
    symbol = f"${step.line[0]}$" if isinstance(step, FormulaStep) and step.line else ""
    return ", ".join(filter(None, [step.label, symbol]))


def _named(question: DrawnQuestion) -> dict[str, Named]:
    return {step.name: step for step in question.steps if isinstance(step, Named) and step.name}


def operands(step: Named) -> Iterable[Operand]:
    for given in step.inputs.values() if isinstance(step, FormulaStep) else ():
        yield from given if isinstance(given, tuple) else [given]
