"""The marking desk: everything between scanned or typed answers and marks, for any front end."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from quizsmith.marking.booklets import Booklet
from quizsmith.marking.groups import Group, StudentAnswer
from quizsmith.marking.scripts import Script
from quizsmith.record.boxes import Rect
from quizsmith.record.exam import Exam, ExamQuestion, Student
from quizsmith.record.question import Kind
from quizsmith.record.scans import ScannedPage
from quizsmith.runtime.reading import Location, Source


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


class Desk:
    """Safe in any thread. Each call sees what others have changed in the folder.

    Each action is saved before it returns, and one `undo` takes it back. It raises `InputError`
    for what cannot be done, as for an id that is out of date. `answers` are `StudentAnswer.id`s.
    """

    build: Path
    marker: str

    def __init__(
        self, build: Location, marker: str | None = None, roster: Source | None = None
    ) -> None:
        """`marker` is by default the user's login name. `roster` offers students for booklets."""
        raise NotImplementedError

    def exam(self) -> Exam:
        raise NotImplementedError

    def summary(self) -> Summary:
        raise NotImplementedError

    def parts(self) -> list[PartTally]:
        raise NotImplementedError

    def groups(self, part: str) -> list[Group]:
        """Of a `PartTally.name`. Those that await a person come first."""
        raise NotImplementedError

    def answer(self, id: str) -> StudentAnswer:
        raise NotImplementedError

    def question(self, answer: str) -> ExamQuestion:
        """As that answer's paper has it, for its worked key."""
        raise NotImplementedError

    def booklets(self) -> list[Booklet]:
        """With an empty one for each student of the record who has none, to type into."""
        raise NotImplementedError

    def booklet(self, id: str) -> Booklet:
        raise NotImplementedError

    def answers(self, booklet: str) -> list[StudentAnswer]:
        """In that paper's order: a row of the grid."""
        raise NotImplementedError

    def students(self) -> list[tuple[Student, str]]:
        """Of the record and the roster, each with the id of their booklet, or "" if free."""
        raise NotImplementedError

    def picture(self, page: str, *, hide_name: bool = False) -> bytes:
        """A JPEG."""
        raise NotImplementedError

    def crop(self, page: str, rect: Rect) -> bytes:
        """A JPEG."""
        raise NotImplementedError

    def comments(self, part: str) -> list[str]:
        """Those in use on a part, the commonest first."""
        raise NotImplementedError

    def credit(self, part: str) -> dict[str, float]:
        """The marks that rules give on a part, by what `set_credit` takes."""
        raise NotImplementedError

    def disagreements(self) -> list[Disagreement]:
        raise NotImplementedError

    def scripts(self) -> list[Script]:
        raise NotImplementedError

    def confirm(self, shown: Mapping[str, str | None]) -> None:
        """Store the readings that a wall showed, by answer. One that is None stays as it is."""
        raise NotImplementedError

    def set_reading(self, answer: str, text: str) -> None:
        """A typed reading, one of `others`, or a cell of the grid. Empty text is a blank."""
        raise NotImplementedError

    def set_right(self, answers: Iterable[str]) -> None:
        """Each says its paper's right answer."""
        raise NotImplementedError

    def set_wrong(self, answers: Iterable[str]) -> None:
        """No marks, whatever each says. Later parts that could follow from it go to a person."""
        raise NotImplementedError

    def give_marks(self, answers: Iterable[str], marks: float) -> None:
        raise NotImplementedError

    def tick(self, answers: Iterable[str], points: Iterable[int]) -> None:
        """Mark written answers by the indexes of the `rubric` points made, which weigh alike."""
        raise NotImplementedError

    def comment(self, answers: Iterable[str], text: str) -> None:
        """Empty text removes it."""
        raise NotImplementedError

    def reopen(self, answers: Iterable[str]) -> None:
        """Take back what any person decided of them, as when a cell of the grid is emptied."""
        raise NotImplementedError

    def set_credit(self, part: str, what: str, marks: float | None) -> None:
        """A rule for every version. None goes back to the spec's.

        `what` is a `Group.credit`; or "partial", with 1 or 0, for part marks on a `multi`,
        `order` or `match`.
        """
        raise NotImplementedError

    def name_booklet(self, booklet: str, student: Student | None, *, move: bool = False) -> None:
        """A student who has another booklet is refused; with `move`, that one loses its name."""
        raise NotImplementedError

    def add_booklet(self, label: str, student: Student) -> str:
        """A row of the grid for a student who sat that paper. Gives its id."""
        raise NotImplementedError

    def place(
        self,
        pages: Iterable[str],
        booklet: str | None = None,
        *,
        number: int | None = None,
        label: str | None = None,
        replace: bool = False,
    ) -> None:
        """Put pages in a booklet, or with None in a new one.

        An unknown page needs its `number`, and for a new booklet the paper's `label`. A place
        that is taken is refused; with `replace`, the page that was there is set aside.
        """
        raise NotImplementedError

    def add_extra(self, pages: Iterable[str], booklet: str) -> None:
        raise NotImplementedError

    def set_aside(self, pages: Iterable[str]) -> None:
        raise NotImplementedError

    def load(self, responses: Source) -> list[str]:
        """Put a table of responses on the desk. Gives notes, as on rows that were left out."""
        raise NotImplementedError

    def settle(self, disagreement: str, opinion: int) -> None:
        """Take one of its `opinions`, by index. Any other action on it settles it too."""
        raise NotImplementedError

    def undo(self) -> str | None:
        """Take back this marker's last action, and say what it was; None if there is none."""
        raise NotImplementedError
