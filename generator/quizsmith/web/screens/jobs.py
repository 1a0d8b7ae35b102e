"""How far a background job has come, and stopping it."""

from flask import Blueprint
from werkzeug import Response

from quizsmith.web import jobs
from quizsmith.web.replies import back

blueprint = Blueprint("jobs", __name__, url_prefix="/jobs/<id>")

_SECONDS_BETWEEN_REPORTS, _SECONDS_TO_STOP = 0.4, 3


@blueprint.get("")
def progress(id: str) -> dict[str, object]:
    """Answers as soon as the job ends, or else after a moment."""
    job = jobs.with_id(id)
    if not job or job.ended.wait(_SECONDS_BETWEEN_REPORTS):
        return {"ended": True}
    return vars(job.progress) if job.progress else {}


@blueprint.post("/cancel")
def cancel(id: str) -> Response:
    if job := jobs.with_id(id):
        job.cancel.set()
        job.ended.wait(_SECONDS_TO_STOP)
    return back()


@blueprint.post("/dismiss")
def dismiss(id: str) -> Response:
    jobs.dismiss(id)
    return back()
