"""The folder that is served: its builds, and the desk of the one that a request names."""

import os
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import unquote

from flask import Blueprint, Flask, abort, current_app, g, redirect, request, url_for
from werkzeug import Response

from quizsmith.app.grading.desk import Desk
from quizsmith.record.storage import RECORD_NAME
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload

MARKER_COOKIE = "quizsmith-marker"

_DEEPEST = 3


class Folder:
    """An address names a build by a digest, so no path ever comes from a request."""

    def __init__(self, path: Path) -> None:
        if path.name == RECORD_NAME and path.is_file():
            path = path.parent
        if not path.is_dir():
            raise InputError("no such folder.", "Give a build, or a folder of builds.", file=path)
        self.path = path.resolve()
        self._builds: dict[str, Path] = {}
        self._rosters: dict[Path, Upload] = {}
        self._opening = Lock()
        self._desk = lru_cache(maxsize=4)(Desk)

    def install(self, app: Flask) -> None:
        app.extensions["folder"] = self

    def builds(self) -> dict[str, Path]:
        found = _builds_in(self.path, _DEEPEST)
        self._builds = {sha256(bytes(path)).hexdigest()[:10]: path for path in found}
        return self._builds

    def desk(self, id: str, marker: str) -> Desk:
        build = self._builds.get(id) or self.builds().get(id) or abort(404)
        for link in (build, *_links(build)):
            if not Path(os.path.realpath(link)).is_relative_to(self.path):
                raise InputError(
                    "this is a link that leads out of the folder being served.",
                    "Put a copy in its place, or serve a folder that holds both.",
                    file=link.relative_to(self.path),
                )
        with self._opening:
            return self._desk(build, marker, self._rosters.get(build))

    def offer(self, desk: Desk, roster: Upload) -> None:
        """Its students are offered for that build's booklets until the server stops."""
        self._desk(desk.build, desk.marker, roster).students()
        self._rosters[desk.build] = roster


def served() -> Folder:
    folder: Folder = current_app.extensions["folder"]
    return folder


def marker() -> str:
    return unquote(request.cookies.get(MARKER_COOKIE, ""))


def desk() -> Desk:
    opened: Desk = g.desk
    return opened


def of_a_build(name: str) -> Blueprint:
    """For screens that work at one build's `desk()`. Their links keep to that build."""
    blueprint = Blueprint(name, __name__, url_prefix="/exams/<build>")

    @blueprint.url_value_preprocessor
    def take_build(_: str | None, values: dict[str, Any] | None) -> None:
        g.build = (values or {}).pop("build")

    @blueprint.url_defaults
    def keep_build(_: str, values: dict[str, Any]) -> None:
        values.setdefault("build", g.get("build"))

    @blueprint.before_request
    def open_desk() -> Response | None:
        if not marker():
            return redirect(url_for("start.who", exam=g.build))
        g.desk = served().desk(g.build, marker())
        return None

    return blueprint


def _builds_in(folder: Path, depth: int) -> Iterator[Path]:
    if os.path.isfile(folder / RECORD_NAME):
        yield folder
    elif depth:
        for inner in sorted(folder.glob("[!.]*/")):
            if not inner.is_symlink():
                yield from _builds_in(inner, depth - 1)


def _links(folder: str | Path) -> Iterator[Path]:
    try:
        entries = list(os.scandir(folder))
    except OSError:
        return
    for entry in entries:
        if entry.is_symlink() or entry.is_dir():
            yield Path(entry.path)
        if entry.is_dir(follow_symlinks=False):
            yield from _links(entry.path)
