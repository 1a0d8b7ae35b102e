"""What markers decided, in a build's folder `decisions`: files of JSON lines that only grow."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import read_bytes
from quizsmith.runtime.writing import as_advice

DECISIONS = "decisions"
FORMAT = 1

Value = dict[str, Any] | None
"""None takes back whatever was decided."""

_LARGEST = 10**9


@dataclass(frozen=True, kw_only=True)
class Decision:
    """One action, on one line, so that a kill keeps all of it or none."""

    format: int = FORMAT
    id: str
    who: str
    when: str
    what: str
    values: dict[str, Value] = field(default_factory=dict)
    """By subject, such as one part on one scanned page."""
    supersedes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By subject, the ids of the decisions that this one replaces."""
    undoes: str = ""
    papers: dict[str, str] = field(default_factory=dict)
    """The codes, by label, of the papers that it concerns."""


@dataclass(frozen=True)
class Opinion:
    id: str
    who: str
    when: str
    value: Value


def append_decision(path: Path, decision: Decision) -> None:
    with as_advice(path):
        path.parent.mkdir(exist_ok=True)
        with path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            is_torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * is_torn + to_json(decision).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())


def decision_files(build: Path) -> list[Path]:
    """With the copies that a synced folder makes of a file that changed in two places."""
    return sorted(path for path in (build / DECISIONS).glob("[!.]*.jsonl*") if path.is_file())


def read_decisions(path: Path) -> tuple[list[Decision], list[int]]:
    """Also gives the numbers of the lines that are torn or damaged."""
    from pydantic import TypeAdapter

    reader, found, damaged = TypeAdapter(Decision), [], []
    for number, line in enumerate(read_bytes(path, _LARGEST).splitlines(), 1):
        try:
            data = json.loads(line)
            if data["format"] > FORMAT:
                raise InputError("a newer quizsmith wrote it.", "Upgrade quizsmith.", file=path)
            found.append(reader.validate_python(data))
        except (ValueError, KeyError, TypeError):
            damaged += [number] * bool(line.strip())
    return found, damaged


def standing(decisions: Iterable[Decision]) -> dict[str, list[Opinion]]:
    """By subject, what is neither undone nor superseded, the oldest first."""
    by_id = {one.id: one for one in sorted(decisions, key=lambda one: (one.when, one.id))}
    undone = {one.undoes for one in by_id.values()}
    live = [one for one in by_id.values() if one.id not in undone]
    # What an undone decision replaced stays replaced, if that decision was replaced in turn.
    replaced: set[tuple[str, str]] = set()
    waiting = [
        (subject, id) for one in live for subject, ids in one.supersedes.items() for id in ids
    ]
    while waiting:
        subject, id = pair = waiting.pop()
        if pair not in replaced and id in undone and id in by_id:
            waiting += [(subject, older) for older in by_id[id].supersedes.get(subject, ())]
        replaced.add(pair)
    found = defaultdict(list)
    for one in live:
        for subject, value in one.values.items():
            if (subject, one.id) not in replaced:
                found[subject].append(Opinion(one.id, one.who, one.when, value))
    return dict(found)


def differ(opinions: list[Opinion]) -> bool:
    return any(opinion.value != opinions[0].value for opinion in opinions)
