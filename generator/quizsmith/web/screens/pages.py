"""Scanned pages and booklets: whose each booklet is, and where a stray page goes."""

from flask import abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.runtime.errors import InputError
from quizsmith.web import forms
from quizsmith.web.folder import desk, of_a_build, served
from quizsmith.web.replies import back

blueprint = of_a_build("pages")


@blueprint.get("/pages")
def show() -> str:
    return render_template("app/pages.html", booklets=desk().booklets(), students=desk().students())


@blueprint.get("/pages/<id>")
def page(id: str) -> str:
    now = desk().summary()
    booklets = desk().booklets()
    placed = [sheet for booklet in booklets for sheet in (*booklet.pages.values(), *booklet.extras)]
    known = (*now.unknown, *now.loose, *now.repeats, *now.foreign, *now.blank, *now.aside, *placed)
    found = next((sheet for sheet in known if sheet.id == id), None) or abort(404)
    return render_template("app/page.html", page=found, booklets=booklets)


@blueprint.post("/pages/<id>")
def place(id: str) -> Response:
    kind, _, target = forms.text("booklet").partition(" ")
    action = forms.text("action")
    if action == "aside":
        desk().set_aside([id])
    elif not target or (action == "extra" and kind == "new"):
        raise InputError("no booklet is chosen.", "Choose the one that this page belongs to.")
    elif action == "extra":
        desk().add_extra([id], target)
    else:
        desk().place(
            [id],
            None if kind == "new" else target,
            number=request.form.get("number", type=int),
            label=target if kind == "new" else None,
            replace="replace" in request.form,
        )
    flash("The page is set aside." if action == "aside" else "The page is placed.")
    now = desk().summary()
    stray = next(iter(now.unknown + now.loose), None)
    return redirect(url_for(".page", id=stray.id) if stray else url_for(".show"), 303)


@blueprint.get("/booklets/<id>")
def booklet(id: str) -> str:
    return render_template(
        "app/booklet.html", booklet=desk().booklet(id), students=desk().students()
    )


@blueprint.post("/booklets/<id>")
def name(id: str) -> Response:
    desk().name_booklet(id, forms.student(desk().students()), move="move" in request.form)
    return back()


@blueprint.get("/booklets/<id>/name.jpg")
def identity(id: str) -> Response:
    first = desk().booklet(id).pages.get(1)
    if not first or not first.identity:
        abort(404)
    return Response(desk().crop(first.id, first.identity), mimetype="image/jpeg")


@blueprint.post("/roster")
def roster() -> Response:
    served().offer(desk(), forms.upload("roster"))
    flash("The roster's students are offered as you type a name.")
    return back()
