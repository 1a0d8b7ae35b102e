"""An exam's class: taking in a roster, and a student's extra time or large print."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import abort, current_app, flash, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.app.course import class_list
from quizsmith.app.course.class_columns import first_rows, members_by
from quizsmith.record.exam import Student
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.sheet import read_sheet
from quizsmith.web import forms
from quizsmith.web.folder import exam, of_an_exam, served

blueprint = of_an_exam("roster")


@blueprint.get("/class")
def show() -> str:
    spec, members, fault = exam().spec, [], None
    try:
        members = class_list.read_class(spec) if spec else []
    except InputError as unreadable:
        fault = unreadable
    sheet, enrolment = _last().get("sheet"), _last().get("enrolment")
    is_picking = sheet and (_last().get("is_unclear") or "columns" in request.args)
    return render_template(
        "app/roster.html",
        members=members,
        fault=fault,
        file=spec and class_list.class_file(spec).name,
        sheet=sheet,
        rows=first_rows(sheet) if sheet and is_picking else [],
        enrolment=enrolment,
        editing=request.args.get("student", type=int),
        others=[
            other
            for other in served().exams()
            if other.spec and other.spec != spec and class_list.class_file(other.spec).is_file()
        ],
    )


@blueprint.post("/class")
def take_roster() -> Response:
    sheet = read_sheet(forms.upload("roster"))
    try:
        members, notes = class_list.members_of(sheet)
    except InputError as fault:
        if setting("name_column") not in fault.remedy:
            raise
        _last().update(sheet=sheet, is_unclear=True)
        return _shown()
    _last().update(enrolment=class_list.enrol(_spec(), members, sheet.source, notes))
    _last().update(sheet=sheet, is_unclear=False)
    return _shown()


@blueprint.post("/class/columns")
def pick_columns() -> Response:
    sheet = _last().get("sheet")
    if not sheet or sheet.source != forms.text("source"):
        raise InputError("that file is no longer open.", "Choose it again.")
    if "cancel" not in request.form:
        name, family, id = (request.form.get(one, type=int) for one in ("name", "family", "id"))
        has_headings = "headings" in request.form
        members, notes = members_by(sheet, name or 0, family, id, has_headings=has_headings)
        if not _last().get("is_unclear") and (misread := _last().get("enrolment")):
            # The misreading may have dropped students who have extra time or large print.
            with suppress(InputError):
                class_list.take_back(_spec(), misread)
        _last().update(enrolment=class_list.enrol(_spec(), members, sheet.source, notes))
    _last().update(is_unclear=False)
    return _shown()


@blueprint.post("/class/reuse")
def reuse() -> Response:
    other = served().exam(forms.text("other"))
    if not (members := class_list.read_class(other.spec or abort(400))):
        raise InputError(f"{other.title} has no class.")
    _last().update(enrolment=class_list.enrol(_spec(), members, other.title, []))
    _last().update(sheet=None, is_unclear=False)
    return _shown()


@blueprint.post("/class/clear")
def clear() -> Response:
    _last().update(enrolment=class_list.enrol(_spec(), [], "", []), sheet=None)
    return _shown()


@blueprint.post("/class/undo")
def undo() -> Response:
    class_list.take_back(_spec(), _last().get("enrolment") or abort(400))
    _last().clear()
    flash("The class is as it was before.")
    return _shown()


@blueprint.post("/class/<int:place>")
def set_terms(place: int) -> Response:
    student = Student(name=forms.text("name"), id=forms.text("id"))
    class_list.set_terms(_spec(), place, student, forms.text("time"), forms.text("size"))
    return _shown(f"student-{place}")


def _spec() -> Path:
    return exam().spec or abort(404)


def _last() -> dict[str, Any]:
    """The last roster given for this exam. It may hold grades, so it is never written down."""
    last: dict[str, Any] = current_app.extensions.setdefault(f"roster {exam().id}", {})
    return last


def _shown(anchor: str | None = None) -> Response:
    return redirect(url_for(".show", _anchor=anchor), 303)
