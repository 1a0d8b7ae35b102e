"""The rows of `answers.csv`."""

from collections.abc import Iterator

from quizsmith.output.terminal.questions import inline
from quizsmith.output.text.phrases import bounds, ruling
from quizsmith.record.exam import Version
from quizsmith.record.question import answer_text
from quizsmith.working.numbers import MINUS

ANSWER_COLUMNS = (
    "version",
    "question",
    "part",
    "id",
    "kind",
    "points",
    "answer",
    "low",
    "high",
    "amended",
)


def answer_rows(version: Version) -> Iterator[list[object]]:
    for number, question in enumerate(version.questions, start=1):
        for part in question.parts:
            answer = inline(answer_text(part, part.answer)).plain
            ends = bounds(part) or ((answer, answer) if part.kind == "number" else ("", ""))
            cells = [answer, *ends]
            if part.kind == "number":
                cells = [cell.replace(MINUS, "-") for cell in cells]
            yield [
                version.variant,
                number,
                part.label,
                question.id,
                part.kind,
                part.points,
                *cells,
                inline(ruling(part)).plain,
            ]
