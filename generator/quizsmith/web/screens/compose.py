"""An exam's questions and heading, beside a sample of its pages."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path

from flask import abort, current_app, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.app.course import compose
from quizsmith.app.course.exam_draft import open_draft, revision_of
from quizsmith.app.course.spec_text import Changes
from quizsmith.app.course.tailoring import tailoring
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import read_bytes
from quizsmith.runtime.tomlfile import LARGEST
from quizsmith.web import forms
from quizsmith.web.folder import exam, of_an_exam
from quizsmith.web.replies import tell

blueprint = of_an_exam("compose")
blueprint.record_once(
    lambda state: state.app.extensions.update(undoable=defaultdict(lambda: deque(maxlen=100)))
)

_HEADING = ("title", "course", "date", "instructions", "paper", "minutes", "versions", "points")
_QUESTION = ("section", "before", "after", "format", "points", "count")
_NUMBERS = ("minutes", "versions", "points", "count")


@blueprint.get("/")
def show() -> str:
    if not (spec := exam().spec):
        return render_template("app/compose_closed.html")
    try:
        draft = open_draft(spec)
    except InputError as fault:
        place = re.match(r"question (\d+)", fault.place) if fault.file == str(spec) else None
        return render_template(
            "app/compose_closed.html",
            fault=fault,
            number=place and int(place[1]),
            revision=revision_of(read_bytes(spec, LARGEST)),
        )
    bank = compose.bank_for(spec, draft)
    return render_template("app/compose.html", draft=draft, bank=bank, last=_last(draft.revision))


@blueprint.get("/questions/<int:index>")
def question(index: int) -> Response | str:
    draft = open_draft(_spec())
    if index >= len(draft.rows):
        return redirect(url_for(".show"))
    own, last = tailoring(draft, index), _last(draft.revision)
    return render_template("app/tailor.html", draft=draft, index=index, own=own, last=last)


@blueprint.get("/sample")
def sample() -> str:
    return render_template("app/sample_pages.html", draft=open_draft(_spec()))


@blueprint.get("/sample/<int:number>.png")
def sample_page(number: int) -> Response:
    pages = open_draft(_spec()).pages
    return Response(pages[number] if number < len(pages) else abort(404), mimetype="image/png")


@blueprint.post("/heading")
def heading() -> Response:
    return _done("the change of details", compose.set_heading(*_seen(), _typed(_HEADING)))


@blueprint.post("/questions")
def add() -> Response:
    saved = compose.add(_spec(), forms.text("id"), request.form.get("revision"))
    tell([f"Added “{open_draft(_spec()).rows[-1].questions[0].title}” at the end."])
    return _done("adding a question", saved)


@blueprint.post("/fill")
def fill() -> Response:
    topics, minutes = request.form.getlist("topic"), forms.number("minutes")
    return _done("adding questions", compose.fill(*_seen(), topics, minutes))


@blueprint.post("/questions/<int:index>")
def change(index: int) -> Response:
    changes = dict(_typed(_QUESTION))
    if kind := forms.text("changing"):
        draft = open_draft(_spec())
        own = (index < len(draft.rows) and tailoring(draft, index)) or abort(400)
        typed = {name: forms.text(name) for name in request.form}
        ways: dict[str, Callable[[], Changes]] = {
            "parts": lambda: own.with_parts(request.form.getlist("part")),
            "options": lambda: own.with_options({k.removeprefix("o."): typed[k] for k in typed}),
            "wording": lambda: own.with_wording(typed),
        }
        changes |= (ways.get(kind) or abort(400))()
    saved = compose.set_question(*_seen(), index, changes)
    return _done("the change to a question", saved)


@blueprint.post("/questions/<int:index>/move")
def move(index: int) -> Response:
    moving = compose.move_section if forms.text("section") else compose.move
    return _done("the move", moving(*_seen(), index, up=forms.text("way") == "up"))


@blueprint.post("/questions/<int:index>/remove")
def remove(index: int) -> Response:
    saved = compose.remove(*_seen(), index)
    tell(["The question is removed. Undo brings it back."])
    return _done("removing a question", saved)


@blueprint.post("/undo")
def undo() -> Response:
    spec, revision = _seen()
    if not _last(revision):
        raise InputError("the exam was changed elsewhere since then.", "Reload the page.")
    revision = compose.undo(spec, _undoable()[-1][1])
    _undoable().pop()
    return redirect(url_for(".show", saved=revision), 303)


def _spec() -> Path:
    return exam().spec or abort(404)


def _seen() -> tuple[Path, str]:
    """The spec, and the revision of it that the form was drawn from."""
    return _spec(), forms.text("revision")


def _typed(names: tuple[str, ...]) -> Changes:
    """Those that the form has. An empty one is taken out of the spec."""
    return {
        name: (forms.number if name in _NUMBERS else forms.text)(name) if forms.text(name) else None
        for name in names
        if name in request.form
    }


def _undoable() -> deque[tuple[str, compose.Saved]]:
    changes: deque[tuple[str, compose.Saved]] = current_app.extensions["undoable"][_spec()]
    return changes


def _last(revision: str) -> str:
    """What undo would take back."""
    changes = _undoable()
    return changes[-1][0] if changes and changes[-1][1].revision == revision else ""


def _done(what: str, saved: compose.Saved) -> Response:
    if saved.revision != revision_of(saved.before):
        _undoable().append((what, saved))
    return redirect(url_for(".show", saved=saved.revision), 303)
