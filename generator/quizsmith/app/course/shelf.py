"""The questions that a course folder can use: the built-in ones, and those in `questions/`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from quizsmith.app.course.exams import QUESTIONS, id_of
from quizsmith.exam.approvals import is_approved, real
from quizsmith.questions.bank import TOPIC_FILE, Bank, built_in, edition, holds_python
from quizsmith.questions.question import Question
from quizsmith.questions.toml.loading import questions_in
from quizsmith.record.question import DrawnQuestion
from quizsmith.runtime.errors import InputError, action
from quizsmith.runtime.tomlfile import faults_of, read_toml


@dataclass(frozen=True)
class Entry:
    question: Question
    is_own: bool = False
    file: str = ""
    """The key of its file, if that is the folder's own TOML."""

    @property
    def is_toml(self) -> bool:
        return self.question.form != "python"

    @cached_property
    def sample(self) -> DrawnQuestion | None:
        """To search in. A question that fails to draw says why when it is opened."""
        with suppress(InputError):
            return self.question.sample("catalog").record()
        return None


@dataclass(frozen=True)
class Shelf:
    topics: dict[str, str]
    """Titles by name, in the order of a course."""
    entries: list[Entry]
    files: dict[str, Path]
    """The folder's TOML questions, by a key that an address can hold."""
    faults: dict[str, InputError]
    """By the key of the file; under "", of the folder as a whole."""
    notes: list[str]

    def entry(self, id: str) -> Entry:
        for entry in self.entries:
            if entry.question.id == id:
                return entry
        raise InputError(f'no question "{id}".', "It may have been renamed. Search for it.")


def own_folder(folder: Path) -> Path:
    own = folder / QUESTIONS
    if not real(own).is_relative_to(real(folder)):
        raise InputError(
            "this is a link that leads out of the folder being served.",
            "Put a copy in its place.",
            file=own.name,
        )
    return own


def shelf_of(folder: Path) -> Shelf:
    """A broken file hides no other. Python is run only if it is already approved."""
    try:
        own = own_folder(folder)
        return _shelf(own, edition(own), is_approved(own))
    except InputError as fault:
        return Shelf(_titles(built_in()), _built_in(), {}, {"": fault}, [])


@cache
def _built_in() -> list[Entry]:
    return list(map(Entry, built_in().questions))


def _titles(bank: Bank) -> dict[str, str]:
    return {name: topic.title for name, topic in bank.topics.items()}


@lru_cache(maxsize=4)
def _shelf(own: Path, _edition: str, may_run: bool) -> Shelf:
    topics, entries = _titles(built_in()), list(_built_in())
    usual = len(entries)
    files, faults, notes = {}, {}, []
    for path in _toml_files(own):
        key = id_of(path)
        try:
            with faults_of(path):
                found = questions_in(read_toml(path), path, own)
            if not found:
                continue
            entries += [Entry(question, True, key) for question in found]
        except InputError as fault:
            faults[key] = fault
        files[key] = path
    if holds_python(own) and not may_run:
        notes.append(
            "The Python questions in this folder are left out, since Python can do anything that "
            f"you can. If you trust them, run {action('approve', own.name)} in a terminal, "
            "in this folder."
        )
    elif not faults:
        try:
            bank = Bank((*built_in().folders, own))
            entries += [Entry(q, True) for q in bank.own_questions if q.form == "python"]
            topics = _titles(bank)
        except InputError as fault:
            faults[""] = fault
    replaced = {e.question.id for e in entries[usual:]} & {e.question.id for e in entries[:usual]}
    entries[:usual] = [entry for entry in entries[:usual] if entry.question.id not in replaced]
    notes += [f'"{id}" is your own question, and not the built-in one.' for id in sorted(replaced)]
    for entry in entries:
        name = entry.question.topic
        topics.setdefault(name, re.sub("[-_]", " ", name).capitalize())
    for problem in faults.values():
        problem.file = problem.file.removeprefix(str(own.parent)).lstrip("/\\")
    return Shelf(topics, entries, files, faults, notes)


def _toml_files(own: Path) -> list[Path]:
    return [
        path
        for path in sorted(own.rglob("*.[tT][oO][mM][lL]"))
        if path.name != TOPIC_FILE
        and not any(part[0] in "._~#" or part == "output" for part in path.relative_to(own).parts)
        and path.is_file()
        and real(path).is_relative_to(real(own))
    ]
