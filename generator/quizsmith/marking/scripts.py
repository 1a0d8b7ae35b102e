"""Marks one student's script. Whatever needs a person is left unmarked, and says why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from quizsmith.marking.cells import suspect
from quizsmith.marking.judge import EARNS_MARKS, judge
from quizsmith.record.exam import ExamQuestion, Version
from quizsmith.record.question import Answer, Part

NO_ANSWER = "blank"
"""Typed in a cell, to tell an unanswered part from one that is yet to be typed in."""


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
    doubts: Mapping[str, str] = field(default_factory=dict)
    """Why a part's answer cannot be taken as it stands."""
    unread_marks: Mapping[str, str] = field(default_factory=dict)
    """Why a part's awarded marks cannot."""
    email: str = ""
    question_marks: Mapping[int, float] = field(default_factory=dict)
    """By the question's number on that paper, from a column such as `3 marks`."""
    total_marks: float | None = None

    def held(self, query: str) -> "Response":
        return replace(self, query=query, is_held=True)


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
    ids: tuple[str, ...] = ()
    """Of the mistakes that `mistake` names."""
    comment: str = ""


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
        unknown: list[Part] = []
        has_lost_marks = False
        for part in question.parts:
            marked = _part(response, f"{number}{part.label}", question, part, given)
            source = next((earlier for earlier in unknown if _rests_on(part, earlier)), None)
            if source and marked.outcome == "wrong":
                query = (
                    f"it may follow through from {number}{source.label}, whose answer is missing "
                    "or in doubt"
                )
                marked = replace(marked, outcome="doubtful", marks=None, mistake=None, query=query)
            has_lost_marks |= marked.marks != part.points
            # Full marks show that an answer was right, unless they may be for following through.
            is_unread = part.label not in given and marked.outcome != "blank"
            if marked.marks is None or (is_unread and (has_lost_marks or part.ruling != "accept")):
                unknown.append(part)
            yield marked


def _rests_on(part: Part, earlier: Part) -> bool:
    carried = (then.part for mistake in earlier.mistakes for then in mistake.then)
    return earlier.label in (*part.follows, *part.cannot_follow) or part.label in carried


def _part(
    response: Response, name: str, question: ExamQuestion, part: Part, given: dict[str, Answer]
) -> MarkedPart:
    typed, awarded = response.answers.get(name), response.awarded.get(name)
    doubt = response.doubts.get(name, "")
    if typed and typed.casefold() == NO_ANSWER:
        typed = ""
    is_judged = part.kind != "text" and not doubt
    verdict = judge(question, part, typed, given) if typed and is_judged else None
    if (
        typed
        and verdict
        and verdict.outcome not in EARNS_MARKS
        and (doubt := suspect(typed, part.answer))
    ):
        verdict = None
    if verdict and verdict.answer is not None:
        given[part.label] = verdict.answer

    def marked(outcome: str, marks: float | None, query: str = "") -> MarkedPart:
        mistake = verdict.mistake if verdict else None
        return MarkedPart(name, question, part, typed or "", outcome, marks, mistake, query)

    if part.ruling != "accept":
        return marked(part.ruling, part.points)
    if name in response.unread_marks:
        return marked("awarded", None, response.unread_marks[name])
    if awarded is not None:
        if not 0 <= awarded <= part.points:
            return marked("awarded", None, f"{awarded:g} marks is not from 0 to {part.points:g}")
        return marked("awarded", awarded)
    if typed is None:
        return marked("missing", None, "it has neither an answer nor marks")
    if doubt:
        return marked("doubtful", None, doubt)
    if not typed:
        return marked("blank", 0)
    if verdict is None:
        return marked("written", None, "a written answer needs a marker")
    if verdict.outcome in (*EARNS_MARKS, "wrong"):
        return marked(verdict.outcome, part.points if verdict.outcome in EARNS_MARKS else 0)
    return marked(verdict.outcome, None, verdict.doubt)
