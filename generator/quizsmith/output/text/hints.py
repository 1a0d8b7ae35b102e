"""The hints for a part, from the least help to the most."""

from quizsmith.output.text import phrases
from quizsmith.record.question import DrawnQuestion, Part, Step


def ladder(question: DrawnQuestion, part: Part) -> list[Step]:
    return phrases.hints(question, part)
