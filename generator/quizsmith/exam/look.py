"""A spec's own logo, styles and templates, read into the record so that a reprint has them."""

from pathlib import Path

from quizsmith.exam.approvals import NeedsApproval
from quizsmith.exam.named_files import look_requests
from quizsmith.exam.spec import Spec
from quizsmith.record.exam import Look
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.pictures import beside, embedded
from quizsmith.runtime.reading import decode, read_bytes
from quizsmith.runtime.tomlfile import faults_of

TEMPLATES = ("paper.html", "key.html", "scanned.html", "parts.html", "solution.html")

_LARGEST = 2 * 10**6


def read_look(spec: Spec, path: Path) -> Look:
    def text(file: Path) -> str:
        return decode(read_bytes(file, _LARGEST), str(file))

    if requests := look_requests(spec, path):
        raise NeedsApproval(path, requests)
    templates = []
    if spec.templates:
        folder = beside(spec.templates, path.parent, "templates")
        templates = sorted(folder.glob("*.html"))
        if not any(file.name in TEMPLATES for file in templates):
            advice = suggestion(templates[0].name if templates else "", TEMPLATES)
            raise InputError(
                f"{folder} holds none of our templates.", advice, file=path, place="templates"
            )
    with faults_of(path):
        logo = embedded(spec.logo, path.parent, "logo")[0] if spec.logo else ""
    return Look(
        logo=logo,
        css=text(beside(spec.css, path.parent, "css")) if spec.css else "",
        templates=tuple((file.name, text(file)) for file in templates),
    )
