"""A built exam: everything that was drawn and solved, and all that its pages print."""

import re
from dataclasses import dataclass
from typing import Literal

from quizsmith.record.crib import CribEntry
from quizsmith.record.question import DrawnQuestion

FORMAT = 1

Paper = Literal["letter", "a4"]


@dataclass(frozen=True, kw_only=True)
class Heading:
    """Its text is the instructor's, and prints as typed."""

    title: str
    course: str = ""
    date: str = ""
    minutes: int | float
    instructions: str = ""
    paper: Paper = "letter"
    formula_sheet: tuple[CribEntry, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Slot:
    """How the spec asked for a question, so that a later build can tell what to keep."""

    id: str
    occurrence: int = 0
    section: str = ""
    by_topic: bool = False
    parts: tuple[str, ...] = ()
    as_choices: bool = False
    points: float | None = None

    @property
    def identity(self) -> tuple[str, int]:
        return self.id, self.occurrence


@dataclass(frozen=True, kw_only=True)
class ExamQuestion(DrawnQuestion):
    slot: Slot
    redraws: int = 0


@dataclass(frozen=True, kw_only=True)
class Version:
    label: str
    code: str
    """A digest of what the paper shows. A key fits a paper if their codes match."""
    questions: tuple[ExamQuestion, ...]

    def __post_init__(self) -> None:
        # It becomes a file name.
        if not re.fullmatch(r"[A-Z]{1,4}", self.label):
            raise ValueError("a version's label must be capital letters")

    @property
    def points(self) -> float:
        return round(sum(question.points for question in self.questions), 6)


@dataclass(frozen=True, kw_only=True)
class Exam:
    format: int = FORMAT
    seed: str
    heading: Heading
    spec_versions: int | None = None
    """What the spec said, which `--versions` may have overridden."""
    versions: tuple[Version, ...]

    def __post_init__(self) -> None:
        if len({version.label for version in self.versions}) < len(self.versions):
            raise ValueError("two versions share a label")
