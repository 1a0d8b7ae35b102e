"""A TOML question while it is being written: its start, its trial, and saving it."""

import os
import re
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from itertools import count
from pathlib import Path
from threading import Lock

from quizsmith.app.course.exams import id_of
from quizsmith.app.course.shelf import Shelf, own_folder, shelf_of
from quizsmith.questions.bank import ID, ID_FORM, TOPIC_FILE
from quizsmith.questions.contract.halves import check_halves
from quizsmith.questions.copying import copied
from quizsmith.questions.question import Question
from quizsmith.questions.toml.loading import questions_in
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import decode, read_bytes
from quizsmith.runtime.tomlfile import LARGEST, faults_of, read_toml
from quizsmith.runtime.writing import unused, write_file

CHECKED_DRAWS = 100

_STARTERS = Path(str(files("quizsmith.templates") / "starters"))
_saving = Lock()


@dataclass(frozen=True)
class Draft:
    text: str
    file: str = ""
    version: str = ""
    """The key of the file that it was opened from, and a digest of what that held."""


def examples() -> dict[str, tuple[str, str]]:
    """The title and the text of each, by name."""
    found = {}
    for file in sorted(_STARTERS.iterdir()):
        if file.name.endswith(".toml"):
            data = read_toml(Path(file.name), file.read_bytes())
            if "id" in data:
                found[file.name.removesuffix(".toml")] = data["title"], file.read_text("utf-8")
    return found


def from_example(shelf: Shelf, name: str) -> Draft:
    if name not in examples():
        raise InputError(f'no example "{name}".', "Pick one from the list.")
    text = examples()[name][1]
    id = read_toml(Path(name), text.encode())["id"]
    return Draft(text.replace(f'"{id}"', f'"{_free_id(shelf, id)}"'))


def from_built_in(shelf: Shelf, id: str) -> Draft:
    entry = shelf.entry(id)
    if entry.is_own or not entry.is_toml:
        raise InputError(f'"{id}" is not a built-in TOML question.', "Pick one from the list.")
    return Draft(copied(entry.question, _free_id(shelf, id))[1])


def reopened(shelf: Shelf, file: str) -> Draft:
    path = _path_of(shelf, file)
    data = read_bytes(path, LARGEST)
    return Draft(re.sub(r"\r\n?", "\n", decode(data, path.name)), file, sha256(data).hexdigest())


def questions_of(folder: Path, draft: Draft) -> list[Question]:
    """As they would be once saved."""
    own = own_folder(folder)
    path = shelf_of(folder).files.get(draft.file, own / "new.toml")
    if len(draft.text.encode()) > LARGEST:
        raise InputError("this is too long for one file.", "Split it into several.")
    with faults_of(path):
        data = read_toml(path, draft.text.encode())
        is_borrowing = _example_data(own, draft)
        found = questions_in(data, _STARTERS / path.name if is_borrowing else path, own)
    if not found:
        raise InputError("there is no question here yet.", 'Give an "id" and a "prompt".')
    topic = path.parent.name.casefold() if path.with_name(TOPIC_FILE).exists() else None
    for question in found:
        if not ID.fullmatch(question.id):
            raise InputError(f'"{question.id}" {ID_FORM}', place="id")
        if topic not in (None, question.topic):
            raise InputError(f'in its folder, the id must start with "{topic}."', place="id")
    return found


def findings(folder: Path, draft: Draft) -> list[tuple[Question, str]]:
    found = questions_of(folder, draft)
    return [(q, fault) for q in found for fault in check_halves(q, CHECKED_DRAWS).faults]


def save(folder: Path, draft: Draft) -> str:
    """Returns the file's key. What cannot be drawn is refused: it would stop other exams too."""
    with _saving:
        shelf, found = shelf_of(folder), questions_of(folder, draft)
        for question in found:
            question.sample("0").record()
        ids = [question.id for question in found]
        if draft.file:
            if reopened(shelf, draft.file).version != draft.version:
                raise InputError(
                    "this question was changed elsewhere since you opened it. Nothing was saved.",
                    "Save yours as a new question, or discard your changes to see the other.",
                )
            _require_still_named(folder, shelf, draft.file, ids)
            path = shelf.files[draft.file]
        else:
            path = unused(own_folder(folder) / f"{re.sub('[.-]', '_', ids[0])}.toml", ".toml")
        others = {e.question.id for e in shelf.entries if not draft.file or e.file != draft.file}
        if clash := next((id for id in ids if id in others or ids.count(id) > 1), None):
            remedy = "Give this one another title, or in TOML another id."
            raise InputError(f'there is already a question "{clash}".', remedy, place="title")
        for data in _example_data(own_folder(folder), draft):
            write_file(path.with_name(data.name), data.read_bytes())
        write_file(path, draft.text.encode())
        return id_of(path)


def _example_data(own: Path, draft: Draft) -> list[Path]:
    """The examples' data files that a new question names, and that its folder does not have yet."""
    named = (data for data in _STARTERS.glob("*.csv") if f'"{data.name}"' in draft.text)
    return [data for data in named if not (draft.file or os.path.lexists(own / data.name))]


def _require_still_named(folder: Path, shelf: Shelf, file: str, ids: list[str]) -> None:
    gone = {entry.question.id for entry in shelf.entries if entry.file == file} - set(ids)
    for id in sorted(gone):
        for spec in filter(Path.is_file, sorted(folder.glob("*.toml"))):
            if re.search(f"[\"']{re.escape(id)}[\"']".encode(), read_bytes(spec, LARGEST)):
                remedy = "Keep that id, or take the question out of that exam first."
                raise InputError(f'{spec.name} names "{id}".', remedy, place="id")


def _path_of(shelf: Shelf, file: str) -> Path:
    if file not in shelf.files:
        raise InputError(
            "that question's file has been moved or deleted.",
            "If it is still on your screen, save it as a new question.",
        )
    return shelf.files[file]


def _free_id(shelf: Shelf, id: str) -> str:
    taken = {entry.question.id for entry in shelf.entries}
    return next(free for n in count(1) if (free := f"{id}-{n}" if n > 1 else id) not in taken)
