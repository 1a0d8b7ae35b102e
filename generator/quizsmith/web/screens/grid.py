"""Typed responses: a grid to type them into, and a file to load them from."""

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.app.course.row_notes import gathered
from quizsmith.web import forms
from quizsmith.web.folder import desk, of_a_build
from quizsmith.web.replies import back, tell

blueprint = of_a_build("grid")

_ROWS = 15


@blueprint.get("/grid")
def show() -> str:
    booklets = desk().booklets()
    start = max(0, request.args.get("start", 0, type=int))
    shown = [b for b in booklets if b.id == request.args.get("booklet")]
    return render_template(
        "app/grid.html",
        rows=[(b, desk().answers(b.id)) for b in shown or booklets[start : start + _ROWS]],
        written={part.name for part in desk().parts() if part.kind == "text"},
        starts=range(0, len(booklets), _ROWS),
        start=start,
        count=len(booklets),
        students=desk().students(),
    )


@blueprint.post("/grid/<id>")
def enter(id: str) -> Response:
    if not forms.text("marks") and not forms.text("reading"):
        desk().reopen([id])
    elif "marks" in request.form:
        desk().give_marks([id], forms.number("marks"))
    else:
        desk().set_reading(id, forms.text("reading"))
    return redirect(url_for(".show", booklet=desk().answer(id).booklet), 303)


@blueprint.post("/grid")
def add_row() -> Response:
    added = desk().add_booklet(forms.text("label"), forms.student(desk().students()))
    return redirect(url_for(".show", booklet=added), 303)


@blueprint.post("/responses")
def load() -> Response:
    notes = gathered(desk().load(forms.upload("responses")))
    tell(["The responses are loaded.", *notes])
    return back()
