"""How much room a paper would like to leave for each part's working."""

from quizsmith.record.question import DrawnQuestion, FormulaStep, Part, Step, TableStep

_EMS_A_LINE = 1.7
_MOST_EMS_A_MINUTE = 4
_MOST_FOR_A_PART = 18


def room(question: DrawnQuestion, part: Part) -> float:
    """In ems: in proportion to the key's working, and never more than the minutes could fill.

    A choice gets room only if it is calculated.
    """
    lines = {p.label: sum(map(_lines, question.steps_of(p))) for p in question.parts}
    total = sum(lines.values())
    is_calculated = any(isinstance(s, FormulaStep | TableStep) for s in question.steps_of(part))
    has_room = part.kind == "number" or (bool(part.choices) and is_calculated)
    if not (has_room and total):
        return 0
    each = min(_EMS_A_LINE, _MOST_EMS_A_MINUTE * question.minutes / total)
    return min(_MOST_FOR_A_PART, each * lines[part.label])


def lines_to_write_on(part: Part) -> int:
    return min(5, 2 + len(str(part.answer)) // 130)


def _lines(step: Step) -> float:
    if isinstance(step, FormulaStep):
        return 1.2 + len("".join(step.line[2:])) / 80 if step.line else 0
    if isinstance(step, TableStep):
        return 0.7 * (len(step.rows) + 1)
    return 0 if step.kind in ("note", "figure") else 0.6
