"""Finds the questions in folders. The built-in bank is one such folder."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType
from typing import Any

import tomli

from quizsmith.questions.crib import Crib, derived_entry
from quizsmith.questions.question import Question
from quizsmith.questions.snapshot import Snapshot, snapshot_of
from quizsmith.questions.toml.loading import questions_in
from quizsmith.record.crib import CribEntry
from quizsmith.runtime.errors import InputError, action, in_own_code, setting, suggestion
from quizsmith.runtime.tomlfile import faults_of, read_toml

TOPIC_FILE = "topic.toml"
CRIB_FILE = "crib.py"
ID = re.compile(r"[a-z0-9][a-z0-9_-]*\.[a-z0-9][a-z0-9_-]*")
ID_FORM = (
    "should be a topic, a dot and a name, in small letters, digits and hyphens: "
    '"finance.compound-interest".'
)

_BUILT_IN = Path(str(files("quizsmith.question_bank")))
_NOT_QUESTIONS = ("output", "venv", "node_modules", "__pycache__")
_MOST_FILES = 5000
_LAST = 1000


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    position: float = _LAST


@dataclass(frozen=True)
class _File:
    path: Path
    root: Path
    topic: str | None
    """That of its folder's topic.toml. Such a file is loaded only when its topic is needed."""
    snapshot: Snapshot | None = None

    def toml(self) -> dict[str, Any]:
        if not self.snapshot:
            # It is tomllib, compiled. `list` reads every built-in file.
            return tomli.loads(self.path.read_text("utf-8"))
        return read_toml(self.path, self.snapshot.sources.get(self.path.absolute()))


class Bank:
    """Folders of questions, which share one set of ids. It sees no edit made after it is opened."""

    def __init__(self, folders: tuple[Path, ...], own: tuple[_File, ...] | None = None) -> None:
        self.folders = folders
        self._own = tuple(_own_files(folders)) if own is None else own
        self._loaded: dict[str, dict[str, Question]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A worker process opens it again, once, from the same snapshots."""
        return _opened, (self.folders, self._own)

    @cached_property
    def topics(self) -> dict[str, Topic]:
        """In the order in which a course meets them."""
        found = {
            q.topic: Topic(q.topic, re.sub("[-_]", " ", q.topic).capitalize()) for q in self._loose
        }
        # A user's own title for a topic wins, and of several folders the first.
        for file in [*(f for f in self._files if not f.snapshot), *reversed(self._own)]:
            if file.path.name == TOPIC_FILE and file.topic:
                data = file.toml()
                usual = found[file.topic].position if file.topic in found else _LAST
                title, position = data.get("title"), data.get("position", usual)
                if not isinstance(title, str) or not isinstance(position, int | float):
                    raise InputError('give title = "…", and a number for position.', file=file.path)
                found[file.topic] = Topic(file.topic, title, position)
        return {t.name: t for t in sorted(found.values(), key=lambda t: (t.position, t.name))}

    @property
    def questions(self) -> list[Question]:
        return [question for name in self.topics for question in self.in_topic(name)]

    @property
    def own_questions(self) -> list[Question]:
        """Those that are not built in."""
        own = self._own
        names = {file.topic for file in own} | {question.topic for question in self._loose}
        found = (q for name in self.topics if name in names for q in self.in_topic(name))
        return [question for question in found if question.source in {file.path for file in own}]

    def topic(self, name: str) -> Topic:
        if name.casefold() not in self.topics:
            raise InputError(f'no topic "{name}".', suggestion(name, self.topics))
        return self.topics[name.casefold()]

    def in_topic(self, name: str) -> list[Question]:
        """From the easiest to the hardest."""
        return list(self._load(self.topic(name).name).values())

    def question(self, id: str, more: str = f"; {setting('banks')} adds your own") -> Question:
        topic = id.casefold().partition(".")[0]
        if topic in self.topics and (found := self._load(topic).get(id.casefold())):
            return found
        known = [question.id for question in self.questions]
        named = [full for full in known if full.partition(".")[2] == id.casefold()]
        advice = suggestion(id, known, f"{action('list_questions')} shows them all{more}.")
        if named:
            advice = f'Did you mean "{named[0]}"?'
        elif id.casefold() in self.topics:
            advice = f"That is a topic: {action('list_questions')} shows its questions."
        raise InputError(f'no question "{id}".', advice)

    def notes(self, ids: Iterable[str]) -> list[str]:
        """Which of these questions stand in for built-in ones."""
        wanted = set(ids)
        return [note for q in self.own_questions if q.id in wanted for note in q.notes]

    def crib(self, topics: Collection[str], secret: Collection[str] = ()) -> list[CribEntry]:
        """The entries of those topics, in course order. A question with none gets one made.

        One whose id is `secret` gives only the line that its author wrote for crib sheets.
        """
        found: dict[object, CribEntry] = {}
        cribs = [file for file in self._files if file.path.name == CRIB_FILE]
        for topic in (topic for topic in self.topics.values() if topic.name in topics):
            replaced = {q.id for q in self.in_topic(topic.name) if q.replaces_built_in}
            written = [
                (entry, {*entry.questions} - (set() if file.snapshot else replaced))
                for file in cribs
                if file.topic in (topic.name, None)
                for entry in vars(_module(file)).values()
                if isinstance(entry, Crib)
                and any(id.startswith(f"{topic.name}.") for id in entry.questions)
            ]
            found |= {e: e.record(topic.title) for e, ids in written if ids and e not in found}
            covered = {id for _, ids in written for id in ids}
            for question in self.in_topic(topic.name):
                if question.id not in covered and (
                    made := derived_entry(question, topic.title, is_secret=question.id in secret)
                ):
                    found[question.id] = made
        return list(found.values())

    @cached_property
    def _files(self) -> list[_File]:
        return [*(_files_in(_BUILT_IN) if _BUILT_IN in self.folders else ()), *self._own]

    @cached_property
    def _loose(self) -> list[Question]:
        return [q for file in self._files if file.topic is None for q in _questions_in(file)]

    def _load(self, topic: str) -> dict[str, Question]:
        if topic not in self._loaded:
            filed = [q for file in self._files if file.topic == topic for q in _questions_in(file)]
            found: dict[str, Question] = {}
            own = {file.path for file in self._own}
            for question in [*filed, *(q for q in self._loose if q.topic == topic)]:
                # Built-in files come first. The user's wins, so a growing bank breaks nobody's.
                first = found.get(question.id)
                if first and (first.source in own or question.source not in own):
                    raise InputError(
                        f'{first.source} and {question.source} both define "{question.id}".',
                        "Give one another id.",
                    )
                found[question.id] = (
                    replace(question, replaces_built_in=True) if first else question
                )
            ordered = sorted(
                found.values(), key=lambda q: (("intro", "core", "hard").index(q.level), q.id)
            )
            self._loaded[topic] = {question.id: question for question in ordered}
        return self._loaded[topic]


def built_in() -> Bank:
    return _opened((_BUILT_IN,), ())


def ready_made_exams() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_BUILT_IN.glob("exams/*.toml"))}


def with_folders(folders: Iterable[Path]) -> Bank:
    """The built-in bank, and these. Their faults of form, and any clash of ids, are raised now."""
    own = {folder.resolve(): folder for folder in folders}
    for folder in own.values():
        if not folder.is_dir():
            raise InputError(
                "there is no such folder of questions.", "Check the path.", file=folder
            )
    # A folder inside another would define everything twice.
    outermost = [f for real, f in own.items() if not any(other in real.parents for other in own)]
    bank = Bank((_BUILT_IN, *outermost)) if own else built_in()
    if own and not bank.own_questions:
        raise InputError(
            "it holds no questions.", f"{action('new')} starts one.", file=outermost[0]
        )
    return bank


def holds_python(folder: Path) -> bool:
    """Whether opening it would run code. A helper module runs only if one of these does."""
    return any(file.path.suffix.casefold() == ".py" for file in _files_in(folder))


def edition(folder: Path) -> str:
    """It changes whenever a file there is saved, other than a PDF."""
    return _snapshot(folder).package


@cache
def _opened(folders: tuple[Path, ...], own: tuple[_File, ...]) -> Bank:
    return Bank(folders, own)


def _own_files(folders: Iterable[Path]) -> Iterator[_File]:
    for root in (folder for folder in folders if folder != _BUILT_IN):
        snapshot = _snapshot(root)
        yield from (replace(file, snapshot=snapshot) for file in _files_in(root))


def _snapshot(root: Path) -> Snapshot:
    paths = (Path(folder, name) for folder, names in _walk(root, ".") for name in sorted(names))
    wanted = (p for p in paths if p.name[0] != "." and p.suffix not in (".pdf", ".partial"))
    return snapshot_of(root, wanted)


def _walk(root: Path, hidden: str) -> Iterator[tuple[str, list[str]]]:
    """Each folder with its files, but none that starts with a `hidden` character."""
    seen = 0
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(
            s for s in subfolders if s[0] not in hidden and s not in _NOT_QUESTIONS
        )
        seen += len(names) + 1
        if seen > _MOST_FILES:
            raise InputError(
                f"it holds over {_MOST_FILES:,} files.",
                "Name just the questions' folder.",
                file=root,
            )
        yield folder, names


def _files_in(root: Path) -> Iterator[_File]:
    for folder, names in _walk(root, "._"):
        topic = Path(folder).resolve().name.casefold() if TOPIC_FILE in names else None
        for path in (Path(folder, name) for name in sorted(names) if name[0] not in "._~#"):
            if path.suffix.casefold() in (".toml", ".py") and path.is_file():
                if root != _BUILT_IN and not path.resolve().is_relative_to(root.resolve()):
                    raise InputError(
                        "it links to a file outside the folder.", "Copy it in.", file=path
                    )
                yield _File(path, root, topic)


def _questions_in(file: _File) -> list[Question]:
    if file.path.name in (TOPIC_FILE, CRIB_FILE):
        return []
    if file.path.suffix.casefold() == ".toml":
        with faults_of(file.path):
            found = questions_in(file.toml(), file.path, file.root, is_built_in=not file.snapshot)
    else:
        module = _module(file)
        defined = (value for value in vars(module).values() if isinstance(value, Question))
        found = [q.at(file.path) for q in defined if q.pose.__module__ == module.__name__]
    for question in found:
        if not ID.fullmatch(question.id):
            raise InputError(f'the id "{question.id}" {ID_FORM}', file=file.path)
        if file.topic not in (None, question.topic):
            raise InputError(
                f'in this folder, the id must start with "{file.topic}."', file=file.path
            )
    return found


def _module(file: _File) -> ModuleType:
    names = file.path.relative_to(file.root).with_suffix("").parts
    if any("." in name for name in names):
        raise InputError(
            "Python cannot load a name with a dot in it.", "Rename it.", file=file.path
        )
    try:
        if file.snapshot:
            return file.snapshot.module(names)
        return import_module(".".join(["quizsmith.question_bank", *names]))
    except Exception as fault:  # A question's code may raise anything.
        raise in_own_code(fault, file.path) from None
