"""A part's credit rules, and its amendments."""

from flask import flash, render_template, request
from werkzeug import Response

from quizsmith.app.building.amend import amend
from quizsmith.web import forms
from quizsmith.web.folder import desk, of_a_build
from quizsmith.web.replies import back, tell
from quizsmith.web.screens.walls import part_named

blueprint = of_a_build("rules")


@blueprint.get("/parts/<name>/rules")
def show(name: str) -> str:
    part, groups = part_named(name), desk().groups(name)
    return render_template(
        "app/rules.html",
        part=part,
        groups=[group for group in groups if group.credit],
        credit=desk().credit(name),
        papers=_printed_names(name),
    )


@blueprint.post("/parts/<name>/credit")
def set_credit(name: str) -> Response:
    marks = forms.number("marks") if forms.text("marks") else None
    desk().set_credit(name, forms.text("what"), marks)
    flash(f"The rule is saved, and {name} is marked by it on every paper.")
    return back()


@blueprint.post("/parts/<name>/amend")
def amend_part(name: str) -> Response:
    ruling, paper = forms.text("ruling"), forms.text("version")
    done = amend(
        desk().build,
        _printed_names(name).get(paper, name),
        version=paper or None,
        accept=forms.text("accept") if ruling == "accept" else None,
        only="only" in request.form,
        full_marks=ruling == "full-marks",
        drop=ruling == "drop",
        undo=ruling == "undo",
    )
    heading = "Taken back" if ruling == "undo" else "Amended"
    heading = "This already stands" if done.already_stood else heading
    tell([f"{heading}: {'; '.join(done.rulings)}", *done.warnings])
    return back()


def _printed_names(name: str) -> dict[str, str]:
    """What each paper calls the part."""
    labels = {booklet.id: booklet.label for booklet in desk().booklets()}
    return {labels[a.booklet]: a.name for group in desk().groups(name) for a in group.answers}
