"""The spec: what an instructor asks for."""

import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from quizsmith.exam.limits import MOST_MINUTES, MOST_QUESTIONS, MOST_VERSIONS
from quizsmith.questions.bank import ready_made_exams
from quizsmith.questions.options import Setting
from quizsmith.questions.question import Level
from quizsmith.record.exam import Paper, PaperLayout, Spelling
from quizsmith.runtime.errors import InputError, action, suggestion
from quizsmith.runtime.pictures import beside
from quizsmith.runtime.tomlfile import faults_of, read_toml, validated

MOST_CRIB_PAGES = 20
USUAL_CRIB_PAGES = 2


def _lower(value: Any) -> Any:
    return value.strip().casefold() if isinstance(value, str) else value


def _as_text(value: Any) -> Any:
    """TOML reads `date = 2027-01-14` and `course = 101` as other things than text."""
    if isinstance(value, datetime.date):
        time = f", {value:%H:%M}" if isinstance(value, datetime.datetime) else ""
        return f"{value.day} {value:%B %Y}{time}"
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _bare_latex(value: Any) -> Any:
    if isinstance(value, str) and not value.isprintable():
        raise ValueError("put LaTeX between single quotes, which keep its backslashes")
    return value.strip("$ ") if isinstance(value, str) else value


def _no_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


Name = Annotated[str, BeforeValidator(_lower)]
Names = Annotated[list[Name], BeforeValidator(_as_list)]
Line = Annotated[str, Field(max_length=500), BeforeValidator(_as_text)]
Passage = Annotated[str, Field(max_length=5000)]
Latex = Annotated[str, Field(min_length=1, max_length=100), BeforeValidator(_bare_latex)]
Numeric = BeforeValidator(_no_flag)


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("it should be a table of keys, under a line such as [[question]]")
        lowered = {_lower(key): value for key, value in data.items()}
        if len(lowered) < len(data):
            raise ValueError("a key is given twice, in different letter case")
        return lowered


class Entry(_Table):
    id: Name | None = None
    topic: Name | None = None
    count: Annotated[int, Field(ge=1, le=MOST_QUESTIONS), Numeric] = 1
    exclude: Names = []
    level: Annotated[
        list[Annotated[Level, BeforeValidator(_lower)]], BeforeValidator(_as_list)
    ] = []
    section: Line | None = None
    """Starts a section, which runs until the next one."""
    points: Annotated[float, Field(ge=0, le=1000), Numeric] | None = None
    format: Annotated[Literal["number", "choice"], BeforeValidator(_lower)] = "number"
    parts: Names = []
    options: dict[str, Setting] = {}
    before: Passage = ""
    after: Passage = ""
    prompt: Passage = ""
    wording: dict[Name, Passage] = {}
    """New text for parts, by their labels."""
    credit: dict[str, Any] = {}

    @property
    def part_labels(self) -> tuple[str, ...]:
        return tuple(sorted({label.strip("()") for label in self.parts}))

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if (self.id is None) == (self.topic is None):
            raise ValueError('give either id = "…" or topic = "…", and not both')
        if self.id and (self.exclude or self.level):
            raise ValueError("exclude and level go with a topic, not with an id")
        if self.topic and self.parts:
            raise ValueError("parts goes with an id, since a topic's questions differ in theirs")
        if self.topic and (self.prompt or self.wording):
            raise ValueError("prompt and wording go with an id, since a topic's questions differ")
        if self.topic and self.credit:
            raise ValueError("credit goes with an id, or at the top of the spec for every question")
        if not all(text.strip() for text in self.wording.values()):
            raise ValueError("a part's wording is empty")
        if "parts" in self.model_fields_set and not self.parts:
            raise ValueError("parts is empty. Name some, or leave the line out")
        return self


class Spec(_Table):
    title: Line = "Quiz"
    course: Line = ""
    date: Line = ""
    minutes: Annotated[float, Field(gt=0, le=MOST_MINUTES), Numeric] | None = None
    points: Annotated[float, Field(gt=0), Numeric] | None = None
    """The total that is meant, which a build checks."""
    instructions: Annotated[str, Field(max_length=5000)] = ""
    seed: Line | None = None
    versions: Annotated[int, Field(ge=1, le=MOST_VERSIONS), Numeric] | None = None
    paper: Annotated[Paper, BeforeValidator(_lower)] = "letter"
    layout: Annotated[PaperLayout, BeforeValidator(_lower)] = "plain"
    codes: bool = True
    shuffle: bool = False
    formula_sheet: bool = False
    crib_pages: Annotated[int, Field(ge=1, le=MOST_CRIB_PAGES), Numeric] = USUAL_CRIB_PAGES
    """The sides of paper that a student may bring."""
    banks: Annotated[list[str], BeforeValidator(_as_list)] = []
    avoid: Annotated[list[str], BeforeValidator(_as_list)] = []
    not_taught: Annotated[list[str], BeforeValidator(_as_list)] = []
    """Ids that no topic picks, and that students' material and the formula sheet leave out."""
    spelling: Annotated[Spelling, BeforeValidator(_lower)] | None = None
    symbols: Annotated[dict[Latex, Latex], Field(max_length=100)] = {}
    logo: str = ""
    css: str = ""
    templates: str = ""
    credit: dict[str, Any] = {}
    question: list[Entry] = []

    @property
    def usual_spelling(self) -> Spelling:
        return "us" if self.paper == "letter" else "uk"

    @model_validator(mode="before")
    @classmethod
    def _no_section_tables(cls, data: Any) -> Any:
        if isinstance(data, dict) and "section" in data:
            raise ValueError('to start a section, put section = "Title" in its first [[question]]')
        return data

    @model_validator(mode="after")
    def _has_questions(self) -> Self:
        total = sum(entry.count for entry in self.question)
        if not total:
            raise ValueError('it has no questions. Add a [[question]] line, then id = "…"')
        if self.shuffle and self.layout != "plain":
            raise ValueError(f"{self.layout} needs every version in one order. Leave out shuffle")
        if total > MOST_QUESTIONS:
            raise ValueError(f"{total} questions are over the limit of {MOST_QUESTIONS}")
        return self


def find_spec(name: str) -> Path:
    """A file, or else a ready-made exam."""
    path, exams = Path(name), ready_made_exams()
    if path.is_file() or (path.exists() and name.casefold() not in exams):
        return path
    if name.casefold() in exams:
        return exams[name.casefold()]
    nearby = [*exams, *map(str, path.parent.glob("*.toml"))]
    advice = f"The ready-made exams are: {', '.join(exams)}. {action('init')} starts a spec."
    raise InputError(f'no spec file or ready-made exam "{name}".', suggestion(name, nearby, advice))


def read_spec(path: Path) -> Spec:
    with faults_of(path):
        spec = validated(Spec, read_toml(path), str(path))
        avoid = [str(beside(name, path.parent, "avoid")) for name in spec.avoid]
        return spec.model_copy(update={"avoid": avoid})
