"""The marking sheet: by question, with a line for each version."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from quizsmith.figures.glyphs import gap
from quizsmith.output.pdf.engine import Pdf, lay_out
from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.output.pdf.maths_html import printed_width
from quizsmith.output.pdf.pages import page
from quizsmith.output.text import phrases
from quizsmith.record.exam import ExamQuestion, Heading, Version
from quizsmith.record.labels import as_on_paper, own_names
from quizsmith.record.question import OR, FormulaStep, Kind, Part

_FONT_SIZE = 9.5
_WIDTH = 54.0
"""In ems, on A4, which is the narrower."""
_GUTTER = 1.1
_MOST_ROWS = 30
"""Under one set of headings, so that no page is without them."""
_DETAILS = {"number": "Accept", "text": "Model answer"}
_MISTAKE = "Mistake: "
_WRITER = ForPrint(_WIDTH)
_MOST_LINES = 400
"""In one document, since a layout takes far more memory than its PDF."""


@dataclass(frozen=True)
class Line:
    """One part of one version. All its text is Markdown."""

    version: str
    kind: Kind
    answer: str
    detail: str
    slips: Mapping[str, str]
    """What each mistake gives, by its name."""


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[str]
    """As HTML."""
    width: float


@dataclass(frozen=True)
class Table:
    headings: Sequence[tuple[str, float]]
    """Each with its column's width, in ems."""
    rows: Sequence[Markup]


@dataclass(frozen=True)
class PartEntry:
    label: str
    points: float
    prompt: str
    method: tuple[tuple[str, str], ...]
    """Each step's label, and its formula as LaTeX."""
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
        label = (
            version.variant if number == position else f"{version.variant}, question {number + 1}"
        )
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
        tables=_tables,
    )
    return lay_out(html, heading.paper, _FONT_SIZE, "key.css", "marking.css").pdf()


def _tables(lines: Sequence[Line]) -> Iterator[Table]:
    """A column for each mistake, commonest first. Those that do not fit go in a further table."""

    def column(heading: str, cells: Iterable[str], least: float) -> Column:
        texts = [str(_WRITER.inline(cell)) for cell in cells]
        return Column(heading, texts, max(least, *map(printed_width, texts)) + _GUTTER)

    versions = column("Version", (line.version for line in lines), 3.4)
    columns = [versions]
    if any(line.answer for line in lines):
        columns.append(column("Answer", (line.answer for line in lines), 3.4))
    if any(line.detail for line in lines):
        heading = _DETAILS.get(lines[0].kind, "In words")
        columns.append(column(heading, (line.detail for line in lines), 6))
    for name, _ in Counter(name for line in lines for name in line.slips).most_common():
        least = min(12, max(7, len(name) / 5))
        slip = column(_MISTAKE + name, (line.slips.get(name, "") for line in lines), least)
        if sum(one.width for one in columns) + slip.width > _WIDTH:
            yield from _in_lots(columns)
            columns = [versions]
        columns.append(slip)
    yield from _in_lots(columns)


def _in_lots(columns: Sequence[Column]) -> Iterator[Table]:
    """Each row is one line of text, spaced by measure: several times quicker to set than cells."""
    spare = max(0, _WIDTH - sum(column.width for column in columns))
    wordy = [column.heading.startswith(_MISTAKE) for column in columns]
    share = spare / max(1, sum(wordy))
    widths = [c.width + share * grows for c, grows in zip(columns[:-1], wordy, strict=False)]
    rows = [
        Markup(
            "".join(c + gap(w - printed_width(c)) for c, w in zip(cells, widths, strict=False))
            + cells[-1]
        )
        for cells in zip(*(column.cells for column in columns), strict=True)
        if any(cells[1:])
    ]
    widths.append(max(_WIDTH - sum(widths), _GUTTER))
    headings = [(column.heading, width) for column, width in zip(columns, widths, strict=True)]
    for start in range(0, len(rows), _MOST_ROWS):
        yield Table(headings, rows[start : start + _MOST_ROWS])


def _part_entry(question: ExamQuestion, part: Part, version: str) -> PartEntry:
    method: dict[str, tuple[str, str]] = {}
    for step in phrases.steps_for(question, part):
        if isinstance(step, FormulaStep) and step.formula:
            method.setdefault(step.formula, (step.title, phrases.on_one_line(step.formula)))
    detail = " to ".join(phrases.bounds(part) or ()) or phrases.accepted(part)
    if part.kind == "text":
        detail = str(part.answer)
    elif part.kind == "choice" and not own_names(part):
        words = part.choices[int(str(part.answer))]
        detail = "" if "\n" in words else words
    slips = {
        name: as_on_paper(part, m.answer) + "".join(f", then ({t.part}) {t.shown}" for t in m.then)
        for m in part.mistakes
        if part.step and not m.follows
        for name in m.name.split(OR)
    }
    answer = "" if part.kind == "text" else as_on_paper(part, part.answer)
    line = Line(version, part.kind, answer, f"{detail} {phrases.ruling(part)}".strip(), slips)
    marking = " ".join(f"✓ {point}" for point in part.marking)
    return PartEntry(part.label, part.points, part.prompt, tuple(method.values()), marking, line)
