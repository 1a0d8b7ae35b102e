"""The contract, held to what exams draw and to what students practise on."""

from dataclasses import replace

from quizsmith.errors import InputError
from quizsmith.questions.contract import Report, check
from quizsmith.questions.question import Question


def check_halves(question: Question, draws: int) -> Report:
    try:
        halves = question.halves(frozenset()) if question.halves else None
    except InputError:
        halves = None  # The check meets the same fault, and reports it.
    if halves is None:
        return check(question, draws)
    report = check(question.drawing_from(halves.exam), draws)
    if len(halves.left_out) == halves.parts:
        return report
    practice = check(question.drawing_from(halves.practice), draws)
    more = [f"in practice, {fault}" for fault in practice.faults if fault not in report.faults]
    more = [fault.replace("(--seed", "(--practice --seed") for fault in more]
    return replace(report, faults=[*report.faults, *more])
