"""Starts and changes an exam's spec. A change is checked first, and never overwrites another."""

import re
import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from threading import Lock

from quizsmith.app.course.exam_draft import Draft, course_bank, open_draft, revision_of
from quizsmith.app.course.exams import OUTPUT, QUESTIONS
from quizsmith.app.course.spec_text import Changes, SpecText, cut
from quizsmith.exam.choosing import fill_time
from quizsmith.exam.limits import MOST_MINUTES
from quizsmith.exam.ready_made import editable_copy
from quizsmith.exam.spec import Spec
from quizsmith.questions.bank import Bank
from quizsmith.questions.question import Question
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import decode, read_bytes
from quizsmith.runtime.tomlfile import LARGEST, read_toml
from quizsmith.runtime.writing import write_file

Edit = Callable[[SpecText], SpecText]

_saving = Lock()


@dataclass(frozen=True)
class Saved:
    before: bytes
    revision: str
    """Of what was saved."""


def start_quiz(folder: Path, topics: Sequence[str], minutes: float) -> Path:
    picked = _filling(course_bank(folder), topics, minutes, ())
    blank = cut("").with_heading({"title": picked.title, "minutes": minutes})
    return _start(folder, "quiz", lambda path: _adding(path, blank, _ids(picked)))


def start_midterm(folder: Path) -> Path:
    return _start(folder, "midterm", lambda _: cut(editable_copy("midterm")))


def start_blank(folder: Path) -> Path:
    return _start(folder, "exam", lambda _: cut('title = "New exam"'))


def add(spec: Path, id: str, revision: str | None = None) -> Saved:
    """At the end. It needs no `revision`, since it changes nothing that is there."""
    return _save(spec, revision, lambda text: _adding(spec, text, [id]))


def fill(spec: Path, revision: str, topics: Sequence[str], minutes: float) -> Saved:
    """Adds about `minutes` of questions that the exam does not have yet."""

    def edit(text: SpecText) -> SpecText:
        draft = open_draft(spec)
        taken = [question.id for row in draft.rows for question in row.questions]
        picked = _filling(bank_for(spec, draft), topics, minutes, taken)
        return _adding(spec, text, _ids(picked))

    return _save(spec, revision, edit)


def bank_for(spec: Path, draft: Draft) -> Bank:
    """The questions that can be added."""
    return draft.bank if draft.spec.banks else course_bank(spec.parent)


def set_heading(spec: Path, revision: str, changes: Changes) -> Saved:
    with _unplaced(spec):
        return _save(spec, revision, lambda text: text.with_heading(changes))


def set_question(spec: Path, revision: str, index: int, changes: Changes) -> Saved:
    with _unplaced(spec):
        return _save(spec, revision, lambda text: text.with_question(index, changes), index)


def remove(spec: Path, revision: str, index: int) -> Saved:
    """Even from a broken spec, which may have several questions at fault."""

    def edit(text: SpecText) -> SpecText:
        text = _passing_section(text, index)
        return text.in_order([n for n in range(len(text.questions)) if n != index])

    return _save(spec, revision, edit, index, is_checked=False)


def move(spec: Path, revision: str, index: int, *, up: bool) -> Saved:
    """One place. At the edge of a section, that takes it into the next one."""

    def edit(text: SpecText) -> SpecText:
        order, later = list(range(len(text.questions))), index if up else index + 1
        if not 0 < later < len(order):
            return text
        if (title := text.value(later, "section")) is not None:
            if up:
                return _passing_section(text, index)
            return _with_section(_with_section(text, later, None), index, title)
        order[later - 1 : later + 1] = later, later - 1
        return _passing_section(text, later - 1).in_order(order)

    return _save(spec, revision, edit, index)


def move_section(spec: Path, revision: str, index: int, *, up: bool) -> Saved:
    """The one that starts at question `index`, past its neighbour."""

    def edit(text: SpecText) -> SpecText:
        size = len(text.questions)
        edges = [n for n in range(size) if not n or text.value(n, "section") is not None]
        first = sum(edge <= index for edge in edges) - 1 - up
        if not 0 <= first < len(edges) - 1:
            return text
        start, middle, end = [*edges, size][first : first + 3]
        if text.value(start, "section") is None:
            text = _with_section(text, start, "")
        runs = (range(start), range(middle, end), range(start, middle), range(end, size))
        return text.in_order([n for run in runs for n in run])

    return _save(spec, revision, edit, index)


def undo(spec: Path, saved: Saved) -> str:
    """Gives the revision that it goes back to."""
    with _saving:
        _replace(spec, saved.revision, saved.before)
    return revision_of(saved.before)


def _start(folder: Path, kind: str, written: Callable[[Path], SpecText]) -> Path:
    """Not quiz-2, which is what the second build of quiz is called."""
    with _saving:
        taken = {p.stem.casefold() for p in (*folder.glob("*.toml"), *folder.glob(f"{OUTPUT}/*"))}
        path = folder / next(f"{kind}{n}.toml" for n in count(1) if f"{kind}{n}" not in taken)
        data = str(written(path)).encode()
        open_draft(path, data)
        write_file(path, data)
    return path


def _save(
    spec: Path, revision: str | None, edit: Edit, index: int | None = None, is_checked: bool = True
) -> Saved:
    with _saving:
        before = _unchanged(spec, revision)
        read_toml(spec, before)
        typed = decode(before, str(spec))
        text = cut(re.sub(r"\r\n?", "\n", typed))
        if index is not None and not 0 <= index < len(text.questions):
            raise InputError("the exam has no such question.", "Reload the page.")
        after = str(edit(text)).replace("\n", "\r\n" if "\r\n" in typed else "\n").encode()
        if is_checked or _is_sound(spec, before):
            open_draft(spec, after)
        _replace(spec, revision_of(before), after)
    return Saved(before, revision_of(after))


@contextmanager
def _unplaced(spec: Path) -> Iterator[None]:
    """A refused value is not in the file, so its place there would mislead."""
    try:
        yield
    except InputError as fault:
        if fault.file == str(spec) and fault.place:
            raise InputError(fault.cause, fault.remedy) from None
        raise


def _is_sound(spec: Path, data: bytes) -> bool:
    with suppress(InputError):
        return bool(open_draft(spec, data))
    return False


def _replace(spec: Path, revision: str, data: bytes) -> None:
    _unchanged(spec, revision)
    write_file(spec, data)


def _unchanged(spec: Path, revision: str | None) -> bytes:
    data = read_bytes(spec, LARGEST)
    if revision not in (None, revision_of(data)):
        raise InputError(
            "this exam was changed in another tab or program, so your change is not saved.",
            "Reload the page to see it as it stands, and make your change again.",
        )
    return data


def _adding(spec: Path, text: SpecText, ids: Sequence[str]) -> SpecText:
    draft = open_draft(spec, str(text).encode())
    for id in ids:
        text = text.adding(id)
    try:
        for id in ids:
            draft.bank.question(id)
    except InputError:
        if (spec.parent / QUESTIONS).is_dir() and QUESTIONS not in draft.spec.banks:
            return text.with_heading({"banks": [*draft.spec.banks, QUESTIONS]})
    return text


def _passing_section(text: SpecText, index: int) -> SpecText:
    """A section that starts at `index` then starts at the next question, or is gone if empty."""
    title, following = text.value(index, "section"), index + 1
    if title is None:
        return text
    if following < len(text.questions) and text.value(following, "section") is None:
        text = _with_section(text, following, title)
    return _with_section(text, index, None)


def _with_section(text: SpecText, index: int, title: str | None) -> SpecText:
    return text.with_question(index, {"section": None if title is None else str(title)})


def _filling(bank: Bank, topics: Sequence[str], minutes: float, taken: Collection[str]) -> Spec:
    if not topics:
        raise InputError("no topic is ticked.", "Tick one or more.")
    if not 1 <= minutes <= MOST_MINUTES:
        raise InputError(f"the minutes must be from 1 to {MOST_MINUTES:,}.")

    class Unasked(Bank):
        def in_topic(self, name: str) -> list[Question]:
            return [question for question in bank.in_topic(name) if question.id not in taken]

    unasked = Unasked(bank.folders)
    if not any(map(unasked.in_topic, topics)):
        raise InputError("the exam already has every question of those topics.", "Tick another.")
    return fill_time(topics, minutes, unasked, secrets.token_hex(), ())


def _ids(spec: Spec) -> list[str]:
    return [entry.id for entry in spec.question if entry.id]
