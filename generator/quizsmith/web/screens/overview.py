"""Where the marking of a build stands, its disagreements, and undo."""

from flask import flash, g, render_template, url_for
from werkzeug import Response

from quizsmith.web import forms
from quizsmith.web.folder import desk, of_a_build, served
from quizsmith.web.replies import back

blueprint = of_a_build("overview")


@blueprint.get("/")
def show() -> str:
    exam = served().exam_of(g.build)
    results = exam and exam.current == desk().build and url_for("results.show", exam=exam.id)
    return render_template("app/overview.html", parts=desk().parts(), results=results)


@blueprint.get("/disagreements")
def disagreements() -> str:
    return render_template("app/disagreements.html", disagreements=desk().disagreements())


@blueprint.post("/disagreements/<int:opinion>")
def settle(opinion: int) -> Response:
    desk().settle(forms.text("id"), opinion)
    return back()


@blueprint.post("/undo")
def undo() -> Response:
    undone = desk().undo()
    flash(f"Undone: {undone}" if undone else "You have nothing to undo.")
    return back()
