"""Rulings on parts that were found faulty after printing. The original draw is never changed."""

import re
from dataclasses import replace

from quizsmith.record.exam import Exam, ExamQuestion, Version
from quizsmith.record.question import Part
from quizsmith.runtime.errors import InputError


def part_name(typed: str) -> tuple[int, str] | None:
    """`3b`, `Q3 (b)` or `3.b` as (3, "b"); a bare `3` as (3, "")."""
    found = re.fullmatch(
        r"(?:q|question)? ?([0-9]{1,4})[ ._-]*\(?([a-z]?)\)?", typed.strip().lower()
    )
    return (int(found[1]), found[2]) if found else None


def find_part(questions: tuple[ExamQuestion, ...], typed: str) -> tuple[ExamQuestion, Part]:
    number, label = part_name(typed) or (0, "")
    if not 1 <= number <= len(questions):
        remedy = f"Give a question from 1 to {len(questions)} and a letter, such as 1a."
        raise InputError(f'no part "{typed}".', remedy)
    question = questions[number - 1]
    for part in question.parts:
        if label == part.label or (not label and len(question.parts) == 1):
            return question, part
    names = ", ".join(f"{number}{part.label}" for part in question.parts)
    raise InputError(f'no part "{typed}".', f"Question {number} has {names}.")


def count_rulings(exam: Exam) -> int:
    """One ruling may be stored as several amendments, which share its number."""
    return len({change.number or change for change in exam.amendments})


def amended(exam: Exam, version: Version) -> Version:
    """`version` as it is now to be marked. A later ruling overrides an earlier one."""
    if not exam.amendments:
        return version
    questions = []
    for question in version.questions:
        parts = {part.label: part for part in question.parts}
        for change in exam.amendments:
            if change.question == question.slot.identity and version.variant in change.variants:
                part = parts[change.part]
                also = part.also
                if change.answer is not None and change.answer not in (part.answer, *also):
                    also = (*also, change.answer)
                parts[change.part] = replace(part, also=also, ruling=change.ruling)
        dropped = (replace(p, points=0) if p.ruling == "drop" else p for p in parts.values())
        questions.append(replace(question, parts=tuple(dropped)))
    return replace(version, questions=tuple(questions))
