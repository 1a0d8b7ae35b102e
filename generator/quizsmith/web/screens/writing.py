"""Write a question: in a form or as TOML, beside a preview and what `check` finds."""

from dataclasses import replace

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.app.course import question_draft
from quizsmith.app.course.question_draft import Draft
from quizsmith.app.course.question_form import FIELDS, Form, Row, filled_in, form_of
from quizsmith.app.course.shelf import shelf_of
from quizsmith.runtime.errors import InputError, reworded
from quizsmith.web.folder import served
from quizsmith.web.forms import text
from quizsmith.web.replies import tell, worded

blueprint = Blueprint("writing", __name__, url_prefix="/write")


@blueprint.get("")
def show() -> str:
    shelf = shelf_of(served().path)
    return render_template("app/writing.html", shelf=shelf, examples=question_draft.examples())


@blueprint.get("/question")
def edit() -> str:
    shelf, asked = shelf_of(served().path), request.args
    if asked.get("kind") in FIELDS:
        return _editor(Draft(""), Form(asked["kind"]))
    if "example" in asked:
        draft = question_draft.from_example(shelf, asked["example"])
    elif "copy" in asked:
        draft = question_draft.from_built_in(shelf, asked["copy"])
    else:
        draft = question_draft.reopened(shelf, asked["file"])
    return _editor(draft, form_of(draft.text))


@blueprint.post("/restore")
def restore() -> str:
    """The editor with what was typed, right or wrong."""
    return _editor(_sent(), _form())


@blueprint.post("/switch")
def switch() -> str:
    draft = _written(_sent())
    if _form():
        return _editor(draft, None)
    if form := form_of(draft.text):
        return _editor(draft, form)
    question_draft.questions_of(served().path, draft)
    raise InputError(
        "the form cannot show this kind of question, or several in one file.", "Go on in TOML."
    )


@blueprint.post("/preview")
def preview() -> str:
    number = request.args.get("sample", 0, type=int)
    questions = question_draft.questions_of(served().path, _written(_sent()))
    samples = [question.sample(str(number)).record() for question in questions]
    return render_template("app/writing_preview.html", samples=samples)


@blueprint.post("/check")
def check() -> str:
    found = [
        (question, reworded(fault, _as_sample, lambda name, _: name))
        for question, fault in question_draft.findings(served().path, _written(_sent()))
    ]
    return render_template(
        "app/writing_preview.html", findings=found, tried=question_draft.CHECKED_DRAWS
    )


@blueprint.post("/save")
def save() -> Response:
    draft = Draft(_sent().text) if "as_new" in request.args else _sent()
    file = question_draft.save(served().path, _written(draft))
    tell(["Saved, in the folder “questions”."])
    return redirect(url_for(".edit", file=file), 303)


@blueprint.errorhandler(InputError)
def beside_its_cause(fault: InputError) -> Response:
    if request.method == "GET":
        return make_response(render_template("app/error.html", said=worded(fault)), 422)
    field, _, rest = fault.place.partition(", ")
    place = rest if text("kind") else fault.place
    said = worded(InputError(fault.cause, fault.remedy, place=place))
    return make_response({"error": said, "field": field}, 422)


def _editor(draft: Draft, form: Form | None) -> str:
    return render_template(
        "app/writing_editor.html", draft=draft, form=form, shelf=shelf_of(served().path)
    )


def _as_sample(name: str, value: object) -> str | None:
    return {"seed": f"sample {value}", "practice": "practice"}.get(name)


def _sent() -> Draft:
    return Draft(request.form["source"].replace("\r\n", "\n"), text("file"), text("version"))


def _form() -> Form | None:
    """A table's boxes are named TABLE.ROW.CELL."""
    if not (kind := text("kind")):
        return None
    if kind not in FIELDS:
        abort(400)
    fields = {name: text(name).replace("\r\n", "\n") for name in request.form}
    tables: dict[str, dict[str, Row]] = {}
    for name in (name for name in fields if name.count(".") == 2):
        table, row, cell = name.split(".")
        tables.setdefault(table, {}).setdefault(row, {})[cell] = fields[name]
    return Form(kind, fields, tables, tuple(request.form.getlist("right")))


def _written(draft: Draft) -> Draft:
    if not (form := _form()):
        return draft
    topics = shelf_of(served().path).topics
    return replace(draft, text=filled_in(draft.text, form, topics, is_new=not draft.file))
