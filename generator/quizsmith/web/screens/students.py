"""The Students step: practice, a crib sheet, solutions, and exports to platforms."""

from functools import partial

from flask import abort, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.app.course.charts import findings
from quizsmith.app.course.handouts import Handout, handouts, make, not_yet_sat
from quizsmith.app.grading.desk import Desk
from quizsmith.output import platforms
from quizsmith.runtime.errors import InputError
from quizsmith.web import forms, jobs
from quizsmith.web.folder import exam, marker, of_an_exam, served
from quizsmith.web.replies import download

blueprint = of_an_exam("students")


@blueprint.get("/students")
def show() -> str:
    offered, desk = handouts(exam()), _desk()
    return render_template(
        "app/students.html",
        handouts=offered,
        jobs={kind: jobs.latest(str(handout.path)) for kind, handout in offered.items()},
        platforms=platforms.NAMES,
        found=findings(desk) if desk else None,
        left=desk.summary().left if desk else 0,
        not_yet_sat=not_yet_sat(desk) if desk else "",
    )


@blueprint.post("/students/<kind>")
def start(kind: str) -> Response:
    handout, desk = _handout(kind), _desk()
    if kind == "solutions" and desk and (doubt := not_yet_sat(desk)) and not forms.text("sat"):
        raise InputError(doubt, "Tick the box if nobody will sit it later.")
    work = partial(make, exam(), handout, desk, request.form.get("pages", 2, type=int))
    jobs.start(str(handout.path), f"Making {handout.path.name}", work)
    return redirect(url_for(".show"), 303)


@blueprint.get("/students/<kind>")
def file(kind: str) -> Response:
    if not (handout := _handout(kind)).is_current:
        raise InputError("the exam has changed since that was made.", "Go back, and remake it.")
    return download(handout.path)


def _handout(kind: str) -> Handout:
    return handouts(exam()).get(kind) or abort(404)


def _desk() -> Desk | None:
    build = exam().current
    return served().desk(served().id_of(build), marker()) if build else None
