"""The folders and files that a spec names, and which of them wait for this user's approval."""

from collections.abc import Sequence
from pathlib import Path

from quizsmith.exam.approvals import NeedsApproval, Request, is_approved, real
from quizsmith.exam.spec import Spec, read_spec
from quizsmith.questions.bank import Bank, holds_python, with_folders
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.pictures import beside
from quizsmith.runtime.tomlfile import faults_of


def open_banks(spec: Spec, path: Path, named: Sequence[Path]) -> Bank:
    """The spec's banks and those that the user `named`, which need no approval."""
    if requests := bank_requests(spec, path, named):
        raise NeedsApproval(path, requests)
    return with_folders([*_banks(spec, path), *named])


def requests_of(spec: Spec, path: Path, named: Sequence[Path] = ()) -> list[Request]:
    return [*bank_requests(spec, path, named), *look_requests(spec, path)]


def meant_by(path: Path) -> list[Path]:
    """What approving `path` approves: for a spec, all that it names and that needs it."""
    if not real(path).exists():
        raise InputError("there is no such folder or file.", "Check the path.", file=path)
    if path.is_file() and path.suffix.casefold() == ".toml":
        return [request.path for request in requests_of(read_spec(path), path)]
    return [real(path)]


def bank_requests(spec: Spec, path: Path, named: Sequence[Path]) -> list[Request]:
    requests = []
    for folder in filter(Path.is_dir, map(real, _banks(spec, path))):
        if not is_approved(folder) and not any(folder.is_relative_to(real(n)) for n in named):
            runs_python = holds_python(folder)
            if runs_python or _is_outside(folder, path):
                requests.append(Request("banks", folder, runs_python))
    return requests


def look_requests(spec: Spec, path: Path) -> list[Request]:
    names = {"logo": spec.logo, "css": spec.css, "templates": spec.templates}
    with faults_of(path):
        places = {key: beside(n, path.parent, key) for key, n in names.items() if n}
    wanted = [Request(key, real(place)) for key, place in places.items()]
    if folder := places.get("templates"):
        links = (real(file) for file in sorted(folder.glob("*.html")))
        wanted += [Request("templates", file) for file in links if file.parent != real(folder)]
    return [
        request
        for request in wanted
        if _is_outside(request.path, path)
        and request.path.exists()
        and not is_approved(request.path)
    ]


def _banks(spec: Spec, path: Path) -> list[Path]:
    with faults_of(path):
        return [beside(folder, path.parent, "banks") for folder in spec.banks]


def _is_outside(place: Path, spec_path: Path) -> bool:
    return not place.is_relative_to(real(spec_path.parent))
