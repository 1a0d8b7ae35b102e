"""Marks one student's script. Whatever needs a person is left unmarked, and says why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from quizsmith.marking.judge import EARNS_MARKS, judge
from quizsmith.record.exam import ExamQuestion, Version
from quizsmith.record.question import Answer, Part


@dataclass(frozen=True)
class Response:
    """One row of the responses. Its cells go by part, as printed on that paper: `1a`."""

    line: int
    id: str
    name: str
    version: Version | None
    answers: Mapping[str, str] = field(default_factory=dict)
    awarded: Mapping[str, float] = field(default_factory=dict)
    query: str = ""
    """Why a person must look at the whole row."""
    is_held: bool = False
    """It cannot be marked until they have."""


@dataclass(frozen=True)
class MarkedPart:
    name: str
    question: ExamQuestion
    part: Part
    typed: str
    outcome: str
    marks: float | None
    mistake: str | None = None
    query: str = ""


@dataclass(frozen=True)
class Script:
    response: Response
    parts: tuple[MarkedPart, ...]

    @property
    def total(self) -> float | None:
        """None until every part has its marks."""
        marks = [part.marks for part in self.parts if part.marks is not None]
        return round(sum(marks), 6) if marks and len(marks) == len(self.parts) else None


def mark(response: Response) -> Script:
    return Script(response, () if response.is_held else tuple(_parts(response)))


def _parts(response: Response) -> Iterator[MarkedPart]:
    for number, question in enumerate(response.version.questions if response.version else (), 1):
        given: dict[str, Answer] = {}
        is_doubtful = False
        for part in question.parts:
            name = f"{number}{part.label}"
            marked = _part(response, name, question, part, given)
            # It may follow from an earlier answer that could not be read.
            rests_on_doubt = is_doubtful and marked.outcome == "wrong" and not marked.mistake
            if rests_on_doubt and (part.follows or part.cannot_follow):
                query = "it may follow through from an earlier answer that could not be read"
                marked = MarkedPart(name, question, part, marked.typed, "wrong", None, query=query)
            is_doubtful |= marked.outcome in ("ambiguous", "unreadable")
            yield marked


def _part(
    response: Response, name: str, question: ExamQuestion, part: Part, given: dict[str, Answer]
) -> MarkedPart:
    typed, awarded = response.answers.get(name), response.awarded.get(name)
    verdict = judge(question, part, typed, given) if typed and part.kind != "text" else None
    if verdict and verdict.answer is not None:
        given[part.label] = verdict.answer

    def marked(outcome: str, marks: float | None, query: str = "") -> MarkedPart:
        mistake = verdict.mistake if verdict else None
        return MarkedPart(name, question, part, typed or "", outcome, marks, mistake, query)

    if part.ruling != "accept":
        return marked(part.ruling, part.points)
    if awarded is not None:
        if not 0 <= awarded <= part.points:
            return marked("awarded", None, f"{awarded:g} marks is not from 0 to {part.points:g}")
        return marked("awarded", awarded)
    if typed is None:
        return marked("missing", None, "it has neither an answer nor marks")
    if not typed:
        return marked("blank", 0)
    if verdict is None:
        return marked("written", None, "a written answer needs a marker")
    if verdict.outcome in (*EARNS_MARKS, "wrong"):
        return marked(verdict.outcome, part.points if verdict.outcome in EARNS_MARKS else 0)
    reasons = {"close": "it is close: right, but rounded too far", "ambiguous": "it is ambiguous"}
    return marked(verdict.outcome, None, reasons.get(verdict.outcome, "it is unreadable"))
