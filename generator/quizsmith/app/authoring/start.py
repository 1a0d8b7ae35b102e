"""Writes a spec or a question for its author to edit."""

import os
import re
from importlib.resources import files
from itertools import count
from pathlib import Path

from quizsmith.exam.approvals import approve, becomes_own
from quizsmith.exam.ready_made import editable_copy
from quizsmith.questions.bank import ID, ID_FORM, Bank, built_in, ready_made_exams
from quizsmith.questions.copying import copied
from quizsmith.runtime.errors import InputError, action, setting, suggestion
from quizsmith.runtime.reading import Location
from quizsmith.runtime.writing import write_file

_KINDS = {"formula": ".toml", "concept": ".toml", "python": ".py"}


def init(file: Location = "quiz.toml", *, model: str | None = None, force: bool = False) -> Path:
    """Write a commented spec to start from, or a copy of the ready-made exam `model`.

    A file that is named after a ready-made midterm or final is a copy of it.
    """
    path = Path(file)
    if not path.suffix and path.name and not path.is_dir():
        # A file called "midterm" would hide the ready-made exam.
        path = path.with_suffix(".toml")
    stem = path.stem.rstrip("0123456789")
    number = path.stem.removeprefix(stem)
    if os.path.lexists(path) and not force:
        names = (path.parent / f"{stem or 'quiz'}{n}.toml" for n in count(int(number or 1) + 1))
        free = action("init", next(name for name in names if not os.path.lexists(name)))
        remedy = f"Give another name ({free}), or add {setting('force', True)} to replace it."
        raise InputError("it already exists.", remedy, file=path)
    name = re.sub(r"[\W_]+", " ", stem).strip().casefold()
    if model or (name != "quiz" and name in ready_made_exams()):
        text = editable_copy(model or name)
    else:
        title = f"Quiz {number or 1}" if name in ("", "quiz") else f"{name.capitalize()} {number}"
        text = _starter("spec.toml").replace('"Quiz 1"', f'"{title.strip()}"')
    write_file(path, text.encode())
    return path


def new(id: str, *, bank: Location, kind: str | None = None, model: str | None = None) -> Path:
    """Write a working question in `bank`: one of a `kind`, or a copy of the built-in `model`."""
    if not ID.fullmatch(id):
        raise InputError(f'"{id}" {ID_FORM}')
    if kind and kind not in _KINDS:
        raise InputError(f'no kind "{kind}".', suggestion(kind, _KINDS))
    folder, topic = Path(bank), id.partition(".")[0]
    known = Bank((*built_in().folders, folder))
    for question in known.in_topic(topic) if topic in known.topics else []:
        if question.id == id and question in known.own_questions:
            cause = f'"{id}" is already defined, in {question.source}.'
            raise InputError(cause, "Choose another id.")
    if model:
        suffix, text = copied(built_in().question(model, more=""), id)
        if kind and _KINDS[kind] != suffix:
            cause = f'"{model}" is written as a {suffix} file, and so is its copy.'
            raise InputError(cause, f"Leave out {setting('kind')}.")
    else:
        suffix = _KINDS[kind := kind or "formula"]
        text = _starter(kind + suffix).replace("mytopic.my-question", id)
    path = folder / (re.sub("[.-]", "_", id) + suffix)
    if path.exists():
        raise InputError("it already exists.", "Choose another id, or move that file.", file=path)
    is_own = becomes_own(folder, path)
    write_file(path, text.encode())
    if is_own:
        approve([folder])
    return path


def _starter(name: str) -> str:
    return (files("quizsmith.templates") / "starters" / name).read_text("utf-8")
