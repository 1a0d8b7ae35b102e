"""Shows what a bank holds: its list, draws of a question, and a catalog."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from quizsmith.app.opening import Folders, Names, listed, open_bank
from quizsmith.questions.bank import Topic
from quizsmith.questions.options import Settings
from quizsmith.questions.question import Question
from quizsmith.questions.rewording import STEM, samples_of
from quizsmith.record.question import DrawnQuestion
from quizsmith.runtime.errors import InputError, require_within, setting
from quizsmith.runtime.reading import Location
from quizsmith.runtime.single_file import OutputFile

if TYPE_CHECKING:
    from quizsmith.output.pdf.engine import Pdf
    from quizsmith.record.exam import Paper

_PREVIEWED = 3


@dataclass(frozen=True)
class Shown:
    question: Question
    draws: list[DrawnQuestion]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Catalog:
    file: Path
    questions: int
    pages: int
    warnings: list[str]


def list_questions(topics: Names = (), *, banks: Folders = ()) -> dict[Topic, list[Question]]:
    """The questions of each topic, or of those named."""
    bank = open_bank(banks)
    return {t: bank.in_topic(t.name) for t in map(bank.topic, listed(topics) or bank.topics)}


def show_questions(
    ids: Names,
    *,
    seed: str | int | None = None,
    draws: int = 1,
    options: Settings | None = None,
    practice: bool = False,
    banks: Folders = (),
) -> list[Shown]:
    """Draws of each question, with their working."""
    require_within("draws", draws, 1, 10_000)
    stream = secrets.token_hex() if seed in (None, "") else str(seed)
    found = map(open_bank(banks).question, listed(ids))
    return [
        Shown(q, [q.sample(stream, number, options=options).record() for number in range(draws)])
        for q in [q.for_practice() if practice else q for q in found]
    ]


def spec_wording(question: Question, options: Settings | None = None) -> str:
    """Its wording as lines to paste into a spec and edit, with a sample of each value."""
    sample = samples_of(question, options)[0]
    lines = ["[[question]]", f'id = "{question.id}"']
    for label, text in sample.texts.items():
        key = label if label == STEM else f"wording.{label}"
        lines += [f"{key} = '''{text}'''"] * bool(text)
    for name, value in sample.values.items():
        lines.append(f"# {{{{ {name} }}}} is, for example: {shorten(value, 60, placeholder=' …')}")
    return "\n".join(lines)


def preview(
    id: str,
    *,
    options: Settings | None = None,
    practice: bool = False,
    banks: Folders = (),
    out: Location | None = None,
    force: bool = False,
) -> Shown:
    """The same three draws each time, so that an edit shows. `out` gets them as a PDF."""
    file = OutputFile(Path(out), "preview", ".pdf", force) if out else None
    question = open_bank(banks).question(id)
    question = question.for_practice() if practice else question
    drawn = [question.sample(str(seed), options=options).record() for seed in range(_PREVIEWED)]
    if not file:
        return Shown(question, drawn)
    from quizsmith.output.pdf.documents import Sample, catalog_pdf

    samples = {question.title: [Sample(question.level, one) for one in drawn]}
    return Shown(question, drawn, _save(file, catalog_pdf(samples, "letter", contents=False)))


def catalog(
    topics: Names = (),
    *,
    out: Location = "output/catalog.pdf",
    force: bool = False,
    paper: "Paper | None" = None,
    banks: Folders = (),
) -> Catalog:
    """Write a PDF with a worked sample of every question."""
    from quizsmith.output.pdf.documents import Sample, catalog_pdf

    if paper not in (None, "letter", "a4"):
        raise InputError(f"{setting('paper')} is {paper!r}.", 'Give "letter" or "a4".')
    file = OutputFile(Path(out), "catalog", ".pdf", force)
    samples = {
        topic.title: [Sample(q.level, q.sample("catalog").record()) for q in questions]
        for topic, questions in list_questions(topics, banks=banks).items()
    }
    document = catalog_pdf(samples, paper or "letter")
    count = sum(map(len, samples.values()))
    return Catalog(file.path, count, document.pages, _save(file, document))


def _save(file: OutputFile, document: "Pdf") -> list[str]:
    from quizsmith.output.pdf.engine import missing_letter_warnings

    file.write(document.data)
    return missing_letter_warnings(document.missing_letters)
