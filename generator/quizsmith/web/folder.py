"""The folder that is served: its exams and builds, and the one that a request names."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import unquote

from flask import Blueprint, Flask, abort, current_app, g, redirect, request, url_for
from werkzeug import Response

from quizsmith.app.course.exams import OUTPUT, QUESTIONS, CourseExam, builds_in, course_exams, id_of
from quizsmith.app.grading.desk import Desk
from quizsmith.record.storage import RECORD_NAME
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload

MARKER_COOKIE = "quizsmith-marker"


class Folder:
    """An address names a build by a digest, so no path ever comes from a request."""

    def __init__(self, path: Path) -> None:
        if path.name == RECORD_NAME and path.is_file():
            path = path.parent
        if not path.is_dir():
            raise InputError("no such folder.", "Give the folder that holds your exams.", file=path)
        self.path = path.resolve()
        self._builds: dict[str, Path] = {}
        self._rosters: dict[Path, Upload] = {}
        self._opening = Lock()
        self._desk = lru_cache(maxsize=4)(Desk)

    def install(self, app: Flask) -> None:
        app.extensions["folder"] = self

    def exams(self) -> list[CourseExam]:
        return course_exams(self.path)

    def exam(self, id: str) -> CourseExam:
        found = next((exam for exam in self.exams() if exam.id == id), None) or abort(404)
        self.require_inside(self.path / OUTPUT, self.path / QUESTIONS, found.students)
        for folder in (*found.builds, found.students):
            self.require_inside(*_links(folder))
        return found

    def exam_of(self, id: str) -> CourseExam | None:
        """The exam that the build `id` belongs to."""
        return next((exam for exam in self.exams() if id in map(id_of, exam.builds)), None)

    def id_of(self, build: Path) -> str:
        return id_of(build)

    def builds(self) -> dict[str, Path]:
        self._builds = {id_of(path): path for path in builds_in(self.path)}
        return self._builds

    def desk(self, id: str, marker: str) -> Desk:
        build = self._builds.get(id) or self.builds().get(id) or abort(404)
        self.require_inside(build, *_links(build))
        with self._opening:
            return self._desk(build, marker, self._rosters.get(build))

    def require_inside(self, *paths: Path) -> None:
        for path in paths:
            if not Path(os.path.realpath(path)).is_relative_to(self.path):
                raise InputError(
                    "this is a link that leads out of the folder being served.",
                    "Put a copy in its place, or serve a folder that holds both.",
                    file=path.relative_to(self.path) if path.is_relative_to(self.path) else path,
                )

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


def exam() -> CourseExam:
    opened: CourseExam = g.exam
    return opened


def of_an_exam(name: str) -> Blueprint:
    """For screens that work on one `exam()`. Their links keep to that exam."""
    blueprint = Blueprint(name, __name__, url_prefix="/exam/<exam>")

    @blueprint.url_value_preprocessor
    def take_exam(_: str | None, values: dict[str, Any] | None) -> None:
        g.exam_id = (values or {}).pop("exam")

    @blueprint.url_defaults
    def keep_exam(_: str, values: dict[str, Any]) -> None:
        values.setdefault("exam", g.get("exam_id"))

    @blueprint.before_request
    def open_exam() -> None:
        g.exam = served().exam(g.exam_id)

    return blueprint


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
