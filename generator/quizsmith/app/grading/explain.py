"""Judges one answer to a built exam."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from quizsmith.exam.rebuild import find_version
from quizsmith.marking.amendments import amended, find_part
from quizsmith.marking.judge import Verdict, judge, read_answer
from quizsmith.record.question import Part
from quizsmith.record.storage import read_record
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.reading import Location


@dataclass(frozen=True)
class Explained:
    verdict: Verdict
    part: Part = field(repr=False)


def explain(
    record: Location,
    version: str,
    part: str,
    answer: str | float,
    *,
    given: Mapping[str, str | float] | None = None,
) -> Explained:
    """Say if an answer is right, or which mistake gives it. `given` has earlier ones, by part."""
    exam = read_record(Path(record))
    questions = amended(exam, find_version(exam, version)).questions
    question, asked = find_part(questions, part)
    if asked.kind == "text":
        raise InputError(f"{part} is a written answer.", "Mark it by the points in the key.")
    earlier = {}
    for name, typed in (given or {}).items():
        owner, other = find_part(questions, name)
        place = setting("given", f"{name}={typed}")
        if owner is not question or other.label >= asked.label:
            raise InputError("give an earlier part of the same question.", place=place)
        earlier[other.label] = read_answer(other, str(typed), place)
    return Explained(judge(question, asked, str(answer), earlier), asked)
