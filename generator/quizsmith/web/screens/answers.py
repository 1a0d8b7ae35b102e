"""One answer, with its page and its paper's key; and what a marker can do to it."""

from flask import abort, redirect, render_template, request, session, url_for
from werkzeug import Response

from quizsmith.marking.groups import StudentAnswer
from quizsmith.marking.lookalikes import part_of, readings_to_offer
from quizsmith.runtime.errors import InputError
from quizsmith.web import forms
from quizsmith.web.folder import desk, of_a_build
from quizsmith.web.screens.walls import part_named, stamp

blueprint = of_a_build("answers")


@blueprint.app_template_filter()
def offers(answer: StudentAnswer) -> list[str]:
    if answer.kind not in ("other", "unsure") and not answer.others:
        return []
    return readings_to_offer(desk().question(answer.id), answer)


@blueprint.get("/answers/<id>")
def show(id: str) -> str:
    answer, question = desk().answer(id), desk().question(id)
    return render_template(
        "app/answer.html",
        answer=answer,
        part=part_named(answer.part),
        question=question,
        asked=part_of(question, answer),
        booklet=desk().booklet(answer.booklet),
        comments=desk().comments(answer.part),
    )


@blueprint.post("/answers/<id>/<action>")
def decide(id: str, action: str) -> Response:
    match action:
        case "reading":
            desk().set_reading(id, forms.text("reading"))
        case "right":
            desk().set_right([id])
        case "wrong":
            desk().set_wrong([id])
        case "marks":
            desk().give_marks([id], forms.number("marks"))
        case "comment":
            desk().comment([id], forms.text("comment"))
        case "reopen":
            desk().reopen([id])
        case _:
            abort(404)
    if "whole" in request.args:
        return redirect(url_for(".show", id=id), 303)
    return redirect(url_for("walls.show", name=desk().answer(id).part, answer=id), 303)


@blueprint.post("/answers/<id>/rubric")
def tick(id: str) -> Response:
    answer = desk().answer(id)
    if stamp(answer) != forms.text("shown"):
        raise InputError("this answer was marked after the screen was drawn.", "Reload the page.")
    if forms.text("marks") or not answer.rubric:
        desk().give_marks([id], forms.number("marks"))
    else:
        desk().tick([id], request.form.getlist("point", type=int))
    if forms.text("comment") != answer.comment:
        desk().comment([id], forms.text("comment"))
    if part_named(answer.part).left:
        return redirect(url_for("walls.show", name=answer.part), 303)
    return redirect(url_for("walls.onward", after=answer.part), 303)


@blueprint.get("/answers/<id>/crop.jpg")
def crop(id: str) -> Response:
    answer = desk().answer(id)
    if not answer.page:
        abort(404)
    if not answer.rect:
        return redirect(url_for(".picture", page=answer.page))
    return Response(desk().crop(answer.page, answer.rect), mimetype="image/jpeg")


@blueprint.get("/pictures/<page>.jpg")
def picture(page: str) -> Response:
    is_named = session.get("names") or "named" in request.args
    return Response(desk().picture(page, hide_name=not is_named), mimetype="image/jpeg")
