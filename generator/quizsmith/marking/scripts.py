"""Marks one student's script. Whatever needs a person is left unmarked, and says why."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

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
        """None until every part has its marks, or is in a sum that was given."""
        total, fault = _summed(self.response, self.parts)
        return None if fault or not self.parts else total


Credit = Callable[[MarkedPart], MarkedPart]
"""Applies the rules for part marks."""


@dataclass(frozen=True)
class Earlier:
    """What a question's earlier parts mean for the next."""

    given: Mapping[str, Answer] = field(default_factory=dict)
    unknown: tuple[Part, ...] = ()
    has_lost_marks: bool = False

    def unknown_source(self, part: Part) -> Part | None:
        return next((earlier for earlier in self.unknown if _rests_on(part, earlier)), None)


def no_credit(marked: MarkedPart) -> MarkedPart:
    return marked


def mark(response: Response, credit: Credit = no_credit) -> Script:
    if response.is_held or not response.version:
        return Script(response, ())
    parts = []
    for number, question in enumerate(response.version.questions, 1):
        earlier, row = Earlier(), response
        names = [f"{number}{part.label}" for part in question.parts]
        is_summed = number in response.question_marks or response.total_marks is not None
        if is_summed and not any(map(response.answers.get, names)):
            row = replace(response, answers={})  # Marked by hand: empty is not unanswered.
        for part in question.parts:
            marked, earlier = mark_part(row, number, question, part, earlier, credit)
            parts.append(replace(marked, query="") if is_summed and _is_bare(marked) else marked)
    why = _summed(response, parts)[1] or _amended_sum(response, parts)
    query = "; ".join(filter(None, [response.query, why]))
    return Script(replace(response, query=query), tuple(parts))


def mark_part(
    response: Response,
    number: int,
    question: ExamQuestion,
    part: Part,
    earlier: Earlier,
    credit: Credit,
) -> tuple[MarkedPart, Earlier]:
    given = dict(earlier.given)
    marked = _part(response, f"{number}{part.label}", question, part, given)
    if marked.outcome == "wrong" and (source := earlier.unknown_source(part)):
        query = (
            f"it may follow through from {number}{source.label}, whose answer is missing "
            "or in doubt"
        )
        marked = replace(marked, outcome="doubtful", marks=None, mistake=None, query=query, ids=())
    marked = credit(marked)
    has_lost_marks = earlier.has_lost_marks or marked.marks != part.points
    # Full marks show that an answer was right, unless they may be for following through.
    is_unread = part.label not in given and marked.outcome != "blank"
    is_unknown = marked.marks is None or (is_unread and (has_lost_marks or part.ruling != "accept"))
    return marked, Earlier(given, earlier.unknown + (part,) * is_unknown, has_lost_marks)


def _is_bare(marked: MarkedPart) -> bool:
    """A sum may stand for its marks."""
    return marked.marks is None and marked.outcome != "awarded"


def _summed(response: Response, parts: Sequence[MarkedPart]) -> tuple[float | None, str]:
    """The total, if it is known; and what is wrong with a sum that was given."""
    least = most = 0.0
    is_known = True
    for number, grouped in groupby(parts, lambda marked: int(marked.name[:-1])):
        own = list(grouped)
        low = sum(marked.marks or 0 for marked in own)
        high = low + sum(marked.part.points for marked in own if marked.marks is None)
        if (given := response.question_marks.get(number)) is not None:
            if fault := _misfit(f"question {number}", given, low, high, own):
                return None, fault
            low = high = given
        else:
            is_known &= all(marked.marks is not None for marked in own)
        least, most = least + low, most + high
    if any(marked.marks is None and not _is_bare(marked) for marked in parts):
        return None, ""
    if response.total_marks is not None:
        return response.total_marks, _misfit("the total", response.total_marks, least, most, parts)
    return (round(least, 6) if is_known else None), ""


def _misfit(what: str, given: float, low: float, high: float, parts: Sequence[MarkedPart]) -> str:
    points = sum(marked.part.points for marked in parts)
    if not 0 <= given <= round(points, 6):
        return f"{what} has {given:g} marks, which is not from 0 to {points:g}"
    if round(low, 6) <= round(given, 6) <= round(high, 6):
        return ""
    span = f"{low:g}" + f" to {high:g}" * (high > low)
    return f"{what} has {given:g} marks, but its parts come to {span}"


def _amended_sum(response: Response, parts: Sequence[MarkedPart]) -> str:
    for marked in parts:
        number = int(marked.name[:-1])
        is_summed = number in response.question_marks or response.total_marks is not None
        if is_summed and (marked.part.ruling != "accept" or marked.part.also):
            return f"{marked.name} is amended. Check that the sum of marks allows for that"
    return ""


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
        mistake, ids = (verdict.mistake, verdict.ids) if verdict else (None, ())
        return MarkedPart(name, question, part, typed or "", outcome, marks, mistake, query, ids)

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
