"""Reads what a form sent."""

from flask import request

from quizsmith.record.exam import Student
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload

_NOT_TABLES = {
    "a PDF": (b"%PDF-",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"),
}


def text(name: str) -> str:
    return request.form.get(name, "").replace("\r\n", "\n").strip()


def number(name: str) -> float:
    try:
        typed = float(text(name).replace(",", "."))
        return int(typed) if typed.is_integer() and abs(typed) < 2**53 else typed
    except ValueError:
        cause = f'"{text(name)}" is not a number.' if text(name) else "the box is empty."
        raise InputError(cause, "Type a number, such as 1.5.") from None


def upload(name: str) -> Upload:
    """A table, such as a roster."""
    file = request.files.get(name)
    if not file or not file.filename:
        raise InputError("no file was chosen.", "Choose one first.")
    data = file.read()
    for kind, starts in _NOT_TABLES.items():
        if data.startswith(starts):
            remedy = "Choose a CSV or Excel file."
            raise InputError(f"this is {kind}, not a table.", remedy, file=file.filename)
    return Upload(file.filename, data)


def label_of(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.id else student.name


def student(known: list[tuple[Student, str]]) -> Student:
    """One picked from the list, or else a name and id as typed."""
    picked = {label_of(student): student for student, _ in known}
    if not text("name"):
        raise InputError("the name is empty.", "Pick a student, or type a name.")
    return picked.get(text("name")) or Student(name=text("name"), id=text("id"))
