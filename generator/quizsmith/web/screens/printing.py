"""Making an exam's papers, proofreading them, adding to them, and downloading them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from quizsmith.app.building import files
from quizsmith.app.course import locking, papers, proofs
from quizsmith.app.course.class_list import Member, read_class, with_terms
from quizsmith.app.course.exams import id_of, is_handed_out
from quizsmith.exam.limits import MOST_VERSIONS
from quizsmith.record.exam import Version
from quizsmith.runtime.errors import InputError
from quizsmith.web import forms, jobs
from quizsmith.web.folder import exam, of_an_exam
from quizsmith.web.replies import attached, back, download

blueprint = of_an_exam("printing")

_WHOLE_SET = {"print": files.PRINT, "marking": files.MARKING}
_ONE_PAPER = {"paper": files.paper, "key": files.key}


@blueprint.get("/print")
@blueprint.get("/print/<set>")
def show(set: str | None = None) -> str:
    spec, build = exam().spec, _build(set) if set else exam().current
    record, members, fault = None, [], None
    try:
        record = proofs.record_of(build) if build else None
        members = read_class(spec) if spec else []
    except InputError as unreadable:
        fault = unreadable
    return render_template(
        "app/printing.html",
        **_standing(build),
        record=record,
        members=members,
        fault=fault,
        usual_versions=papers.usual_versions(spec),
        since=proofs.changed_since(spec, record) if spec and record and not fault else None,
    )


@blueprint.post("/print")
def make() -> Response:
    versions = None if forms.text("each") == "own" else _count("versions", 1)
    spares = _count("spares", 0) if forms.text("spares") else 0
    out = exam().next_build
    _start("Making the papers", partial(papers.make_papers, _spec(), out, versions, spares))
    return redirect(url_for(".coming", set=id_of(out)), 303)


@blueprint.get("/print/<set>/new")
def coming(set: str) -> str:
    """Shows the set once it is made."""
    return show(set if set in map(id_of, exam().builds) else None)


@blueprint.post("/print/<set>/update")
def update(set: str) -> Response:
    locking.require_unlocked(_build(set))
    _start("Updating the papers", partial(papers.update_papers, _spec(), _build(set)))
    return back()


@blueprint.post("/print/<set>/<label>/redraw")
def redraw(set: str, label: str) -> Response:
    build, number = _build(set), _count("question", 1)
    locking.require_unlocked(build)
    work = partial(papers.redraw_question, _spec(), build, _paper(build, label).label, number)
    _start("Changing the question", work)
    return back()


@blueprint.post("/print/<set>/late")
def add_late(set: str) -> Response:
    build = _build(set)
    record = proofs.record_of(build)
    if "listed" in request.form:
        late = proofs.changed_since(_spec(), record).without_paper or abort(400)
    else:
        student = forms.student([])
        member = Member(student, student.name.rpartition(" ")[2])
        late = [with_terms(member, forms.text("time"), forms.text("size"))]
    papers.require_new(record, late)
    _start("Adding papers", partial(papers.add_students, _spec(), build, late, forms.text("date")))
    return back()


@blueprint.post("/print/<set>/make-up")
def add_make_ups(set: str) -> Response:
    count, date = _count("papers", 1), forms.text("date")
    _start("Adding papers", partial(papers.add_make_ups, _spec(), _build(set), count, date))
    return back()


@blueprint.post("/print/<set>/lock")
def lock(set: str) -> Response:
    _require_as_shown()
    locking.hand_out(_build(set))
    return back()


@blueprint.post("/print/<set>/unlock")
def unlock(set: str) -> Response:
    if "sure" not in request.form:
        raise InputError("the papers are still locked.", "Tick the box to unlock them.")
    locking.unlock(_build(set))
    flash("The papers are unlocked.")
    return back()


@blueprint.get("/print/<set>/read")
def read(set: str) -> str:
    build = _build(set)
    record = proofs.record_of(build)
    paper = _paper(build, request.args.get("paper", record.versions[0].label))
    return render_template(
        "app/proof.html",
        **_standing(build),
        record=record,
        paper=paper,
        pages={kind: proofs.pages_in(build / name(paper)) for kind, name in _ONE_PAPER.items()},
    )


@blueprint.get("/print/<set>/<label>/<any(paper, key):kind>/<int:number>.png")
def page(set: str, label: str, kind: str, number: int) -> Response:
    pdf = _build(set) / _ONE_PAPER[kind](_paper(_build(set), label))
    if not 1 <= number <= proofs.pages_in(pdf):
        abort(404)
    return Response(proofs.page_picture(pdf, number), mimetype="image/png")


@blueprint.get("/print/<set>/<any(print, marking, keys):what>.pdf")
def whole(set: str, what: str) -> Response:
    build = _build(set)
    if what == "keys":
        return attached(proofs.all_keys(build), f"{build.name}-keys.pdf")
    return download(build / _WHOLE_SET[what], f"{build.name}-{what}.pdf")


@blueprint.get("/print/<set>/added.pdf")
def added(set: str) -> Response:
    build = _build(set)
    chosen = [_paper(build, label) for label in request.args.getlist("paper")] or abort(404)
    return attached(proofs.some_papers(build, chosen), f"{build.name}-added.pdf")


@blueprint.get("/print/<set>/handouts.zip")
def handouts(set: str) -> Response:
    build, label = _build(set), request.args.get("paper")
    chosen = [_paper(build, label)] if label else proofs.record_of(build).versions
    if not any(map(files.handouts, chosen)):
        abort(404)
    name = f"{build.name}-handouts{f'-{label}' * bool(label)}.zip"
    return attached(proofs.handouts_of(build, chosen), name)


@blueprint.get("/print/<set>/<label>/<any(paper, key, large, word, html):form>")
def single(set: str, label: str, form: str) -> Response:
    build = _build(set)
    paper = _paper(build, label)
    if form in _ONE_PAPER:
        return download(build / _ONE_PAPER[form](paper), f"{build.name}-{form}-{paper.label}.pdf")
    name = f"{build.name}-paper-{paper.label}{'-large' * (form == 'large')}"
    return attached(proofs.in_other_form(build, paper, form), f"{name}.{proofs.OTHER_FORMS[form]}")


def _standing(build: Path | None) -> dict[str, object]:
    """What both screens say of the exam's sets, and of the job in hand."""
    sets = [
        {
            "id": id_of(one),
            "path": one,
            "is_handed_out": is_handed_out(one),
            "is_locked": locking.is_locked(one),
            "was_sat": locking.was_sat(one),
        }
        for one in exam().builds
    ]
    this = next((one for one in sets if one["path"] == build), None)
    return {"sets": sets, "this": this, "job": jobs.latest(_job_key()), "stamp": _stamp()}


def _start(title: str, work: Callable[..., object]) -> None:
    _require_as_shown()
    jobs.start(_job_key(), title, work)


def _require_as_shown() -> None:
    """So that a form sent twice, or from an old tab, does nothing."""
    if (job := jobs.latest(_job_key())) and job.is_running:
        raise InputError("the papers are being made.", "Reload this page to follow that.")
    if forms.text("stamp") != _stamp():
        raise InputError("the papers have changed since this page was shown.", "Reload it.")


def _stamp() -> str:
    return str(sum(map(proofs.saved_at, exam().builds)))


def _job_key() -> str:
    return f"papers {exam().id}"


def _spec() -> Path:
    return exam().spec or abort(404)


def _build(id: str) -> Path:
    return next((build for build in exam().builds if id_of(build) == id), None) or abort(404)


def _paper(build: Path, label: str) -> Version:
    versions = proofs.record_of(build).versions
    return next((version for version in versions if version.label == label), None) or abort(404)


def _count(name: str, least: int) -> int:
    count = forms.number(name)
    if not (count % 1 == 0 and least <= count <= MOST_VERSIONS):
        raise InputError(f"{name}: give a whole number from {least} to {MOST_VERSIONS:,}.")
    return int(count)
