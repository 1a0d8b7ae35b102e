"""How every screen answers: its templates' filters, its errors, and where a form goes next."""

import os
from io import BytesIO
from pathlib import Path
from textwrap import shorten

from flask import (
    Flask,
    abort,
    flash,
    json,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
)
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from quizsmith.output.figures.svg import svg
from quizsmith.output.html.for_browser import ForBrowser
from quizsmith.output.html.templates import environment
from quizsmith.runtime.errors import InputError, reworded
from quizsmith.web.folder import marker, served
from quizsmith.web.forms import label_of
from quizsmith.web.guards import UPLOAD_MB

_MOST_MESSAGES, _LONGEST_MESSAGE = 7, 350
_SETTINGS = {
    "accept": "Also accept",
    "drop": "Drop the part",
    "full_marks": "Full marks for all",
    "label": "Paper",
    "move": "Take the name from the other booklet",
    "number": "Page number",
    "only": "On this paper only",
    "replace": "Replace the page that is there",
    "undo": "Take back the last amendment",
    "version": "Paper",
}
_SCREENS = {"list_questions": "Find questions", "new": "Write a question"}
_REFUSALS = {
    404: "There is nothing at this address.",
    413: f"That is too large. A file can be up to {UPLOAD_MB} MB.",
    500: "Something went wrong in quizsmith. The window where you started it has the details.",
}


def _as_screen(name: str, values: list[object]) -> str:
    """What no screen does is named as its command."""
    return f"“{_SCREENS.get(name) or ' '.join(['quizsmith', name, *map(str, values)])}”"


def worded(message: str | InputError) -> str:
    """A setting goes by the label of its field."""
    said = reworded(
        str(message),
        lambda name, _: f"“{_SETTINGS.get(name, name.replace('_', ' ').capitalize())}”",
        lambda name, values: (
            f"“{_SCREENS.get(name) or ' '.join(['quizsmith', name, *map(str, values)])}”"
        ),
    )
    said = said.replace(os.path.join(served().path, ""), "") if served().path.name else said
    names_a_file = isinstance(message, InputError) and (message.file or message.place)
    return said if names_a_file else said[:1].upper() + said[1:]


def tell(messages: list[str]) -> None:
    """On the next screen. They travel in a cookie, which has little room."""
    for message in messages[:_MOST_MESSAGES]:
        flash(shorten(worded(message), _LONGEST_MESSAGE, placeholder=" …"))
    if unshown := messages[_MOST_MESSAGES:]:
        flash(f"Further notes that there is no room for: {len(unshown)}.")


def back() -> Response:
    """To the screen that sent the form."""
    came_from = request.referrer or ""
    return redirect(came_from if came_from.startswith(request.host_url) else "/", 303)


def download(path: Path, name: str | None = None, *, inline: bool = False) -> Response:
    """A file of the served folder, to save under `name`, or with `inline` to show."""
    served().require_inside(path)
    if not path.is_file():
        abort(404)
    reply = send_file(path, as_attachment=not inline, download_name=name or path.name)
    reply.headers["Cache-Control"] = "no-store"
    return reply


def attached(data: bytes, name: str) -> Response:
    """Something that is not in the served folder, to save under `name`."""
    reply = send_file(BytesIO(data), as_attachment=True, download_name=name)
    reply.headers["Cache-Control"] = "no-store"
    return reply


def install(app: Flask) -> None:
    shared = environment(ForBrowser())
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters |= shared.filters | {"svg": svg, "worded": worded, "student": label_of}
    app.jinja_env.filters["figure"] = lambda number: f"{round(number, 2):,g}"
    app.jinja_env.globals |= {**shared.globals, "marker": marker, "upload_mb": UPLOAD_MB}
    app.jinja_env.globals |= {"served": served, "has_screen": app.view_functions.__contains__}

    @app.errorhandler(InputError)
    def explain(fault: InputError) -> Response:
        return _failure(worded(fault), 422)

    @app.errorhandler(HTTPException)
    def refuse(fault: HTTPException) -> Response:
        status = fault.code or 500
        return _failure(_REFUSALS.get(status, "That form is out of date. Reload the page."), status)

    @app.after_request
    def tell_script(response: Response) -> Response:
        if _is_script() and response.location:
            response.data = json.dumps({"go": response.headers.pop("Location")})
            response.status_code, response.mimetype = 200, "application/json"
        return response


def _is_script() -> bool:
    """The script sends forms itself, so that an error can stand beside what was typed."""
    return request.accept_mimetypes.best == "application/json"


def _failure(message: str, status: int) -> Response:
    body = {"error": message} if _is_script() else render_template("app/error.html", said=message)
    return make_response(body, status)
