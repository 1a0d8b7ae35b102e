"""What a build takes from an earlier record, and what it then changed."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from quizsmith.record.exam import Exam, ExamQuestion, Heading, Version
from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import InputError, setting


def find_version(exam: Exam, label: str) -> Version:
    """By its label, its variant or its student's id."""
    wanted = label.strip().upper()
    for version in exam.versions:
        if wanted in (
            version.label,
            version.variant,
            (version.student and version.student.id.upper()) or None,
        ):
            return version
    known = span([version.label for version in exam.versions])
    raise InputError(f'the record has no version "{label}".', f"It has {known}.")


def redraws(exam: Exam, requests: Sequence[str]) -> dict[str, set[tuple[str, int]]]:
    """`B:3` is the question printed as 3 on paper B."""
    wanted = defaultdict(set)
    for request in requests:
        place = setting("redraw", request)
        match = re.fullmatch(r"\s*([A-Za-z]+\d*)\s*:\s*(\d{1,6})\s*", request)
        if not match:
            raise InputError("give a version and a question, such as B:3.", place=place)
        version, number = find_version(exam, match[1]), int(match[2])
        if not 1 <= number <= (last := len(version.questions)):
            raise InputError(f"version {version.label} has questions 1 to {last}.", place=place)
        wanted[version.variant].add(version.questions[number - 1].slot.identity)
    return wanted


def heading_changes(before: Heading, after: Heading) -> Iterator[str]:
    for name, value in vars(after).items():
        was = getattr(before, name)
        if value != was and name == "formula_sheet":
            yield f"formula sheet {'changed' if was and value else 'added' if value else 'removed'}"
        elif value != was and name == "look":
            yield "logo, styles or templates changed"
        elif value != was:
            yield f'{name} is now "{value}" (was "{was}")'


def version_changes(before: Version | None, after: Version) -> Iterator[str]:
    if before is None or before.label != after.label:
        yield f"new paper for {after.student.name}" if after.student else "new version"
        return
    if after.student and before.student != after.student:
        yield f"now printed for {after.student.name} {after.student.id}".strip()
    old = {question.slot.identity: question for question in before.questions}
    new = {question.slot.identity: question for question in after.questions}
    for number, (identity, question) in enumerate(new.items(), start=1):
        if change := _change(old.get(identity), question):
            yield f"question {number} ({question.id}) {change}"
    yield from (f"{question.id} removed" for key, question in old.items() if key not in new)
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield "questions reordered"


def by_paper(changes: Mapping[str, list[str]], labels: list[str]) -> Iterator[str]:
    for change, where in changes.items():
        papers = "every version" if where == labels else span(where)
        yield f"{papers}: " + change.replace("'VERSION:", f"'{where[0]}:")


def span(labels: Sequence[str]) -> str:
    return ", ".join(labels) if len(labels) <= 8 else f"{', '.join(labels[:3])} … {labels[-1]}"


def differences(before: ExamQuestion, after: ExamQuestion) -> list[str]:
    """Which of the things that a reader sees are not the same."""
    old, new = _aspects(before), _aspects(after)
    return [name for name in old if old[name] != new[name]]


def _aspects(question: ExamQuestion) -> dict[str, object]:
    parts = question.parts
    printed = ("label", "formula", "line", "text", "caption", "header", "rows", "footer", "figure")
    aspects = {
        "title": [question.title, question.minutes],
        "wording": [question.wording, question.figures, [part.unit for part in parts]],
        "handouts": question.handouts,
        "answer": [(part.kind, part.answer) for part in parts],
        "marks": [part.weight for part in parts],
        "working": [
            [[getattr(step, name, "") for name in printed] for step in question.steps],
            [(part.meaning, part.reasons, part.marking) for part in parts],
            [[(m.name, m.answer) for m in part.mistakes if not m.follows] for part in parts],
        ],
    }
    # As JSON, so that a fresh draw's 4 and tuple equal a stored one's 4.0 and list.
    plain: dict[str, object] = json.loads(to_json(aspects))
    return plain


def _change(before: ExamQuestion | None, after: ExamQuestion) -> str:
    if before is None:
        return "added"
    if before.redraws != after.redraws:
        return "redrawn"
    if before.slot.asking != after.slot.asking:
        return "asked differently" if before.prompt == after.prompt else "redrawn"
    changes = []
    if edited := differences(before, after):
        changes.append(f"edited, with the same draw: {', '.join(edited)} changed")
    if before.slot.section != after.slot.section:
        changes.append(f'now in section "{after.slot.section}"')
    if before.points != after.points:
        changes.append(f"now has {after.points:g} marks")
    return "; ".join(changes)
