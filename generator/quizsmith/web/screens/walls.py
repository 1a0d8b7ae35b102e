"""One part across the class, as walls of answers."""

from dataclasses import replace
from hashlib import sha256

from flask import abort, flash, redirect, render_template, request, session, url_for
from werkzeug import Response

from quizsmith.app.grading.desk import PartTally
from quizsmith.marking.groups import AWAITING, Group, StudentAnswer
from quizsmith.web.folder import desk, of_a_build
from quizsmith.web.replies import back

blueprint = of_a_build("walls")

_MOST_SHOWN = 60


def part_named(name: str) -> PartTally:
    return next((part for part in desk().parts() if part.name == name), None) or abort(404)


@blueprint.app_template_filter()
def stamp(answer: StudentAnswer) -> str:
    """Changes with anything that a marker would have judged by."""
    shown = answer.id, answer.state, answer.reading, answer.right, answer.kind, answer.ticked
    return sha256(repr(shown).encode()).hexdigest()[:16]


@blueprint.get("/next")
def onward() -> Response:
    """To the next part that needs a person. Written parts come last."""
    parts = sorted(desk().parts(), key=lambda part: part.kind == "text")
    after = next((n for n, p in enumerate(parts, 1) if p.name == request.args.get("after")), 0)
    part = next((part for part in parts[after:] + parts[:after] if part.left), None)
    return redirect(url_for(".show", name=part.name) if part else url_for("overview.show"))


@blueprint.get("/parts/<name>")
def show(name: str) -> Response | str:
    part, groups = part_named(name), desk().groups(name)
    chosen = [group for group in groups if group.id == request.args.get("group")]
    waiting = [group for group in groups if group.state in AWAITING]
    walls = chosen or [group for group in waiting if group.kind != "written"]
    if only := request.args.get("answer"):
        narrowed = (replace(g, answers=tuple(a for a in g.answers if a.id == only)) for g in groups)
        walls = [group for group in narrowed if group.answers]
    elif waiting and not walls:
        return redirect(url_for("answers.show", id=waiting[0].answers[0].id))
    walls = walls or [group for group in groups if group.state not in AWAITING]
    start = max(0, request.args.get("start", 0, type=int))
    has_more = sum(len(group.answers) for group in walls) > start + _MOST_SHOWN
    return render_template(
        "app/wall.html",
        part=part,
        groups=groups,
        walls=_screenful(walls, start),
        chosen=chosen[0].id if chosen else None,
        more=start + _MOST_SHOWN if has_more else None,
        credit=desk().credit(name),
        booklets={booklet.id: booklet for booklet in desk().booklets()},
    )


@blueprint.post("/parts/<name>/confirm")
def confirm(name: str) -> Response:
    """Only the answers that the screen showed, and only if they still stand as it showed them."""
    shown = set(request.form.getlist("shown"))
    answers = [a for group in desk().groups(name) for a in group.answers if stamp(a) in shown]
    if answers:
        desk().confirm({answer.id: answer.reading for answer in answers})
    if changed := len(shown) - len(answers):
        flash(f"{changed} changed after that screen was drawn, and so were not confirmed.")
    elif answers:
        flash(f"Confirmed {len(answers)} on {name}.")
    if shown and part_named(name).left:
        return redirect(url_for(".show", name=name), 303)
    return redirect(url_for(".onward", after=name), 303)


@blueprint.post("/names")
def names() -> Response:
    session["names"] = not session.get("names")
    return back()


def _screenful(groups: list[Group], start: int) -> list[tuple[Group, tuple[StudentAnswer, ...]]]:
    walls = []
    for group in groups:
        if answers := group.answers[max(0, start) : max(0, start + _MOST_SHOWN)]:
            walls.append((group, answers))
        start -= len(group.answers)
    return walls
