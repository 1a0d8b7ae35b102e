"""Puts the screens together, and serves them to this computer alone."""

import logging
import secrets
import socket
from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from pkgutil import iter_modules

from flask import Flask
from waitress import create_server

from quizsmith.runtime.errors import InputError, require_within, setting
from quizsmith.runtime.reading import Location
from quizsmith.web import guards, replies, screens
from quizsmith.web.folder import Folder


def listen(folder: Location, port: int | None = None) -> tuple[str, Callable[[], None]]:
    """The link, and a function that serves it until Ctrl-C."""
    require_within("port", port, 0, 65535)
    served = Folder(Path(folder))
    try:
        listener = socket.create_server((guards.LOOPBACK, port or 0))
    except OSError:
        raise InputError(
            f"port {port} is taken, or is not yours to use.",
            f"Give another, or leave out {setting('port')} to get a free one.",
        ) from None
    port, token = listener.getsockname()[1], secrets.token_urlsafe(32)
    # A wall asks for all its pictures at once, and their queue is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        application(served, port, token),
        sockets=[listener],
        threads=6,
        # Scans may be this large. Every other view has the lower limit of the guards.
        max_request_body_size=2100 * 10**6,
    )
    return f"http://{guards.LOOPBACK}:{port}/?token={token}", server.run


def application(folder: Folder, port: int, token: str) -> Flask:
    """Each module of `screens` gives its `blueprint`."""
    templates = files("quizsmith.templates")
    app = Flask(
        __name__, template_folder=str(templates), static_folder=str(templates / "app" / "static")
    )
    guards.install(app, port, token)
    folder.install(app)
    replies.install(app)
    for module in iter_modules(screens.__path__):
        app.register_blueprint(import_module(f"{screens.__name__}.{module.name}").blueprint)
    return app
