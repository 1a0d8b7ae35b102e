"""Searches a course folder's questions, and tells which its exams have asked."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from quizsmith.app.course.shelf import Entry, Shelf
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.errors import InputError


@dataclass(frozen=True)
class Search:
    """An empty field rules nothing out."""

    words: str = ""
    topic: str = ""
    level: str = ""
    minutes: float | None = None
    """At most."""
    kind: str = ""
    """Of any of its parts."""
    is_used: bool | None = None
    is_own: bool | None = None


def find(shelf: Shelf, search: Search, used: Collection[str]) -> dict[str, list[Entry]]:
    """By the title of their topic."""
    found: dict[str, list[Entry]] = {title: [] for title in shelf.topics.values()}
    for entry in shelf.entries:
        question, topic = entry.question, shelf.topics[entry.question.topic]
        if (
            search.topic in ("", question.topic)
            and search.level in ("", question.level)
            and question.minutes <= (search.minutes or question.minutes)
            and search.is_used in (None, question.id in used)
            and search.is_own in (None, entry.is_own)
            and (not search.kind or search.kind in _kinds(entry))
            and all(word in _text(entry, topic) for word in _plain(search.words).split())
        ):
            found[topic].append(entry)
    return {topic: entries for topic, entries in found.items() if entries}


def uses(builds: Iterable[Path]) -> dict[str, list[str]]:
    """The titles of the exams that have asked each question. A damaged record tells nothing."""
    found: dict[str, list[str]] = {}
    for record in (build / RECORD_NAME for build in builds):
        with suppress(OSError, InputError):
            title, ids = _asked(record, record.stat().st_mtime_ns)
            for id in ids:
                found[id] = list(dict.fromkeys([*found.get(id, []), title]))
    return found


@lru_cache(maxsize=512)
def _asked(record: Path, _modified: int) -> tuple[str, list[str]]:
    """Versions share their questions, and a record has one a line, so two lines will do."""
    with suppress(ValueError, LookupError, TypeError), record.open(encoding="utf-8") as file:
        start = json.loads(file.readline() + file.readline().rstrip(",\n") + "]}")
        return start["heading"]["title"], [q["id"] for q in start["versions"][0]["questions"]]
    exam = read_record(record)
    return exam.heading.title, [question.id for question in exam.versions[0].questions]


def _kinds(entry: Entry) -> set[str]:
    return {part.kind for part in entry.sample.parts} if entry.sample else set()


def _text(entry: Entry, topic: str) -> str:
    drawn = entry.sample
    asked = [drawn.prompt, *(part.prompt for part in drawn.parts)] if drawn else []
    return _plain(" ".join([entry.question.id, entry.question.title, topic, *asked]))


def _plain(text: str) -> str:
    """So that "kmeans" finds "k-means", and "standardize" finds "standardise"."""
    return text.casefold().replace("-", "").replace("–", "").replace("iz", "is")
