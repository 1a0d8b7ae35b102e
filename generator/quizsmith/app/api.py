"""The use cases, which can all be imported from `quizsmith`."""

from quizsmith.app.authoring.approve import approve
from quizsmith.app.authoring.browse import catalog, list_questions, show_questions
from quizsmith.app.authoring.check import check
from quizsmith.app.authoring.start import init, new
from quizsmith.app.building.amend import amend
from quizsmith.app.building.build import build
from quizsmith.app.building.reprint import reprint
from quizsmith.app.export import export
from quizsmith.app.grading.explain import explain
from quizsmith.app.grading.mark import mark
from quizsmith.app.grading.scan import scan
from quizsmith.app.solve import solve
from quizsmith.app.studying.crib import crib
from quizsmith.app.studying.practice import practice
from quizsmith.exam.approvals import NeedsApproval
from quizsmith.runtime.control import Cancelled, Progress
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload

__all__ = [
    "Cancelled", "InputError", "NeedsApproval", "Progress", "Upload", "amend", "approve", "build",
    "catalog", "check", "crib", "explain", "export", "init", "list_questions", "mark", "new",
    "practice", "reprint", "scan", "show_questions", "solve",
]  # fmt: skip
