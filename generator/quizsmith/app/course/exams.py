"""The exams of a folder, and where each stands.

NAME.toml builds into output/NAME, then output/NAME-2 and so on. A build's results go in its folder
`marked`, what students are given in output/NAME-students, and own questions in `questions`.
"""

import json
import os
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Literal

from quizsmith.app.grading.desk import Desk
from quizsmith.record.decisions import decision_files
from quizsmith.record.scans import SCANNED
from quizsmith.record.storage import RECORD_NAME
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import decode, read_bytes
from quizsmith.runtime.tomlfile import LARGEST, read_toml
from quizsmith.runtime.writing import unused

OUTPUT, QUESTIONS, MARKED = "output", "questions", "marked"
HANDED_OUT = "handed-out.json"
"""A build that holds this file was given to students."""

Stage = Literal["draft", "built", "scanned", "marked"]

_DEEPEST, _MOST_FOLDERS = 3, 3000
_SPEC_LINE = re.compile(r"""^\s*(\[\[\s*question\s*]]|question\s*=\s*\[)""", re.I | re.M)


@dataclass(frozen=True)
class CourseExam:
    folder: Path
    """The course's folder."""
    name: str
    """The stem of its spec, or else where its first build is in the folder."""
    title: str
    spec: Path | None
    builds: tuple[Path, ...]
    """Newest first."""

    @property
    def id(self) -> str:
        return id_of(self.folder / self.name)

    @property
    def current(self) -> Path | None:
        """The build that was handed out, or else the newest."""
        given = [build for build in self.builds if (build / HANDED_OUT).is_file()]
        return next(iter([*given, *filter(is_handed_out, self.builds), *self.builds]), None)

    @property
    def stage(self) -> Stage:
        if not (build := self.current):
            return "draft"
        if (build / MARKED).is_dir():
            return "marked"
        if not (answers := [*build.glob(SCANNED), *decision_files(build)]):
            return "built"
        edition = tuple(path.stat().st_mtime_ns for path in (build / RECORD_NAME, *answers))
        return "marked" if _is_all_marked(build, edition) else "scanned"

    @property
    def awaits_answers(self) -> bool:
        return self.stage == "built" and any(map(is_handed_out, self.builds))

    @property
    def next_build(self) -> Path:
        return unused(self.folder / OUTPUT / Path(self.name).name)

    @property
    def students(self) -> Path:
        return self.folder / OUTPUT / f"{Path(self.name).name or self.folder.name}-students"


def id_of(path: Path) -> str:
    return sha256(bytes(path)).hexdigest()[:10]


def is_handed_out(build: Path) -> bool:
    """Said to be, or shown to be by its scans or marks."""
    signs = (HANDED_OUT, SCANNED, MARKED)
    return any((build / name).exists() for name in signs) or bool(decision_files(build))


def course_exams(folder: Path) -> list[CourseExam]:
    """Each spec in `folder` with its builds, and then the builds that have no spec there."""
    specs = {path.stem: path for path in sorted(folder.glob("[!.]*.toml")) if _is_spec(path)}
    found = builds_in(folder)
    builds: dict[str, list[Path]] = {name: [] for name in specs}
    for build in sorted(found, key=_made, reverse=True):
        place = build.relative_to(folder).as_posix()
        first = re.sub(r"-\d+$", "", place)
        named = [re.sub(f"^{OUTPUT}/", "", name) for name in (place, first)]
        alone = first if folder / first in found else place
        builds.setdefault(next((n for n in named if n in specs), alone), []).append(build)
    return [
        CourseExam(folder, name, _title(specs.get(name), own), specs.get(name), tuple(own))
        for name, own in builds.items()
    ]


def builds_in(folder: Path) -> list[Path]:
    """Nearest first, and only so far, since the folder may be someone's whole home."""
    found, waiting = [], deque([(folder, 0)])
    for _ in range(_MOST_FOLDERS):
        if not waiting:
            break
        place, depth = waiting.popleft()
        if os.path.isfile(place / RECORD_NAME):
            found.append(place)
        elif depth < _DEEPEST:
            for inner in _folders(place):
                is_ours = folder / OUTPUT in (place, inner)
                (waiting.appendleft if is_ours else waiting.append)((inner, depth + 1))
    return sorted(found)


def _folders(folder: Path) -> list[Path]:
    with suppress(OSError), os.scandir(folder) as entries:
        inner = (entry for entry in entries if entry.is_dir(follow_symlinks=False))
        return sorted(Path(entry.path) for entry in inner if not entry.name.startswith("."))
    return []


def _is_spec(path: Path) -> bool:
    """By its look, so that a broken spec is listed and other programs' files are not."""
    with suppress(InputError):
        is_file = not path.is_symlink() and os.path.isfile(path)
        return is_file and bool(_SPEC_LINE.search(decode(read_bytes(path, LARGEST), path.name)))
    return False


@lru_cache(maxsize=256)
def _is_all_marked(build: Path, edition: tuple[int, ...]) -> bool:
    """Kept for each `edition` of its files, since a large class is slow to go through."""
    with suppress(InputError):
        now = Desk(build).summary()
        waiting = (now.left, now.disagreements, now.unknown, now.loose, now.unnamed)
        return bool(now.by_machine + now.by_person) and not any(waiting)
    return False


def _made(build: Path) -> tuple[float, int, str]:
    """Amending touches the record, so a build's age is that of its papers."""
    with suppress(OSError):
        return (build / "papers").stat().st_mtime, len(build.name), build.name
    return 0, len(build.name), build.name


def _title(spec: Path | None, builds: list[Path]) -> str:
    with suppress(InputError, OSError, ValueError, LookupError, TypeError):
        if spec:
            return str({k.casefold(): v for k, v in read_toml(spec).items()}["title"]) or spec.stem
        # The first line of a record holds all but its versions, which may be large.
        with (builds[0] / RECORD_NAME).open(encoding="utf-8") as record:
            return str(json.loads(record.readline(10**6) + "]}")["heading"]["title"])
    return spec.stem if spec else builds[0].name
