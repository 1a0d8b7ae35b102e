"""What a build takes from an earlier record, and what it then changed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from quizsmith.errors import InputError
from quizsmith.record.exam import Exam, ExamQuestion, Heading, Version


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
    raise InputError(f'the record has no version "{label}". It has {known}.')


def redraws(exam: Exam, requests: Sequence[str]) -> dict[str, set[tuple[str, int]]]:
    """`B:3` is the question printed as 3 on paper B."""
    wanted = defaultdict(set)
    for request in requests:
        match = re.fullmatch(r"\s*([A-Za-z]+\d*)\s*:\s*(\d{1,6})\s*", request)
        if not match:
            raise InputError(f'--redraw "{request}": give a version and a question, such as B:3.')
        version, number = find_version(exam, match[1]), int(match[2])
        if not 1 <= number <= len(version.questions):
            raise InputError(
                f"--redraw {request}: version {version.label} has questions 1 to "
                f"{len(version.questions)}."
            )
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
        yield f"now printed for {after.student.name}"
    old = {question.slot.identity: question for question in before.questions}
    new = {question.slot.identity: question for question in after.questions}
    for number, (identity, question) in enumerate(new.items(), start=1):
        if change := _change(old.get(identity), question):
            yield f"question {number} ({question.id}) {change}"
    yield from (f"{question.id} removed" for key, question in old.items() if key not in new)
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield "questions reordered"


def span(labels: Sequence[str]) -> str:
    return ", ".join(labels) if len(labels) <= 8 else f"{', '.join(labels[:3])} … {labels[-1]}"


def _change(before: ExamQuestion | None, after: ExamQuestion) -> str:
    if before is None:
        return "added"
    if before.redraws != after.redraws or before.prompt != after.prompt:
        return "redrawn"
    if before.appearance != after.appearance:
        return "asked differently"
    if before.slot.section != after.slot.section:
        return f'now in section "{after.slot.section}"'
    return "" if before.points == after.points else f"now has {after.points:g} marks"
