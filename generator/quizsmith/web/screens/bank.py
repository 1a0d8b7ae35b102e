"""Find questions: the list, its filters, and a worked sample of one."""

from flask import Blueprint, render_template, request

from quizsmith.app.course.search import Search, find, uses
from quizsmith.app.course.shelf import shelf_of
from quizsmith.runtime.errors import InputError
from quizsmith.web.folder import served

blueprint = Blueprint("bank", __name__, url_prefix="/questions")

_KEPT = ("exam", "words", "topic", "level", "minutes", "kind", "used", "own")
_YES_OR_NO = {"yes": True, "no": False}


@blueprint.get("")
def show() -> str:
    asked = request.args
    shelf, used = shelf_of(served().path), uses(served().builds().values())
    search = Search(
        words=asked.get("words", ""),
        topic=asked.get("topic", ""),
        level=asked.get("level", ""),
        minutes=asked.get("minutes", type=int),
        kind=asked.get("kind", ""),
        is_used=_YES_OR_NO.get(asked.get("used", "")),
        is_own=_YES_OR_NO.get(asked.get("own", "")),
    )
    found, number = find(shelf, search, used), asked.get("sample", 0, type=int)
    entry = drawn = fault = None
    try:
        if id := asked.get("id") or next((some[0].question.id for some in found.values()), ""):
            entry = shelf.entry(id)
            drawn = entry.question.sample(str(number)).record()
    except InputError as error:
        fault = error
    exams = [exam for exam in served().exams() if exam.spec]
    return render_template(
        "app/bank.html",
        shelf=shelf,
        found=found,
        used=used,
        entry=entry,
        drawn=drawn,
        fault=fault,
        number=number,
        exams=exams,
        target=next((exam for exam in exams if exam.id == asked.get("exam")), None),
        filters={name: asked[name] for name in _KEPT if asked.get(name)},
    )
