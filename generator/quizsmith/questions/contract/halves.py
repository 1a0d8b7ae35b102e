"""The contract, held to what exams draw and to what students practise on."""

from dataclasses import replace

from quizsmith.questions.contract import Report, check
from quizsmith.questions.contract.spread import CAN_BE_GUESSED
from quizsmith.questions.question import Question
from quizsmith.runtime.errors import InputError, setting


def check_halves(question: Question, draws: int) -> Report:
    try:
        halves = question.halves(frozenset()) if question.halves else None
    except InputError:
        halves = None  # The check meets the same fault, and reports it.
    if halves is None:
        return check(question, draws)
    report = check(question.drawing_from(halves.exam), draws)
    faults = [
        f"{fault}. To change which items exams draw, mark the others practice = true"
        if CAN_BE_GUESSED in fault
        else fault
        for fault in report.faults
    ]
    hedges = report.hedges
    if len(halves.left_out) < halves.parts:
        practice = check(question.drawing_from(halves.practice), draws)
        hedges += practice.hedges
        # Guessing in practice earns no marks.
        faults += [
            "in practice, " + fault.replace("(`seed=", f"({setting('practice', True)} `seed=")
            for fault in practice.faults
            if fault not in report.faults and CAN_BE_GUESSED not in fault
        ]
    return replace(report, faults=faults, hedges=hedges)
