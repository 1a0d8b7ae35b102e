"""Plays a small class: fills in a build's papers and scans them, to try marking with no printer."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import cast

import pypdfium2
from PIL import Image

from quizsmith.app.building.files import paper
from quizsmith.marking.scripts import NO_ANSWER
from quizsmith.record.boxes import BOXES_NAME, Box, read_boxes
from quizsmith.record.exam import Version
from quizsmith.record.question import Answer, Part, WrongAnswer, answer_text, indexes
from quizsmith.record.storage import read_record
from quizsmith.scanning.practice_pen import Pen
from quizsmith.tables.csv_files import csv_writer
from quizsmith.tables.responses import in_order, part_names
from quizsmith.working.numbers import MINUS

_DPI = 200
_BLANK, _MISTAKEN, _STRAY, _SECOND_TRY = 0.05, 0.25, 0.07, 0.06
"""How often each happens."""


@dataclass(frozen=True)
class PracticeClass:
    scans: list[Path]
    """A PDF for each paper."""
    truth: Path
    """What they wrote, as a table of responses. It is written last."""


def sit(build: Path, folder: Path, seed: int = 0) -> PracticeClass:
    """The same seed and build give the same answers and ink."""
    versions, papers = read_record(build).versions, read_boxes(build / BOXES_NAME)
    names = in_order(name for version in versions for name in part_names(version))
    sat = PracticeClass([folder / f"{v.label}.pdf" for v in versions], folder / "truth.csv")
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for version, scan in zip(versions, sat.scans, strict=True):
        writer = f"{seed} {version.label}"
        chance, pen = Random(writer), Pen(writer, _DPI / 72)
        with pypdfium2.PdfDocument(build / paper(version)) as blank:
            pages = [page.render(_DPI / 72).to_pil().convert("L") for page in blank]
        written = {}
        for name, part, answer in _answers(version, chance):
            boxes = [box for box in papers[version.label].boxes if box.part == name]
            written[name] = _fill(pages, boxes, part, answer, pen, chance)
        first, *rest = (
            page.rotate(chance.uniform(-1, 1), Image.Resampling.BILINEAR, fillcolor=255)
            for page in pages
        )
        first.save(scan, save_all=True, append_images=rest, resolution=_DPI)
        who = (version.student.id, version.student.name) if version.student else ("", "")
        rows.append([*who, version.label, *(written.get(name, "") for name in names)])
    header = ["id", "name", "version", *(f"{name} answers" for name in names)]
    with csv_writer(sat.truth, header) as write:
        write(rows)
    return sat


def _answers(version: Version, chance: Random) -> Iterator[tuple[str, Part, Answer | None]]:
    for number, question in enumerate(version.questions, start=1):
        made: set[str] = set()
        for part in question.parts:
            carried = [mistake for mistake in part.mistakes if made & set(mistake.ids)]
            fresh = [mistake for mistake in part.mistakes if not mistake.follows]
            mistake: WrongAnswer | None = next(iter(carried), None)
            if not made and fresh and chance.random() < _MISTAKEN:
                mistake = chance.choice(fresh[:2])
                made.update(mistake.ids)
            answer = mistake.answer if mistake else part.answer
            if part.kind != "text" and not mistake and chance.random() < _STRAY:
                answer = _stray(part, chance)
            yield f"{number}{part.label}", part, None if chance.random() < _BLANK else answer


def _stray(part: Part, chance: Random) -> Answer:
    if part.kind == "number":
        return cast(float, part.answer) + chance.randint(2, 9)
    picks = chance.sample(range(len(part.choices)), len(part.choices))
    if part.kind == "multi":
        return tuple(sorted(picks[:2]))
    if part.kind == "match":
        return tuple(chance.choices(picks, k=len(part.items)))
    return picks[0] if part.kind == "choice" else tuple(picks)


def _fill(
    pages: Sequence[Image.Image],
    boxes: Sequence[Box],
    part: Part,
    answer: Answer | None,
    pen: Pen,
    chance: Random,
) -> str:
    """Gives what a marker would type for it."""
    if answer is None or answer == ():
        return NO_ANSWER
    page, rect = pages[boxes[0].page - 1], boxes[0].rect
    if part.kind == "text":
        pen.scribble(page, rect)
        return "written"
    if part.kind == "number":
        shown = {part.answer: part.shown} | {m.answer: m.shown for m in part.mistakes}
        text = _numeral(shown, answer, part.decimals or 0)
        if chance.random() < _SECOND_TRY:
            first_try = pen.write(page, str(chance.randint(10, 99)), rect)
            pen.cross_out(page, first_try)
            rect = (first_try[2] + 4, *rect[1:])
        pen.write(page, text, rect)
        return text
    picks = indexes(answer)
    for box in boxes:
        if box.choice in (picks if box.item is None else [picks[box.item]]):
            pen.choose(pages[box.page - 1], box.rect)
    return answer_text(part, answer)


def _numeral(shown: Mapping[Answer, str], answer: Answer, decimals: int) -> str:
    """As the key has it, unless that has a power of ten or marks thousands."""
    text = shown.get(answer, "").replace(MINUS, "-")
    return text if text and set(text) <= set("0123456789.-") else f"{answer:.{max(0, decimals)}f}"


if __name__ == "__main__":
    sit(Path(sys.argv[1]), Path(sys.argv[2]))
