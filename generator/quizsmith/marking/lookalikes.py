"""The known wrong answers that a misread number may really be, to offer to a marker."""

from difflib import get_close_matches

from quizsmith.marking.groups import StudentAnswer
from quizsmith.record.question import DrawnQuestion, Part
from quizsmith.working.numbers import MINUS

_MOST, _LEAST_ALIKE = 2, 0.5


def part_of(question: DrawnQuestion, answer: StudentAnswer) -> Part:
    label = answer.name.lstrip("0123456789")
    return next(part for part in question.parts if part.label == label)


def readings_to_offer(question: DrawnQuestion, answer: StudentAnswer) -> list[str]:
    """The machine's other readings, then that paper's mistakes that look like the first one."""
    offered, part = list(answer.others[:3]), part_of(question, answer)
    if answer.page and answer.reading and answer.kind in ("other", "unsure"):
        known = {m.shown.replace(MINUS, "-") for m in part.mistakes if part.kind == "number"}
        offered += get_close_matches(answer.reading, known, _MOST, _LEAST_ALIKE)
    return [text for text in dict.fromkeys(offered) if text and text != answer.reading]
