"""Accounts for a sitting's pages and parts, and puts its disagreements into words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizsmith.marking.booklets import Booklet
from quizsmith.marking.groups import AWAITING, StudentAnswer
from quizsmith.marking.settling import spec_name
from quizsmith.marking.sitting import Sitting
from quizsmith.record.decisions import Value
from quizsmith.record.exam import ExamQuestion, Student
from quizsmith.record.question import Kind, Part
from quizsmith.record.scans import ScannedPage


@dataclass(frozen=True)
class Summary:
    """Each scanned page is in just one of the fields from `matched` to `aside`."""

    pages: int
    matched: int
    """In a booklet, as a page or an extra sheet."""
    blank: tuple[ScannedPage, ...]
    repeats: tuple[ScannedPage, ...]
    foreign: tuple[ScannedPage, ...]
    """Another exam's."""
    unreadable: tuple[ScannedPage, ...]
    unknown: tuple[ScannedPage, ...]
    loose: tuple[ScannedPage, ...]
    """Their paper and number are known, but not their booklet. A person places these two."""
    aside: tuple[ScannedPage, ...]
    booklets: int
    missing: tuple[tuple[Booklet, int], ...]
    """Each missing page's booklet and number."""
    unnamed: tuple[Booklet, ...]
    """They need a student, or have one whom another booklet has too."""
    absent: tuple[Student, ...]
    """They have no pages, and nothing typed."""
    parts: int
    by_machine: int
    by_person: int
    left: int
    on_missing_pages: int
    """These four add up to `parts`."""
    disagreements: int
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class PartTally:
    name: str
    """By the spec's order of questions, such as `4a`, whatever a paper calls it."""
    title: str
    prompt: str
    """On the first paper that has it, in Markdown."""
    kind: Kind
    points: float
    answers: int
    by_machine: int
    by_person: int
    left: int
    missing: int


@dataclass(frozen=True)
class Disagreement:
    id: str
    what: str
    """In words, such as "4a on paper C"."""
    answer: StudentAnswer | None
    opinions: tuple[tuple[str, str, str], ...]
    """Who, when, and what they decided, in words."""


def summarise(sitting: Sitting, warnings: Sequence[str]) -> Summary:
    housed = {page.id for b in sitting.sat for page in (*b.pages.values(), *b.extras)}
    piles = defaultdict(list)
    for page in sitting.pages.values():
        pile: str = "repeat" if page.repeats and page.status == "matched" else page.status
        if sitting.agreed.get(f"page/{page.id}", {}).get("as") == "aside":
            pile = "aside"
        piles["housed" if page.id in housed else pile].append(page)
    states = Counter(answer.state for answers in sitting.by_part.values() for answer in answers)
    sat = {booklet.id for booklet in sitting.sat}
    return Summary(
        pages=len(sitting.pages),
        matched=len(piles["housed"]),
        blank=tuple(piles["blank"]),
        repeats=tuple(piles["repeat"]),
        foreign=tuple(piles["foreign"]),
        unreadable=tuple(piles["unreadable"]),
        unknown=tuple(piles["unknown"]),
        loose=tuple(piles["matched"]),
        aside=tuple(piles["aside"]),
        booklets=len(sat),
        missing=tuple((booklet, number) for booklet in sitting.sat for number in booklet.missing),
        unnamed=tuple(booklet for booklet in sitting.sat if booklet.query),
        absent=tuple(b.student for b in sitting.booklets.values() if b.student and b.id not in sat),
        parts=states.total(),
        by_machine=states["machine"],
        by_person=states["person"],
        left=sum(states[state] for state in AWAITING),
        on_missing_pages=states["missing"],
        disagreements=len(list(disagreements(sitting))),
        warnings=tuple(warnings),
    )


def tally_parts(sitting: Sitting) -> Iterator[PartTally]:
    asked: dict[tuple[int, str], tuple[ExamQuestion, Part]] = {}
    for version in reversed(list(sitting.versions.values())):
        asked |= {(q.slot.position, p.label): (q, p) for q in version.questions for p in q.parts}
    for question, part in (asked[key] for key in sorted(asked)):
        name = spec_name(question, part)
        states = Counter(answer.state for answer in sitting.by_part.get(name, ()))
        yield PartTally(
            name=name,
            title=question.title,
            prompt=part.prompt,
            kind=part.kind,
            points=part.points,
            answers=states.total(),
            by_machine=states["machine"],
            by_person=states["person"],
            left=sum(states[state] for state in AWAITING),
            missing=states["missing"],
        )


def disagreements(sitting: Sitting) -> Iterator[Disagreement]:
    for subject in sorted(sitting.disputed):
        kind, _, id = subject.partition("/")
        answer = sitting.answers[id].answer if id in sitting.answers else None
        if answer:
            what = f"{answer.name} on paper {sitting.booklets[answer.booklet].label}"
            what = f"the comment on {what}" if kind == "comment" else what
        elif kind in ("answer", "comment"):
            continue  # Its page has been replaced.
        elif kind == "credit":
            what = f"the credit for {id.replace('/', ', ')}"
        else:
            what = (
                f"{'the place of' if kind == 'page' else 'the student of'} {_called(sitting, id)}"
            )
        opinions = ((o.who, o.when, _worded(sitting, o.value)) for o in sitting.opinions[subject])
        yield Disagreement(subject, what, answer, tuple(opinions))


def _called(sitting: Sitting, id: str) -> str:
    if page := sitting.pages.get(id):
        return f"{page.file}, page {page.index}"
    booklet = sitting.booklets.get(id)
    return f"a booklet of paper {booklet.label}" if booklet else "a booklet"


def _worded(sitting: Sitting, value: Value) -> str:
    said = value or {}
    match said:
        case {"as": "aside"}:
            return "set aside"
        case {"as": _, "booklet": str(id)}:
            what = f"page {said['number']}" if "number" in said else "an extra sheet"
            student = sitting.booklets[id].student if id in sitting.booklets else None
            return f"{what}, with {student.name if student else _called(sitting, id)}"
        case {"name": name, "id": id}:
            return f"{name} {id}".strip() or "nobody"
        case {"text": str(text)}:
            return text
        case {"share": share}:
            return f"{share:.0%} of the part marks"
    words = (
        [f'reads "{said["reading"]}"' if said["reading"] else "blank"] if "reading" in said else []
    )
    if "marks" in said:
        words.append(f"{said['marks']:g} {'mark' if said['marks'] == 1 else 'marks'}")
    return ", ".join(words) or "taken back"
