"""The record as JSON: `exam.json`."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from quizsmith.record.exam import FORMAT, Exam
from quizsmith.record.migrations import brought_up_to_date
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import read_bytes

RECORD_NAME = "exam.json"
LARGEST = 8 * 10**9

_LAST = ("amendments", "paginations")


def to_json(data: object) -> str:
    return json.dumps(data, default=vars, ensure_ascii=False, allow_nan=False)


@contextmanager
def writing(
    path: Path, exam: Exam, finished: Callable[[], Exam]
) -> Iterator[Callable[[str], None]]:
    """Write `exam` a version at a time, one a line, so that a large class is never in memory.

    `finished` is called last, for the fields that depend on the versions.
    """
    head = {k: value for k, value in vars(exam).items() if k not in ("versions", *_LAST)}
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f'{to_json(head)[:-1]}, "versions": [')
        separator = "\n"

        def append(version_json: str) -> None:
            nonlocal separator
            file.write(separator + version_json)
            separator = ",\n"

        yield append
        tail = {name: getattr(finished(), name) for name in _LAST}
        file.write(f"\n], {to_json(tail)[1:]}\n")


def read_record(path: Path) -> Exam:
    """`path` is a record, or the folder of a build."""
    from pydantic import TypeAdapter, ValidationError

    if path.is_dir():
        path /= RECORD_NAME
    remedy = f"Use the {RECORD_NAME} that the build wrote, or a backup of it."
    try:
        data = json.loads(read_bytes(path, LARGEST))
    except (ValueError, RecursionError) as fault:
        raise InputError(f"damaged, or not a record: {fault}.", remedy, file=path) from None
    found = data.get("format") if isinstance(data, dict) else None
    if type(found) is int and found > FORMAT:
        raise InputError(
            f"a newer quizsmith wrote this record (format {found}; this one reads up to {FORMAT}).",
            "Upgrade quizsmith to open it.",
            file=path,
        )
    if found != FORMAT:
        raise InputError(f'not a quizsmith record: it lacks "format": {FORMAT}.', remedy, file=path)
    try:
        exam = TypeAdapter(Exam).validate_python(data)
    except ValidationError as faults:
        first = faults.errors()[0]
        where = _place(first["loc"])
        raise InputError(f"damaged at {where}: {first['msg']}.", remedy, file=path) from None
    if not exam.versions or not all(version.questions for version in exam.versions):
        raise InputError("damaged: it holds no questions.", remedy, file=path)
    return brought_up_to_date(exam)


def _place(location: Sequence[str | int]) -> str:
    return "".join(f"[{n}]" if isinstance(n, int) else f".{n}" for n in location)[1:] or "the top"
