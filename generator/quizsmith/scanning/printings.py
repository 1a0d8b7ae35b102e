"""What the reader may know of a printed paper: its boxes and their forms, and never an answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from quizsmith.record.boxes import PageCode, PaperBoxes, read_boxes
from quizsmith.record.exam import Exam
from quizsmith.record.storage import to_json
from quizsmith.runtime.writing import write_file


@dataclass(frozen=True)
class Printing:
    paper: PaperBoxes
    kinds: dict[str, str]
    """By part."""
    places: dict[str, int | None]
    """The decimal places that each part asks for."""


_READER = TypeAdapter(Printing)


def file_printings(exam: Exam, layouts: Iterable[Path], folder: Path) -> int:
    """Writes a file for each, so that a worker loads only the one that it needs. Counts them."""
    versions = {version.label: version for version in exam.versions}
    count = 0
    for path in layouts:
        for label, paper in read_boxes(path).items():
            version = versions.get(label)
            if version and paper.layout and paper.code == version.code:
                numbered = enumerate(version.questions, start=1)
                parts = {f"{n}{part.label}": part for n, q in numbered for part in q.parts}
                kinds: dict[str, str] = {name: part.kind for name, part in parts.items()}
                # With significant figures, the places would tell the size of the answer.
                places = {name: None if p.figures else p.decimals for name, p in parts.items()}
                code = PageCode(paper.code, paper.layout, 0, label)
                write_file(folder / _name(code), to_json(Printing(paper, kinds, places)).encode())
                count += 1
    return count


def find_printing(folder: Path, code: PageCode) -> Printing | None:
    path = folder / _name(code)
    if len(code.label) > 8 or not path.is_file():
        return None
    printing = _READER.validate_json(path.read_bytes())
    return printing if 1 <= code.page <= printing.paper.pages else None


def _name(code: PageCode) -> str:
    return f"{code.code}{code.layout}{code.label}.json"
