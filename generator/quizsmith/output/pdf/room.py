"""How much room a paper leaves for each part's working."""

from quizsmith.record.question import DrawnQuestion, FormulaStep, Part, Step, TableStep

_EMS_A_LINE = 2.3
_MOST_EMS_A_MINUTE = 5
_MOST_FOR_A_PART = 26
_LEAST_FOR_A_NUMBER = 4.5


def room(question: DrawnQuestion, part: Part) -> float:
    """In ems: in proportion to the key's working, and never more than the minutes could fill."""
    total = sum(map(_lines, question.steps))
    if not total:
        return 0
    each = min(_EMS_A_LINE, _MOST_EMS_A_MINUTE * question.minutes / total)
    lines = sum(map(_lines, question.steps_of(part)))
    least = _LEAST_FOR_A_NUMBER * min(1.7, part.weight) if part.kind == "number" else 0
    # The first part shares a page with the stem, and a figure leaves little of it.
    is_crowded = question.figures and part is question.parts[0]
    return max(least, min(_MOST_FOR_A_PART / (3 if is_crowded else 1), each * lines))


def _lines(step: Step) -> float:
    if isinstance(step, FormulaStep):
        return 1.2 + len("".join(step.line[2:])) / 80 if step.line else 0
    if isinstance(step, TableStep):
        return 0.7 * (len(step.rows) + 1)
    return 0 if step.kind in ("note", "figure") else 0.6
