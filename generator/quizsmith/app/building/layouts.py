"""Keeps with a build the boxes of every printing of it, so that any of them can be scanned."""

import hashlib
from pathlib import Path

from quizsmith.record.boxes import BOXES_NAME, LAYOUTS
from quizsmith.runtime.writing import as_advice, write_file


def layout_files(build: Path) -> list[Path]:
    found = [build / BOXES_NAME, *sorted((build / LAYOUTS).glob("*.json"))]
    return [path for path in found if path.is_file()]


def read_layouts(build: Path) -> list[bytes]:
    with as_advice(build):
        return [path.read_bytes() for path in layout_files(build)]


def keep_layouts(build: Path, layouts: list[bytes]) -> None:
    for data in set(layouts) - set(read_layouts(build)):
        write_file(build / LAYOUTS / f"{hashlib.sha256(data).hexdigest()[:12]}.json", data)
