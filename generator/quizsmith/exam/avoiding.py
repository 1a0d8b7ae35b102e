"""What the earlier exams that a spec names in `avoid` have asked."""

from dataclasses import dataclass
from pathlib import Path

from quizsmith.exam.spec import Spec
from quizsmith.questions.draw import sentence_keys
from quizsmith.record.storage import read_record
from quizsmith.runtime.errors import InputError


@dataclass(frozen=True)
class Asked:
    ids: frozenset[str] = frozenset()
    sentences: frozenset[str] = frozenset()
    """Their keys, in any version of a question that has no working."""


def already_asked(spec: Spec, source: str) -> Asked:
    ids, texts = set[str](), set[str]()
    for path in spec.avoid:
        try:
            exam = read_record(Path(path))
        except InputError as fault:
            remedy = "Give the path of an earlier exam.json, starting from the spec's folder."
            cause = f"{path} cannot be read as the record of an exam."
            raise InputError(cause, remedy, file=source, place="avoid") from fault
        for question in (q for version in exam.versions for q in version.questions):
            ids.add(question.id)
            texts.update(() if question.steps else question.wording)
    return Asked(frozenset(ids), frozenset(key for text in texts for key in sentence_keys(text)))
