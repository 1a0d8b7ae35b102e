"""Keeps out everyone but the browser that was given the link, and every page but ours."""

import secrets
from urllib.parse import quote

from flask import Flask, abort, redirect, request, session
from werkzeug import Response

LOOPBACK = "127.0.0.1"
UPLOAD_MB = 20

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    # MathML and figures are sized by their attributes.
    "style-src-attr 'unsafe-inline'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask, port: int, token: str) -> None:
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        # A browser shares a host's cookies between its ports.
        SESSION_COOKIE_NAME=f"quizsmith-{port}",
        SESSION_COOKIE_HTTPONLY=True,
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=UPLOAD_MB * 10**6,
    )
    key = token.encode()
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    def refuse(reason: str) -> None:
        abort(Response(reason, 403, mimetype="text/plain"))

    @app.before_request
    def admit() -> Response | None:
        host, is_reading = request.headers.get("Host"), request.method in ("GET", "HEAD")
        if host not in hosts:
            refuse("quizsmith answers only at the address that it printed.")
        ours = f"http://{host}"
        if request.headers.get("Origin", ours if is_reading else None) != ours:
            refuse("quizsmith answers only its own pages.")
        if is_reading and secrets.compare_digest(request.args.get("token", "").encode(), key):
            session["admitted"] = True
            return redirect(quote(request.path) if request.url_rule else "/")
        if not session.get("admitted"):
            refuse("Open the whole link that quizsmith printed. It is new each time it starts.")
        return None

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers.update(_HEADERS)
        # Back must show what stands, and students' work must not stay in the browser's cache.
        response.headers.setdefault("Cache-Control", "no-store")
        return response
