"""The marking sheet: by question, with a line for each version."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizsmith.output.pdf.engine import Pdf, lay_out
from quizsmith.output.pdf.pages import page
from quizsmith.output.text import phrases
from quizsmith.record.exam import ExamQuestion, Heading, Version
from quizsmith.record.question import FormulaStep, Part, TextStep, answer_text

_FONT_SIZE = 10
_MOST_LINES = 400
"""In one document, since a layout takes far more memory than its PDF."""


@dataclass(frozen=True)
class Line:
    """One part of one version. All its text is Markdown."""

    version: str
    answer: str
    detail: str
    slips: tuple[tuple[str, str], ...]
    """Each mistake's name, and what it gives."""


@dataclass(frozen=True)
class PartEntry:
    label: str
    points: float
    prompt: str
    method: tuple[tuple[str, str], ...]
    """Each step's label, and its formula as LaTeX if it has one."""
    marking: str
    line: Line


@dataclass(frozen=True)
class Entry:
    """What the sheet needs of one question of one version."""

    position: int
    id: str
    title: str
    parts: tuple[PartEntry, ...]


def entries(version: Version) -> list[Entry]:
    """In the spec's order. A shuffled paper's own number follows the version's label."""
    found = []
    for number, question in enumerate(version.questions):
        position = question.slot.position
        label = version.variant if number == position else f"{version.variant}:{number + 1}"
        parts = tuple(_part_entry(question, part, label) for part in question.parts)
        found.append(Entry(position, question.id, question.title, parts))
    return sorted(found, key=lambda entry: entry.position)


def batches(versions: Sequence[Sequence[Entry]]) -> Iterator[list[Sequence[Entry]]]:
    """The questions, each as its entries in every version, in lots that are small enough to set."""
    batch: list[Sequence[Entry]] = []
    for question in _by_form(versions):
        if batch and sum(len(q) * len(q[0].parts) for q in [*batch, question]) > _MOST_LINES:
            yield batch
            batch = []
        batch.append(question)
    yield batch


def _by_form(versions: Sequence[Sequence[Entry]]) -> Iterator[list[Entry]]:
    """A paper that was drawn later may have other parts in a question, so it is listed apart."""
    for question in zip(*versions, strict=True):
        forms: dict[int, list[Entry]] = {}
        for entry in question:
            forms.setdefault(len(entry.parts), []).append(entry)
        yield from forms.values()


def marking_pdf(heading: Heading, questions: Sequence[Sequence[Entry]]) -> Pdf:
    html = page(
        "marking.html",
        heading.paper,
        _FONT_SIZE,
        heading=heading,
        questions=questions,
        legend=_legend,
    )
    return lay_out(html, heading.paper, _FONT_SIZE, "key.css", "marking.css").pdf()


def _legend(lines: Sequence[Line]) -> dict[str, str]:
    """A short tag for each mistake, so that it is spelt out once."""
    names = (name for line in lines for slip, _ in line.slips for name in slip.split("; or "))
    return {name: f"M{number}" for number, name in enumerate(dict.fromkeys(names), start=1)}


def _part_entry(question: ExamQuestion, part: Part, version: str) -> PartEntry:
    method: dict[str, tuple[str, str]] = {}
    for step in question.steps_of(part):
        if isinstance(step, FormulaStep) and step.formula:
            method.setdefault(step.formula, (step.title, step.formula))
        elif isinstance(step, TextStep) and step.kind == "decision":
            method.setdefault("", ("Compare, and decide", ""))
    detail = " to ".join(phrases.bounds(part) or ()) or phrases.accepted(part)
    if part.kind == "text":
        detail = str(part.answer)
    elif part.kind == "choice" and "\n" not in part.choices[int(str(part.answer))]:
        detail = part.choices[int(str(part.answer))]
    slips = tuple(
        (m.name, answer_text(part, m.answer) + "".join(f" → ({t.part}) {t.shown}" for t in m.then))
        for m in part.mistakes
        if part.step and not m.follows
    )
    answer = "" if part.kind == "text" else answer_text(part, part.answer)
    line = Line(version, answer, f"{detail} {phrases.ruling(part)}".strip(), slips)
    marking = " ".join(f"✓ {point}" for point in part.marking)
    return PartEntry(part.label, part.points, part.prompt, tuple(method.values()), marking, line)
