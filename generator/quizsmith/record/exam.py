"""A built exam: everything that was drawn and solved, and all that its pages print."""

import math
import re
from dataclasses import dataclass, field, fields, replace
from typing import Literal

from quizsmith.record.crib import CribEntry
from quizsmith.record.question import Answer, DrawnQuestion, Ruling

FORMAT = 1

Paper = Literal["letter", "a4"]
PaperLayout = Literal["plain", "crowdmark", "gradescope"]
Spelling = Literal["uk", "us"]
CreditFor = Literal["mistake", "close", "partly-right"]


@dataclass(frozen=True, kw_only=True)
class Look:
    """An instructor's own styling: a data URL, a stylesheet, and templates by name."""

    logo: str = ""
    css: str = ""
    templates: tuple[tuple[str, str], ...] = ()

    @property
    def is_restyled(self) -> bool:
        return bool(self.css or self.templates)


OUR_LOOK = Look()


@dataclass(frozen=True, kw_only=True)
class Heading:
    """Its text is the instructor's, and prints as typed."""

    title: str
    course: str = ""
    date: str = ""
    minutes: int | float
    instructions: str = ""
    paper: Paper = "letter"
    layout: PaperLayout = "plain"
    codes: bool = True
    """Whether each page has the codes by which a scan finds it."""
    spelling: Spelling = "uk"
    look: Look = OUR_LOOK
    formula_sheet: tuple[CribEntry, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Voice:
    """How a spec words a question. It changes no number."""

    before: str = ""
    after: str = ""
    wording: tuple[tuple[str, str], ...] = ()
    """New text for "prompt", or for the part with that label."""
    symbols: tuple[tuple[str, str], ...] = ()
    spelling: Spelling = "uk"
    """With "uk", the text stays as its author typed it."""


OUR_VOICE = Voice()


@dataclass(frozen=True, kw_only=True)
class Slot:
    """How the spec asked for a question, so that a later build can tell what to keep."""

    id: str
    occurrence: int = 0
    position: int = 0
    """In the spec, from 0, whatever the shuffle."""
    section: str = ""
    by_topic: bool = False
    parts: tuple[str, ...] = ()
    as_choices: bool = False
    options: dict[str, str | int | float] = field(default_factory=dict)
    points: float | None = None
    voice: Voice = OUR_VOICE

    @property
    def asking(self) -> object:
        """If this changes, the question must be put again."""
        return self.parts, self.as_choices, self.options

    @property
    def identity(self) -> tuple[str, int]:
        return self.id, self.occurrence


@dataclass(frozen=True, kw_only=True)
class ExamQuestion(DrawnQuestion):
    slot: Slot
    redraws: int = 0
    story: str = ""
    avoided: tuple[str, ...] = ()
    """The story that it was dealt, and the items that it passed over, to draw it again by."""


@dataclass(frozen=True, kw_only=True)
class Student:
    name: str
    id: str = ""
    section: str = field(default="", compare=False, repr=False)
    """It sorts the pages to hand back. It is no part of who they are, or of their paper."""


@dataclass(frozen=True, kw_only=True)
class Seat:
    """One printed paper."""

    label: str
    variant: str
    """The version that it shows, and whose key marks it. Papers A1 and A2 share the variant A."""
    stream: str
    """What its numbers are drawn for: the student's id, or else the variant."""
    student: Student | None = None
    date: str = ""
    minutes: int | float | None = None
    font_size: int | None = None
    """These three, if this paper's are not the exam's."""

    def own(self, heading: Heading) -> Heading:
        """The heading as this paper prints it."""
        return replace(
            heading, date=self.date or heading.date, minutes=self.minutes or heading.minutes
        )

    def __post_init__(self) -> None:
        # They become file names.
        if not all(
            re.fullmatch(r"[A-Z]{1,4}[0-9]{0,4}", name) for name in (self.label, self.variant)
        ):
            raise ValueError("a label must be capital letters, and perhaps digits")


@dataclass(frozen=True, kw_only=True)
class Version(Seat):
    code: str
    """A digest of what the paper shows. A key fits a paper if their codes match."""
    questions: tuple[ExamQuestion, ...]

    @property
    def seat(self) -> Seat:
        return Seat(**{one.name: getattr(self, one.name) for one in fields(Seat)})

    @property
    def points(self) -> float:
        return round(sum(question.points for question in self.questions), 6)


@dataclass(frozen=True, kw_only=True)
class Amendment:
    question: tuple[str, int]
    part: str
    variants: tuple[str, ...]
    ruling: Ruling
    answer: Answer | None = None
    time: str
    number: int = 0
    """Shared by the entries of one ruling, as when a choice has several letters. 0 stands alone."""
    is_general: bool = False
    """It is meant for any paper that it fits, and so for papers that are added later."""


@dataclass(frozen=True, kw_only=True)
class CreditRule:
    """Marks for a kind of answer that otherwise earns none. It holds for every version."""

    on: CreditFor
    mistake: str = ""
    """Its id, if the rule is on a mistake."""
    question: tuple[str, int] | None = None
    """A slot's identity, or None for the whole exam."""
    part: str = ""
    """A label, or empty for every part."""
    marks: float | None = None
    share: float = 1
    """Of the part's marks, if `marks` is None. A partly right answer earns some of that."""

    def __post_init__(self) -> None:
        if not (0 <= self.share <= 1 and 0 <= (self.marks or 0) < math.inf):
            raise ValueError("credit must be from nothing to all of a part's marks")

    @property
    def target(self) -> tuple[object, ...]:
        """A later rule replaces one with the same target."""
        return self.on, self.mistake, self.question, self.part


@dataclass(frozen=True, kw_only=True)
class Pagination:
    """What goes on each page at one size of type, so that a later paper matches the others."""

    font_size: float
    pages: int
    breaks: tuple[tuple[int, int], ...] | None
    """Where each later page starts: a question, from 0, and its part, with 0 for the stem. It is
    None if the versions have their questions in different orders."""


@dataclass(frozen=True, kw_only=True)
class Exam:
    format: int = FORMAT
    seed: str
    heading: Heading
    spec_versions: int | None = None
    """What the spec said, which the build may have overridden."""
    dealt: int | None = None
    """How many versions a roster was dealt over; None if each student has their own."""
    amendments: tuple[Amendment, ...] = ()
    credit: tuple[CreditRule, ...] = ()
    paginations: tuple[Pagination, ...] = ()
    versions: tuple[Version, ...]

    def __post_init__(self) -> None:
        if len({version.label for version in self.versions}) < len(self.versions):
            raise ValueError("two versions share a label")
        for change in self.amendments:
            for version in (v for v in self.versions if v.variant in change.variants):
                asked = [(q.slot.identity, p.label) for q in version.questions for p in q.parts]
                if (change.question, change.part) not in asked:
                    raise ValueError("an amendment names a part that the exam does not have")
