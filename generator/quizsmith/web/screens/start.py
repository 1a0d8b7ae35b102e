"""The list of builds, and the marker's name."""

from importlib.resources import files
from urllib.parse import quote

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.record.scans import SCANNED
from quizsmith.runtime.errors import InputError
from quizsmith.web import forms
from quizsmith.web.folder import MARKER_COOKIE, served

blueprint = Blueprint("start", __name__)

_YEAR = 365 * 24 * 3600
_LONGEST_NAME = 60


@blueprint.get("/")
def exams() -> Response | str:
    folder = served()
    builds = folder.builds()
    if list(builds.values()) == [folder.path]:
        return redirect(url_for("overview.show", build=next(iter(builds))))
    rows = [
        (id, path.relative_to(folder.path).as_posix(), (path / SCANNED).is_dir())
        for id, path in builds.items()
    ]
    return render_template("app/exams.html", rows=rows, folder=folder.path.name)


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
