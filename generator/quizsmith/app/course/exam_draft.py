"""An exam as its spec stands: its questions, what they come to, and a sample paper."""

import tempfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from io import BytesIO
from itertools import islice
from pathlib import Path

from quizsmith.app.building.files import paper
from quizsmith.app.building.printing import publish
from quizsmith.app.course.exams import QUESTIONS
from quizsmith.exam.approvals import is_approved
from quizsmith.exam.look import read_look
from quizsmith.exam.named_files import open_banks
from quizsmith.exam.planning import Order, plan_exam
from quizsmith.exam.seating import Seating
from quizsmith.exam.spec import Entry, Spec
from quizsmith.exam.versions import draw_version
from quizsmith.questions.bank import Bank, built_in, edition, holds_python, with_folders
from quizsmith.record.exam import Exam, ExamQuestion, Look, Version
from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.pictures import beside
from quizsmith.runtime.reading import read_bytes
from quizsmith.runtime.tomlfile import LARGEST, faults_of, read_toml, validated
from quizsmith.scanning.files import count_pages, open_page

_SEED = "sample"
_PICTURE = (1000, 1420)


@dataclass(frozen=True)
class Row:
    """One entry of the spec, which for a topic may stand for several questions."""

    entry: Entry
    number: int
    questions: tuple[ExamQuestion, ...]

    @property
    def minutes(self) -> float:
        return sum(question.minutes for question in self.questions)

    @property
    def marks(self) -> float:
        return sum(question.points for question in self.questions)


@dataclass(frozen=True)
class Draft:
    revision: str
    spec: Spec
    bank: Bank
    rows: tuple[Row, ...] = ()
    sample: tuple[Exam, Version] | None = field(default=None, repr=False)

    @property
    def minutes(self) -> float:
        return sum(row.minutes for row in self.rows)

    @property
    def marks(self) -> float:
        return round(sum(row.marks for row in self.rows), 4)

    @property
    def coverage(self) -> dict[str, float]:
        """Minutes by the title of the topic."""
        minutes: dict[str, float] = defaultdict(float)
        for question in (question for row in self.rows for question in row.questions):
            minutes[self.bank.topic(question.id.partition(".")[0]).title] += question.minutes
        return minutes

    @cached_property
    def pages(self) -> list[bytes]:
        """The sample paper, set as a build sets it, as a PNG of each page."""
        if not self.sample:
            return []
        exam, version = self.sample
        with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
            publish(exam, [version], Path(scratch), [paper(version)], Control(jobs=1))
            file = Path(scratch, paper(version))
            return [_picture(file, number + 1) for number in range(count_pages(file))]


def revision_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def open_draft(path: Path, data: bytes | None = None) -> Draft:
    """Of the file, or of `data` as if it were saved there. It may have no questions yet."""
    data = read_bytes(path, LARGEST) if data is None else data
    with faults_of(path):
        typed = read_toml(path, data)
        is_blank = typed.get("question") == []
        stand_in = {"question": [{"id": "none"}]} if is_blank else {}
        spec = validated(Spec, typed | stand_in, str(path))
        avoid = [str(beside(name, path.parent, "avoid")) for name in spec.avoid]
        spec = spec.model_copy(update={"avoid": avoid} | ({"question": []} if is_blank else {}))
        bank = open_banks(spec, path, [])
        if is_blank:
            return Draft(revision_of(data), spec, bank)
        own = tuple(edition(folder) for folder in bank.folders[1:])
        return _drawn(_Asked(path, data, own, read_look(spec, path), spec, bank))


def course_bank(folder: Path) -> Bank:
    """With the folder's own questions, unless they are broken or wait for approval."""
    own = folder / QUESTIONS
    with suppress(InputError):
        if own.is_dir() and not own.is_symlink() and (is_approved(own) or not holds_python(own)):
            return with_folders([own])
    return built_in()


@dataclass(frozen=True)
class _Asked:
    path: Path
    data: bytes
    editions: tuple[str, ...]
    look: Look = field(hash=False)
    spec: Spec = field(compare=False)
    bank: Bank = field(compare=False)


@lru_cache(maxsize=8)
def _drawn(asked: _Asked) -> Draft:
    spec = asked.spec
    order = Order(spec, str(asked.path), asked.bank, spec.seed or _SEED, asked.look)
    exam, (plan,) = plan_exam(order, Seating(1))
    version = draw_version(replace(plan, shuffle=False))
    drawn = iter(version.questions)
    groups = [(entry, tuple(islice(drawn, entry.count))) for entry in spec.question]
    rows = tuple(Row(entry, own[0].slot.position + 1, own) for entry, own in groups)
    return Draft(revision_of(asked.data), spec, asked.bank, rows, (exam, version))


def _picture(file: Path, number: int) -> bytes:
    page, picture = open_page(file, number), BytesIO()
    page.thumbnail(_PICTURE)
    page.save(picture, "PNG", compress_level=1)
    return picture.getvalue()
