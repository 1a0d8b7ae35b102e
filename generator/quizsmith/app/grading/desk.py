"""The marking desk: everything between scanned or typed answers and marks, for any front end."""

import getpass
import hashlib
import platform
import re
import secrets
import threading
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from quizsmith.app.grading import pictures
from quizsmith.app.grading.desk_folder import DeskFolder
from quizsmith.app.grading.desk_tables import loaded, typed_booklet
from quizsmith.app.opening import folder_of
from quizsmith.marking import tallies
from quizsmith.marking.booklets import Booklet
from quizsmith.marking.credit import HAS_PART_MARKS, rule_for
from quizsmith.marking.groups import Group, StudentAnswer, grouped
from quizsmith.marking.placing import placements, student_key
from quizsmith.marking.scripts import Script
from quizsmith.marking.settling import Settled
from quizsmith.marking.sitting import Sitting
from quizsmith.marking.tallies import Disagreement, PartTally, Summary
from quizsmith.record.boxes import Rect, code_places
from quizsmith.record.decisions import DECISIONS, Decision, Value, append_decision
from quizsmith.record.exam import CreditFor, CreditRule, Exam, ExamQuestion, Student, Version
from quizsmith.record.scans import ScannedPage, picture_path
from quizsmith.record.storage import RECORD_NAME
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.reading import Location, Source, read_bytes
from quizsmith.tables.responses import read_responses
from quizsmith.tables.roster import read_roster
from quizsmith.tables.sheet import read_sheet
from quizsmith.working.text import counted

__all__ = ["Booklet", "Desk", "Disagreement", "Group", "PartTally", "StudentAnswer", "Summary"]

_Item = TypeVar("_Item")

_LARGEST_PICTURE = 10**8
_LONGEST_TEXT = 5000
_RULES: dict[str, CreditFor] = {"close": "close", "partial": "partly-right"}

_TOP_MARGIN = 54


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
        self.build, self.marker = folder_of(build), (marker or "").strip() or getpass.getuser()
        self._roster = read_roster(read_sheet(roster)).in_name_order if roster else []
        record = Path(build) / RECORD_NAME if Path(build).is_dir() else Path(build)
        self._folder, self._lock = DeskFolder(self.build, record), threading.RLock()
        # Each copy of the folder has a file of its own, so copying back overwrites nothing.
        place = f"{self.marker} {platform.node()} {self.build.resolve()}"
        name = "-".join(re.findall("[a-z0-9]+", self.marker.lower()))[:40] or "marker"
        digest = hashlib.sha256(place.encode(errors="replace")).hexdigest()[:8]
        self._file = self.build / DECISIONS / f"{name}-{digest}.jsonl"
        self._now()

    def exam(self) -> Exam:
        with self._open():
            return self._folder.exam

    def summary(self) -> Summary:
        with self._open() as now:
            return tallies.summarise(now, self._folder.warnings())

    def parts(self) -> list[PartTally]:
        return list(tallies.tally_parts(self._now()))

    def groups(self, part: str) -> list[Group]:
        """Of a `PartTally.name`. Those that await a person come first."""
        now = self._now()
        if part not in now.by_part:
            _found({tally.name: tally for tally in tallies.tally_parts(now)}, part, "part")
        return grouped(now.by_part.get(part, ()))

    def answer(self, id: str) -> StudentAnswer:
        return _found(self._now().answers, id, "answer").answer

    def question(self, answer: str) -> ExamQuestion:
        """As that answer's paper has it, for its worked key."""
        return _found(self._now().answers, answer, "answer").marked.question

    def booklets(self) -> list[Booklet]:
        """With an empty one for each student of the record who has none, to type into."""
        return list(self._now().booklets.values())

    def booklet(self, id: str) -> Booklet:
        return _found(self._now().booklets, id, "booklet")

    def answers(self, booklet: str) -> list[StudentAnswer]:
        """In that paper's order: a row of the grid."""
        return [one.answer for one in _found(self._now().rows, booklet, "booklet")]

    def students(self) -> list[tuple[Student, str]]:
        """Of the record and the roster, each with the id of their booklet, or "" if free."""
        now = self._now()
        homes = {student_key(b.student): b.id for b in now.sat if b.student}
        named = [booklet.student for booklet in now.booklets.values()]
        named += [version.student for version in now.versions.values()]
        known = {student_key(student): student for student in (*named, *self._roster) if student}
        return [(student, homes.get(key, "")) for key, student in known.items()]

    def picture(self, page: str, *, hide_name: bool = False) -> bytes:
        """A JPEG."""
        scanned, data = self._picture(page)
        if hide_name and scanned.identity and scanned.number == 1:
            return pictures.covered(data, scanned.size, scanned.identity)
        if hide_name and scanned.number > 1 and all(scanned.size):
            # Later pages have the name in their top margin, left of the code.
            code_left = code_places(*scanned.size)[0][0]
            return pictures.covered(data, scanned.size, (0, 0, code_left - 2, _TOP_MARGIN))
        return data

    def crop(self, page: str, rect: Rect) -> bytes:
        """A JPEG."""
        scanned, data = self._picture(page)
        return pictures.cropped(data, scanned.size, rect)

    def comments(self, part: str) -> list[str]:
        """Those in use on a part, the commonest first."""
        used = Counter(answer.comment for answer in self._now().by_part.get(part, ()))
        return [text for text, _ in used.most_common() if text]

    def credit(self, part: str) -> dict[str, float]:
        """The marks that rules give on a part, by what `set_credit` takes."""
        now, found = self._now(), {}
        for one in _samples(now, part):
            whats = {"close", "partial", *(id for m in one.marked.part.mistakes for id in m.ids)}
            for what in whats | {group.credit for group in self.groups(part)} - {""}:
                rules = {rule_for(one.marked, now.rules[0], *target) for target in _targets(what)}
                worth = 1 if what == "partial" else one.answer.points
                marks = {_worth(rule, worth) for rule in rules}
                if len(marks) == 1 and (only := marks.pop()) is not None:
                    found[what] = only
        return found

    def disagreements(self) -> list[Disagreement]:
        return list(tallies.disagreements(self._now()))

    def scripts(self) -> list[Script]:
        return [script for _, script in self.marked_booklets()]

    def marked_booklets(self) -> list[tuple[Booklet, Script]]:
        return list(self._now().scripts())

    def confirm(self, shown: Mapping[str, str | None]) -> None:
        """Store the readings that a wall showed, by answer. One that is None stays as it is.

        A wall may be out of date, so it overrules nobody. Where another marker has decided
        otherwise, there is then a disagreement.
        """
        with self._open() as now:
            values: dict[str, Value] = {}
            own, beside = self._own_ids(), set()
            for one in _chosen(now, shown):
                text, subject = shown[one.answer.id], f"answer/{one.answer.id}"
                if text is None or subject in now.disputed or (text and one.answer.rubric):
                    continue
                if (was := now.agreed.get(subject)) and "doubt" not in was:
                    is_own = any(opinion.id in own for opinion in now.opinions[subject])
                    if is_own or was.get("reading") == text:
                        continue
                    beside.add(subject)
                values[subject] = {"reading": _text(text)}
            self._save(now, f"confirmed {counted(len(values), 'answers')}", values, beside=beside)

    def set_reading(self, answer: str, text: str) -> None:
        """A typed reading, one of `others`, or a cell of the grid. Empty text is a blank."""
        self._decide([answer], "typed", lambda _: {"reading": _text(text)})

    def set_right(self, answers: Iterable[str]) -> None:
        """Each says its paper's right answer."""

        def value(one: Settled) -> Value:
            answer = one.answer
            return {"marks": answer.points} if answer.rubric else {"reading": answer.right}

        self._decide(answers, "marked as right", value)

    def set_wrong(self, answers: Iterable[str]) -> None:
        """No marks, whatever each says. Later parts that could follow from it go to a person."""
        self._decide(answers, "marked as wrong", lambda _: {"marks": 0})

    def give_marks(self, answers: Iterable[str], marks: float) -> None:
        def value(one: Settled) -> Value:
            answer = one.answer
            _require_marks(marks, answer.points)
            # Full marks for a wrong answer may mean that it was misread.
            is_read = answer.kind in ("close", "may follow") or (
                answer.kind == "mistake" and marks < answer.points
            )
            return _with_reading({"marks": marks}, answer.reading if is_read else one.taken)

        self._decide(answers, f"gave {marks} to", value)

    def tick(self, answers: Iterable[str], points: Iterable[int]) -> None:
        """Mark written answers by the indexes of the `rubric` points made, which weigh alike."""
        made = sorted(set(points))

        def value(one: Settled) -> Value:
            rubric = one.answer.rubric
            if not rubric or not set(made) <= set(range(len(rubric))):
                raise InputError(f"{one.answer.name} has no such marking point.")
            share = len(made) / len(rubric)
            marks = one.answer.points if share == 1 else round(one.answer.points * share, 2)
            return _with_reading({"marks": marks, "ticked": made}, one.taken)

        self._decide(answers, "ticked the points of", value)

    def comment(self, answers: Iterable[str], text: str) -> None:
        """Empty text removes it."""
        said = {"text": _text(text)} if text.strip() else None
        self._decide(answers, "commented on", lambda _: said, "comment")

    def reopen(self, answers: Iterable[str]) -> None:
        """Take back what any person decided of them, as when a cell of the grid is emptied."""
        self._decide(answers, "reopened", lambda _: None)

    def set_credit(self, part: str, what: str, marks: float | None) -> None:
        """A rule for every version. None goes back to the spec's.

        `what` is a `Group.credit`; or "partial", with 1 or 0, for part marks on a `multi`,
        `order` or `match`.
        """
        with self._open() as now:
            values: dict[str, Value] = {}
            for one in _samples(now, part):
                asked, identity = one.marked.part, one.marked.question.slot.identity
                if not what or (what == "partial" and asked.kind not in HAS_PART_MARKS):
                    raise InputError(f"{part} cannot have that rule.")
                _require_marks(marks or 0, 1 if what == "partial" else asked.points)
                for on, mistake in _targets(what):
                    rule = {"on": on, "mistake": mistake, "question": identity, "part": asked.label}
                    worth = {"share" if what == "partial" else "marks": marks}
                    subject = (
                        f"credit/{identity[0]}#{identity[1] + 1}/{asked.label}/{mistake or on}"
                    )
                    values[subject] = None if marks is None else rule | worth
            if not values:
                raise InputError(f'no booklet has a part "{part}".')
            self._save(now, f"set the credit for {what} in {part}", values)

    def name_booklet(self, booklet: str, student: Student | None, *, move: bool = False) -> None:
        """A student who has another booklet is refused; with `move`, that one loses its name."""
        with self._open() as now:
            label = _found(now.booklets, booklet, "booklet").label
            values: dict[str, Value] = {}
            for other in _homes(now, student, booklet):
                if not move:
                    raise _taken(other, can_move=True)
                values[f"student/{other.id}"] = _student(None)
            values[f"student/{booklet}"] = _student(student)
            self._save(now, f"named a booklet of paper {label}", values, [now.versions[label]])

    def add_booklet(self, label: str, student: Student) -> str:
        """A row of the grid for a student who sat that paper. Gives its id."""
        with self._open() as now:
            version = _found(now.versions, label, "paper")
            if not student_key(student):
                raise InputError("the student has no name or id.", "Type one.")
            id, values = typed_booklet(version, student)
            if others := _homes(now, student, id):
                raise _taken(others[0], can_move=False)
            self._save(now, f"added a booklet of paper {label}", values, [version])
            return id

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
        with self._open() as now:
            sheets = [_found(now.pages, id, "page") for id in pages]
            home = _found(now.booklets, booklet, "booklet") if booklet else None
            label = home.label if home else label or next((s.label for s in sheets if s.label), "")
            version = _found(now.versions, label, "paper")
            values = placements(sheets, home, version, number, now.length(label, home), replace)
            self._save(now, f"placed {counted(len(sheets), 'pages')}", values, [version])

    def add_extra(self, pages: Iterable[str], booklet: str) -> None:
        with self._open() as now:
            _found(now.booklets, booklet, "booklet")
            self._put(now, pages, "added as extra sheets", {"as": "extra", "booklet": booklet})

    def set_aside(self, pages: Iterable[str]) -> None:
        with self._open() as now:
            self._put(now, pages, "set aside", {"as": "aside"})

    def load(self, responses: Source) -> list[str]:
        """Put a table of responses on the desk. Gives notes, as on rows that were left out."""
        sheet = read_sheet(responses, as_shown=True)
        with self._open() as now:
            rows, notes = read_responses(sheet, list(now.versions.values()))
            values, papers, more = loaded(rows, now)
            self._save(now, f"loaded {counted(len(papers), 'rows')}", values, papers)
            return notes + more

    def settle(self, disagreement: str, opinion: int) -> None:
        """Take one of its `opinions`, by index. Any other action on it settles it too."""
        with self._open() as now:
            held = now.opinions[disagreement] if disagreement in now.disputed else []
            if opinion not in range(len(held)):
                raise InputError("that disagreement has changed.", "Reload the page.")
            self._save(now, "settled a disagreement", {disagreement: held[opinion].value})

    def undo(self) -> str | None:
        """Take back this marker's last action, and say what it was; None if there is none."""
        with self._open():
            undone = {one.undoes for one in self._folder.decisions()}
            own = reversed(self._folder.decisions(self._file))
            last = next((one for one in own if not one.undoes and one.id not in undone), None)
            if last:
                self._append(what=f"undid: {last.what}", undoes=last.id)
            return last.what if last else None

    @contextmanager
    def _open(self) -> Iterator[Sitting]:
        with self._lock:
            yield self._folder.sitting()

    def _now(self) -> Sitting:
        with self._open() as now:
            return now

    def _picture(self, page: str) -> tuple[ScannedPage, bytes]:
        # A wall asks for a hundred crops at once, and a page never changes.
        scanned = self._folder.known_page(page) or _found(self._now().pages, page, "page")
        return scanned, read_bytes(picture_path(self.build, page), _LARGEST_PICTURE)

    def _decide(
        self, ids: Iterable[str], did: str, value: Callable[[Settled], Value], kind: str = "answer"
    ) -> None:
        with self._open() as now:
            chosen = _chosen(now, ids)
            values = {f"{kind}/{one.answer.id}": value(one) for one in chosen}
            where = f" in {chosen[0].answer.part}" if chosen else ""
            self._save(now, f"{did} {counted(len(chosen), 'answers')}{where}", values)

    def _put(self, now: Sitting, pages: Iterable[str], did: str, value: Value) -> None:
        values = {f"page/{_found(now.pages, id, 'page').id}": value for id in pages}
        self._save(now, f"{did} {counted(len(values), 'pages')}", values)

    def _save(
        self,
        now: Sitting,
        what: str,
        values: dict[str, Value],
        papers: Iterable[Version] = (),
        beside: Collection[str] = (),
    ) -> None:
        """The values for the subjects in `beside` supersede nothing."""
        supersedes, codes = {}, {paper.label: paper.code for paper in papers}
        for subject in values:
            if subject in now.opinions and subject not in beside:
                supersedes[subject] = tuple(opinion.id for opinion in now.opinions[subject])
            one = now.answers.get(subject.partition("/")[2])
            if one and (booklet := now.booklets.get(one.answer.booklet)):
                codes[booklet.label] = now.versions[booklet.label].code
        if values:
            self._append(what=what, values=values, supersedes=supersedes, papers=codes)

    def _own_ids(self) -> set[str]:
        return {one.id for one in self._folder.decisions(self._file)}

    def _append(self, **fields: Any) -> None:
        when = datetime.now(UTC).isoformat(timespec="microseconds")
        decision = Decision(id=secrets.token_hex(8), who=self.marker, when=when, **fields)
        append_decision(self._file, decision)


def _found(known: Mapping[str, _Item], id: str, kind: str) -> _Item:
    if id not in known:
        raise InputError(f'there is no {kind} "{id}".', "Reload the page: it may have changed.")
    return known[id]


def _chosen(now: Sitting, ids: Iterable[str]) -> list[Settled]:
    return [_found(now.answers, id, "answer") for id in ids]


def _samples(now: Sitting, part: str) -> list[Settled]:
    """An answer to each question that stands in that place."""
    answers = (now.answers[answer.id] for answer in now.by_part.get(part, ()))
    return list({one.marked.question.slot.identity: one for one in answers}.values())


def _targets(what: str) -> list[tuple[CreditFor, str]]:
    return [(_RULES[what], "")] if what in _RULES else [("mistake", id) for id in what.split("+")]


def _worth(rule: CreditRule | None, points: float) -> float | None:
    if rule is None:
        return None
    return rule.share * points if rule.marks is None else rule.marks


def _text(typed: str) -> str:
    if len(typed) > _LONGEST_TEXT:
        raise InputError(f"the text is over {_LONGEST_TEXT:,} characters.", "Shorten it.")
    return typed.strip().encode(errors="replace").decode()


def _with_reading(value: dict[str, Any], reading: str | None) -> Value:
    return value if reading is None else value | {"reading": reading}


def _require_marks(marks: float, most: float) -> None:
    if not 0 <= marks <= most:
        raise InputError(f"{marks:g} marks is not from 0 to {most:g}.")


def _student(student: Student | None) -> Value:
    return {field: _text(text) for field, text in vars(student or Student(name="")).items()}


def _homes(now: Sitting, student: Student | None, besides: str) -> list[Booklet]:
    key = student and student_key(student)
    return [b for b in now.sat if b.id != besides and b.student and student_key(b.student) == key]


def _taken(other: Booklet, *, can_move: bool) -> InputError:
    name = other.student and (other.student.name or other.student.id)
    remedy = f"Choose another student, or use {setting('move', True)}."
    remedy = remedy if can_move else "Type the answers into that booklet."
    return InputError(f"{name} already has a booklet, of paper {other.label}.", remedy)
