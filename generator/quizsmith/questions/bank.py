"""Finds the questions in a folder. The built-in bank is one such folder."""

import sys
import tomllib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.resources import files
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any, TypeVar

from quizsmith.errors import InputError, suggestion
from quizsmith.questions.crib import Crib
from quizsmith.questions.draw import Draw, stream_key
from quizsmith.questions.problem import Problem
from quizsmith.questions.question import Question
from quizsmith.record.crib import CribEntry
from quizsmith.tomlfile import validated

Kind = TypeVar("Kind")

TOPIC_FILE = "topic.toml"
CRIB_FILE = "crib.py"


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    position: float
    folder: Path


class Bank:
    """A folder of topics. A topic's files are loaded when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[str, dict[str, Question]] = {}

    @cached_property
    def topics(self) -> dict[str, Topic]:
        """In the order in which a course meets them."""
        found = []
        for path in self.folder.glob(f"*/{TOPIC_FILE}"):
            data = _read(path)
            found.append(Topic(path.parent.name, data["title"], data["position"], path.parent))
        return {topic.name: topic for topic in sorted(found, key=lambda t: (t.position, t.name))}

    @property
    def questions(self) -> list[Question]:
        return [question for name in self.topics for question in self.in_topic(name)]

    @property
    def exams(self) -> dict[str, Path]:
        """The ready-made specs."""
        return {path.stem: path for path in sorted(self.folder.glob("exams/*.toml"))}

    def topic(self, name: str) -> Topic:
        if name.casefold() not in self.topics:
            raise InputError(f'no topic "{name}". {suggestion(name, self.topics)}')
        return self.topics[name.casefold()]

    def in_topic(self, name: str) -> list[Question]:
        """From the easiest to the hardest."""
        return list(self._load(self.topic(name)).values())

    def question(self, id: str) -> Question:
        topic = self.topics.get(id.casefold().partition(".")[0])
        if topic and (found := self._load(topic).get(id.casefold())):
            return found
        known = [question.id for question in self.questions]
        named = [full for full in known if full.partition(".")[2] == id.casefold()]
        advice = suggestion(id, known, "`quizsmith list` shows them all.")
        if named:
            advice = f'Did you mean "{named[0]}"?'
        elif id.casefold() in self.topics:
            advice = f"That is a topic: `quizsmith list --topic {id}` shows its questions."
        raise InputError(f'no question "{id}". {advice}')

    def crib(self, topics: Collection[str]) -> list[CribEntry]:
        """The entries of those topics, in course order. One that two topics share comes once."""
        found: dict[Crib, CribEntry] = {}
        for topic in self.topics.values():
            if topic.name in topics and (topic.folder / CRIB_FILE).exists():
                for entry in self._defined(topic.folder / CRIB_FILE, Crib):
                    if entry not in found:
                        found[entry] = entry.record(topic.title)
        return list(found.values())

    def _defined(self, path: Path, kind: type[Kind]) -> list[Kind]:
        module = import_module(f"{self._package}.{path.parent.name}.{path.stem}")
        return [value for value in vars(module).values() if isinstance(value, kind)]

    def _load(self, topic: Topic) -> dict[str, Question]:
        if topic.name not in self._loaded:
            sources: dict[str, Path] = {}
            found = []
            for path in sorted(topic.folder.iterdir()):
                for question in self._questions_in(path):
                    if question.id in sources:
                        raise InputError(
                            f'{sources[question.id]} and {path} both define "{question.id}". '
                            "Rename one."
                        )
                    if question.topic != topic.name:
                        raise InputError(f'{path}: the id must start with "{topic.name}."')
                    sources[question.id] = path
                    found.append(question)
            found.sort(key=lambda q: (("intro", "core", "hard").index(q.level), q.id))
            self._loaded[topic.name] = {question.id: question for question in found}
        return self._loaded[topic.name]

    def _questions_in(self, path: Path) -> Iterator[Question]:
        if path.name.startswith(("_", ".")) or path.name in (TOPIC_FILE, CRIB_FILE):
            return
        if path.suffix == ".toml":
            yield _concept(path)
        elif path.suffix == ".py":
            yield from self._defined(path, Question)

    @cached_property
    def _package(self) -> str:
        """The folder as a package of its own, so that its files can import one another."""
        name = f"quizsmith_bank_{stream_key(str(self.folder)) % 16**8:08x}"
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(self.folder)]
        sys.modules.setdefault(name, module_from_spec(spec))
        return name


@cache
def built_in() -> Bank:
    return Bank(Path(str(files("quizsmith.question_bank"))))


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _concept(path: Path) -> Question:
    """Only the heading is read now: listing a bank should not wait for pydantic."""
    data = _read(path)

    @cache
    def poser() -> Callable[[Draw], Problem]:
        from quizsmith.questions.concept import Concept

        return validated(Concept, data, str(path)).pose

    items = sum(len(part.get("item", [])) for part in data.get("part", []))
    return Question(
        data["id"],
        data["title"],
        data["minutes"],
        data.get("level", "core"),
        space=max(1, items + len(data.get("case", []))),
        pose=lambda draw: poser()(draw),
        is_concept=True,
    )
