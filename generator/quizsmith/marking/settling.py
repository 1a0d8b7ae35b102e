"""Decides what the machine may settle alone. Its reading of handwriting never takes marks away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from quizsmith.marking.groups import GroupKind, State, StudentAnswer
from quizsmith.marking.judge import judge
from quizsmith.marking.scripts import Credit, Earlier, MarkedPart, Response, mark_part
from quizsmith.record.boxes import Rect
from quizsmith.record.exam import ExamQuestion
from quizsmith.record.labels import own_names
from quizsmith.record.question import Part, answer_text
from quizsmith.record.scans import Reading

UNREAD = "?"
"""As an answer, it cannot be judged, and nothing is taken to follow from it."""

_AWAITS = "it awaits a marker"
_KINDS: dict[str, GroupKind] = {
    "right": "right",
    "follow-through": "follows",
    "close": "close",
    "blank": "blank",
}


@dataclass(frozen=True)
class Decided:
    """What a person made of an answer."""

    reading: str | None = None
    marks: float | None = None
    ticked: Sequence[int] = ()
    doubt: str = ""
    """Why a cell of a table cannot be taken as it stands."""


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """All that is known of one answer."""

    id: str
    page: str = ""
    rect: Rect | None = None
    reading: Reading | None = None
    decided: Decided | None = None
    who: str = ""
    is_disputed: bool = False
    comment: str = ""


@dataclass(frozen=True)
class Settled:
    answer: StudentAnswer
    marked: MarkedPart
    taken: str | None
    """The reading on which its marks rest."""


def spec_name(question: ExamQuestion, part: Part) -> str:
    return f"{question.slot.position + 1}{part.label}"


def right_text(question: ExamQuestion, part: Part) -> str:
    """The right answer as a marker would type it."""
    text = answer_text(part, part.answer)
    is_clear = part.kind != "number" or judge(question, part, text, {}).outcome == "right"
    return text if is_clear else str(part.answer)


def settle(
    booklet: str, number: int, question: ExamQuestion, evidence: Sequence[Evidence], credit: Credit
) -> Iterator[Settled]:
    """Marks rest on settled readings alone. Groups suppose that the rest are confirmed."""
    actual = supposed = Earlier()
    for part, known in zip(question.parts, evidence, strict=True):
        trial = partial(_trial, number, question, credit, part)
        decided = known.decided or Decided()
        taken, doubt = decided.reading, decided.doubt
        if known.is_disputed:
            doubt = "its markers disagree"
        elif not known.decided:
            alone = partial(_trial, number, question, credit, replace(part, ruling="accept"))
            if known.reading and _settles(known.reading, alone, actual):
                taken = known.reading.text
            else:
                doubt = _why(known)
        shown, others = _shown(known, part, taken, partial(trial, supposed))
        is_same = actual == supposed and shown == taken and not doubt
        before = supposed
        marked, actual = trial(actual, taken, decided.marks, doubt)
        if is_same:
            guess, supposed = marked, actual
        else:
            is_confirmable = part.ruling == "accept" and not known.decided
            text = shown if is_confirmable or decided.doubt else taken
            guess, supposed = trial(before, text, decided.marks)
        verdict = guess if decided.marks is None else trial(before, shown)[0]
        kind = _kind(known, verdict, shown)
        answer = StudentAnswer(
            id=known.id,
            booklet=booklet,
            part=spec_name(question, part),
            name=marked.name,
            page=known.page,
            rect=known.rect,
            reading=shown,
            others=others,
            right=right_text(question, part),
            names=own_names(part),
            points=part.points,
            marks=marked.marks,
            proposed=guess.marks,
            state=_state(known, marked),
            who=known.who,
            why=(shown and doubt == _AWAITS and guess.query) or marked.query,
            kind=kind,
            mistake=(verdict.mistake or "") if kind == "mistake" else "",
            ids=verdict.ids if kind == "mistake" else (),
            rubric=part.marking,
            ticked=tuple(decided.ticked),
            comment=known.comment,
        )
        typed = "" if taken is None else marked.typed
        marked = replace(marked, typed=typed, comment=known.comment)
        yield Settled(answer, marked, None if doubt else taken)


def _trial(
    number: int,
    question: ExamQuestion,
    credit: Credit,
    part: Part,
    earlier: Earlier,
    text: str | None,
    marks: float | None = None,
    doubt: str = "",
) -> tuple[MarkedPart, Earlier]:
    name = f"{number}{part.label}"
    answers, awarded = {name: UNREAD if text is None else text}, {}
    if marks is not None:
        awarded[name] = marks
    row = Response(0, "", "", None, answers, awarded, doubts={name: doubt})
    return mark_part(row, number, question, part, earlier, credit)


_Trial = partial[tuple[MarkedPart, Earlier]]


def _settles(reading: Reading, trial: _Trial, earlier: Earlier) -> bool:
    if not (reading.is_sure and reading.text):
        return False
    marked = trial(earlier, reading.text)[0]
    if marked.outcome == "follow-through":
        return not earlier.unknown_source(marked.part)
    return marked.outcome == "right" or (marked.outcome == "wrong" and marked.part.kind != "number")


def _why(known: Evidence) -> str:
    if not known.page:
        return "its page is missing, and nothing has been typed for it"
    return (known.reading and known.reading.why) or _AWAITS


def _shown(
    known: Evidence, part: Part, taken: str | None, trial: _Trial
) -> tuple[str | None, tuple[str, ...]]:
    """The reading to show, and the other ones."""
    reading = known.reading
    if reading is None or (part.kind == "text" and taken is not None):
        return taken, ()
    first = reading.text if reading.text or reading.is_sure else None
    texts = [text for text in dict.fromkeys([reading.text, *reading.others]) if text]
    if first == "" and part.kind == "multi":
        texts.append("none")
    if known.decided or taken is not None:
        first = taken
    elif part.kind != "text":
        first = next((text for text in texts if trial(text)[0].outcome == "right"), first)
    return first, tuple(text for text in texts if text != first)


def _kind(known: Evidence, verdict: MarkedPart, shown: str | None) -> GroupKind:
    reading = None if known.decided else known.reading
    if verdict.part.ruling != "accept":
        return "amended"
    if not (known.page or known.decided or known.is_disputed):
        return "missing"
    if verdict.part.kind == "text" and verdict.outcome != "blank":
        return "written"
    if shown is None:
        return "other" if known.decided else "unsure"
    if reading and shown != reading.text:
        return "other reading"
    if verdict.outcome in _KINDS:
        return _KINDS[verdict.outcome]
    if verdict.ids:
        return "mistake"
    if verdict.outcome == "doubtful" and "follow" in verdict.query:
        return "may follow"
    return "other" if verdict.outcome == "wrong" and (not reading or reading.is_sure) else "unsure"


def _state(known: Evidence, marked: MarkedPart) -> State:
    if marked.marks is not None:
        return "person" if known.decided else "machine"
    if known.is_disputed:
        return "disputed"
    if known.decided and not known.decided.doubt and marked.part.kind != "text":
        return "needs marks"
    return "left" if known.page or known.decided else "missing"
