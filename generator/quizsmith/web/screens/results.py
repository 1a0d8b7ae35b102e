"""The Mark step: answers come in, and results go out."""

import secrets
from functools import partial

from flask import abort, current_app, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from quizsmith.app.course import grades
from quizsmith.app.course.charts import findings
from quizsmith.app.course.exams import MARKED
from quizsmith.app.course.row_notes import gathered
from quizsmith.app.course.scans import ReceivedScans, model_advice
from quizsmith.app.grading.desk import Desk
from quizsmith.app.grading.mark import mark
from quizsmith.app.grading.results import RESPONSES
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload
from quizsmith.tables.gradebook import Gradebook
from quizsmith.web import forms, jobs
from quizsmith.web.folder import exam, marker, of_an_exam, served
from quizsmith.web.replies import attached, download

SCANS_MB = 2000

blueprint = of_an_exam("results")


@blueprint.get("/mark")
def show() -> str:
    if not (build := exam().current):
        return render_template("app/results.html", build=None)
    desk = _desk(served().id_of(build))
    now = desk.summary()
    return render_template(
        "app/results.html",
        build=served().id_of(build),
        now=now,
        found=findings(desk) if now.booklets else None,
        files=grades.current_files(build),
        from_a_table=grades.files_from_a_table(build),
        was_made=(build / MARKED).is_dir(),
        has_table=(build / RESPONSES).is_file(),
        model_advice=model_advice(),
        scans_mb=SCANS_MB,
        jobs={name: jobs.latest(f"{name} {build}") for name in ("scans", "typed", "results")},
    )


@blueprint.post("/mark/<build>/scans")
def add_scans(build: str) -> Response:
    folder = _desk(build).build
    request.max_content_length = SCANS_MB * 10**6
    try:
        sent = [(f.filename, f.stream) for f in request.files.getlist("scans") if f.filename]
    except RequestEntityTooLarge:
        cause = f"that is over {SCANS_MB:,} MB, or over {request.max_form_parts:,} files."
        raise InputError(cause, "Add a few files at a time.") from None
    if not sent:
        raise InputError("no file was chosen.", "Choose one first.")
    read = partial(ReceivedScans(sent).read_into, folder)
    jobs.start(f"scans {folder}", "Reading the scans", read)
    return _shown()


@blueprint.post("/mark/<build>/typed")
def add_typed(build: str) -> Response:
    desk = _desk(build)
    notes = gathered(desk.load(forms.upload("responses")))
    # As a job's result, the notes outlast a reload, however many there are.
    jobs.start(f"typed {desk.build}", "Reading the table", lambda **_: notes).ended.wait()
    return _shown()


@blueprint.get("/mark/<build>/blank")
def blank_table(build: str) -> Response:
    return download(_desk(build).build / RESPONSES)


@blueprint.get("/mark/<build>/grades")
def grades_so_far(build: str) -> Response:
    desk = _desk(build)
    return attached(grades.grades_file(desk), f"{desk.build.name}-grades.csv")


@blueprint.post("/mark/<build>/files")
def make_files(build: str) -> Response:
    folder = _desk(build).build
    work = partial(mark, folder, out=folder / MARKED, force=True)
    jobs.start(f"results {folder}", "Making the report and feedback", work)
    return _shown()


@blueprint.get("/mark/<build>/files/<name>")
def file(build: str, name: str) -> Response:
    desk = _desk(build)
    folder = desk.build
    offered = grades.current_files if desk.summary().booklets else grades.files_from_a_table
    if not (known := next((one for one in offered(folder) if one == name), None)):
        raise InputError("the marks have changed since that was made.", "Go back, and remake it.")
    if known == "feedback":
        return attached(grades.feedback_archive(folder), f"{folder.name}-feedback.zip")
    return download(folder / MARKED / known, f"{folder.name}-{known}")


@blueprint.post("/mark/<build>/gradebook")
def add_gradebook(build: str) -> Response:
    upload, id = forms.upload("gradebook"), secrets.token_hex(8)
    _gradebooks()[id] = upload, grades.gradebook_columns(upload)
    return redirect(url_for(".gradebook", build=build, id=id), 303)


@blueprint.get("/mark/<build>/gradebook/<id>")
def gradebook(build: str, id: str) -> str:
    desk, (upload, columns) = _desk(build), _gradebook(id)
    try:
        book, fault = _filled(desk, upload), None
    except InputError as met:
        book, fault = None, met
    shown = {"name": upload.name, "columns": columns, "book": book, "fault": fault}
    return render_template("app/gradebook.html", build=build, id=id, now=desk.summary(), **shown)


@blueprint.post("/mark/<build>/gradebook/<id>")
def choose_column(build: str, id: str) -> Response:
    column, raw = request.form.get("column") or None, forms.text("raw") or None
    return redirect(url_for(".gradebook", build=build, id=id, column=column, raw=raw), 303)


@blueprint.get("/mark/<build>/gradebook/<id>/filled")
def filled_gradebook(build: str, id: str) -> Response:
    upload, _ = _gradebook(id)
    data = grades.gradebook_file(_filled(_desk(build), upload))
    return attached(data, f"{_desk(build).build.name}-gradebook.csv")


def _desk(build: str) -> Desk:
    """Forms name their build, so that one from an old tab cannot go to other papers."""
    if build not in map(served().id_of, exam().builds):
        abort(404)
    current = exam().current
    if not current or build != served().id_of(current):
        raise InputError("other papers have taken the place of these.", "Reload the Mark step.")
    return served().desk(build, marker())


def _shown() -> Response:
    return redirect(url_for(".show"), 303)


def _gradebooks() -> dict[str, tuple[Upload, list[str]]]:
    """They hold other grades too, so they are never written to the folder."""
    kept: dict[str, tuple[Upload, list[str]]] = current_app.extensions.setdefault("gradebooks", {})
    return kept


def _gradebook(id: str) -> tuple[Upload, list[str]]:
    if id not in _gradebooks():
        raise InputError("a gradebook is kept only until quizsmith stops.", "Add it again.")
    return _gradebooks()[id]


def _filled(desk: Desk, upload: Upload) -> Gradebook:
    column = request.args.get("column") or None
    return grades.filled(desk, upload, column, rescale=not request.args.get("raw"))
