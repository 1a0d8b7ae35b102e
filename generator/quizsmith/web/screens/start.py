"""The folder's exams, starting a new one, and the marker's name."""

from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.app.course import compose
from quizsmith.app.course.exam_draft import course_bank
from quizsmith.app.course.exams import id_of
from quizsmith.runtime.errors import InputError
from quizsmith.web import forms
from quizsmith.web.folder import MARKER_COOKIE, served

blueprint = Blueprint("start", __name__)

_YEAR = 365 * 24 * 3600
_LONGEST_NAME = 60


@blueprint.get("/")
def exams() -> Response | str:
    folder = served()
    found = folder.exams()
    if any(exam.builds == (folder.path,) for exam in found):
        return redirect(url_for("overview.show", build=id_of(folder.path)))
    return render_template("app/exams.html", exams=found, bank=course_bank(folder.path))


@blueprint.post("/new/quiz")
def quiz() -> Response:
    topics, minutes = request.form.getlist("topic"), forms.number("minutes")
    return _opened(compose.start_quiz(served().path, topics, minutes))


@blueprint.post("/new/midterm")
def midterm() -> Response:
    return _opened(compose.start_midterm(served().path))


@blueprint.post("/new/blank")
def blank() -> Response:
    return _opened(compose.start_blank(served().path))


def _opened(spec: Path) -> Response:
    exam = next(exam for exam in served().exams() if exam.spec == spec)
    return redirect(url_for("compose.show", exam=exam.id), 303)


@blueprint.route("/marker", methods=["GET", "POST"])
def who() -> Response | str:
    if request.method != "POST":
        return render_template("app/marker.html")
    name, build = forms.text("name"), request.args.get("exam")
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(f"give a name of 1 to {_LONGEST_NAME} letters.")
    onward = redirect(url_for("overview.show", build=build) if build else "/", 303)
    onward.set_cookie(MARKER_COOKIE, quote(name), _YEAR, httponly=True, samesite="Lax")
    return onward


@blueprint.get("/maths.woff2")
def font() -> Response:
    data = (files("quizsmith.templates") / "fonts" / "QuizsmithMath-Web.woff2").read_bytes()
    return Response(data, mimetype="font/woff2", headers={"Cache-Control": "max-age=3600"})
