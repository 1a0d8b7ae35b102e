"""Keeps up with a build's record, scans and decisions, which others may change at any time."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from quizsmith.app.building.layouts import layout_files
from quizsmith.marking.amendments import amended
from quizsmith.marking.sitting import Sitting
from quizsmith.record.boxes import PaperBoxes, read_boxes
from quizsmith.record.decisions import Decision, decision_files, read_decisions, standing
from quizsmith.record.exam import Exam, Version
from quizsmith.record.scans import SCANNED, ScannedPage, read_pages
from quizsmith.record.storage import read_record

_Stamp = tuple[int, int, int]


class DeskFolder:
    """It reads a file again only if it has changed. Only one thread may use it at a time."""

    exam: Exam

    def __init__(self, build: Path, record: Path) -> None:
        self._build, self._record = build, record
        self._stamps: dict[str, object] = {}
        self._versions: dict[str, Version] = {}
        self._pages: list[ScannedPage] = []
        self._logs: dict[Path, tuple[_Stamp | None, list[Decision], list[int]]] = {}
        self._printings: dict[str, list[PaperBoxes]] | None = None
        self._sitting: Sitting | None = None

    def sitting(self) -> Sitting:
        # Stamped before reading, so that a change meanwhile is seen next time.
        logs = {path: _stamp(path) for path in decision_files(self._build)}
        stamps = {"record": _stamp(self._record), "scans": self._scan_stamps(), "logs": logs}
        changed = {n for n in stamps if n not in self._stamps or self._stamps[n] != stamps[n]}
        if self._sitting and not changed:
            return self._sitting
        if "record" in changed:
            self.exam = read_record(self._record)
            self._versions = {v.label: amended(self.exam, v) for v in self.exam.versions}
        if "scans" in changed:
            self._pages = list(read_pages(self._build))
        if changed - {"logs"}:
            self._printings = None
        kept = {path: log for path, log in self._logs.items() if logs.get(path) == log[0]}
        self._logs = {p: kept.get(p) or (logs[p], *read_decisions(p)) for p in logs}
        opinions = standing(self.decisions())
        self._sitting = Sitting(
            self._versions, self.exam.credit, self._pages, opinions, self._layouts, self._sitting
        )
        self._stamps = dict(stamps)
        return self._sitting

    def known_page(self, id: str) -> ScannedPage | None:
        """As last seen. Any thread may ask."""
        return self._sitting.pages.get(id) if self._sitting else None

    def decisions(self, file: Path | None = None) -> list[Decision]:
        return [one for path, log in self._logs.items() if file in (None, path) for one in log[1]]

    def warnings(self) -> list[str]:
        return [
            f"{path}, line {line}: a decision was not saved whole, and is ignored."
            for path, log in self._logs.items()
            for line in log[2]
        ]

    def _scan_stamps(self) -> dict[str, _Stamp | None]:
        if not (self._build / SCANNED).is_dir():
            return {}
        names = (name for name in os.listdir(self._build / SCANNED) if name.endswith(".json"))
        folder = str(self._build / SCANNED)
        return {name: _stamp(f"{folder}/{name}") for name in names}

    def _layouts(self, label: str) -> Sequence[PaperBoxes]:
        if self._printings is None:
            printings = defaultdict(list)
            for path in layout_files(self._build):
                for name, paper in read_boxes(path).items():
                    printings[name].append(paper)
            self._printings = printings
        return self._printings.get(label, ())


def _stamp(path: Path | str) -> _Stamp | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino
