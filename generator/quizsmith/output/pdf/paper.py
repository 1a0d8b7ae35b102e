"""Sets one paper, page by page as its pagination says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from markupsafe import Markup

from quizsmith.output.pdf.engine import Layout, Pdf, lay_out
from quizsmith.output.pdf.heights import ONE_SHEET_MINUTES, marks_across, measured
from quizsmith.output.pdf.page_codes import boxes_of, with_codes
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE, filled, paper_page, text_area
from quizsmith.output.pdf.pagination import Measured, Start, room_scales, spread_over
from quizsmith.output.pdf.scanned_paper import scanned_paper
from quizsmith.record.boxes import PaperBoxes
from quizsmith.record.exam import ExamQuestion, Heading, Pagination, Version

_SHEET_COLUMN = 22
_SQUEEZES = ((1, 1), (0.6, 1), (0, 1), (0, 0.94), (0, 0.88))
"""For a page that overflows: shares of its room to work and of its type size, to try in turn."""
_SQUEEZES_IN_LARGE_PRINT = 3


@dataclass(frozen=True)
class PrintedPaper:
    pdf: Pdf
    boxes: PaperBoxes


@dataclass(frozen=True, kw_only=True)
class Piece(ExamQuestion):
    """As much of a question as stands on one page."""

    number: int
    whole: ExamQuestion
    is_continued: bool
    opens_section: bool


def paper_pdf(heading: Heading, version: Version, pagination: Pagination) -> PrintedPaper:
    sheet = Markup(filled("formula_sheet.html", _SHEET_COLUMN, entries=heading.formula_sheet))
    if heading.layout == "plain":
        layout = _fitted(heading, version, pagination, sheet)
    else:
        layout = scanned_paper(heading, version, pagination.font_size, sheet)
    boxes = boxes_of(layout, heading, version)
    return PrintedPaper(with_codes(layout.pdf(tagged=True), version.label, boxes), boxes)


def _fitted(heading: Heading, version: Version, pagination: Pagination, sheet: Markup) -> Layout:
    size = pagination.font_size
    measures = measured(heading, version, size)
    breaks = pagination.breaks
    breaks = spread_over(measures, pagination.pages) if breaks is None else breaks
    pieces = list(_pieces(version, breaks))
    scales = room_scales(measures, breaks)
    most = (_SQUEEZES_IN_LARGE_PRINT if size > USUAL_FONT_SIZE else len(_SQUEEZES)) - 1
    tries = [min(most, _SQUEEZES_IN_LARGE_PRINT) * (scale < -0.01) for scale in scales]
    spare_pages = pagination.pages - len(pieces)
    while True:
        leaves = [
            paper_page(
                "leaf.html",
                heading,
                size,
                is_turned=_is_turned(measures, own),
                index=index,
                pieces=own,
                room_scale=max(0.001, scale * _SQUEEZES[tried][0]),
                type_scale=_SQUEEZES[tried][1],
                is_last=index == len(pieces) - 1,
            )
            for index, (own, scale, tried) in enumerate(zip(pieces, scales, tries, strict=True))
        ]
        html = paper_page(
            "paper.html",
            heading,
            size,
            heading=version.own(heading),
            version=version,
            leaves=leaves,
            ends_turned=_is_turned(measures, pieces[-1]),
            spare_pages=spare_pages,
            marks_across=marks_across(text_area(heading.paper)[0] / size),
            is_sheet_apart=heading.minutes > ONE_SHEET_MINUTES,
            formula_sheet=sheet,
            # For an instructor's template that sets the questions itself.
            room_scale=1,
        )
        layout = lay_out(html, heading.paper, size, "paper.css", look=heading.look)
        spilt = [index for index in _overflowing(layout, len(pieces)) if tries[index] < most]
        if not spilt:
            return layout
        for index in spilt:
            tries[index] += 1


def _pieces(version: Version, breaks: Sequence[Start]) -> Iterator[list[Piece]]:
    """Those of each page."""
    questions = version.questions
    for start, end in pairwise([(0, 0), *breaks, (len(questions), 0)]):
        pieces = []
        for index, question in enumerate(questions):
            places = [k for k in range(1 + len(question.parts)) if start <= (index, k) < end]
            if not places:
                continue
            shown = replace(question, parts=question.parts[max(0, places[0] - 1) : places[-1]])
            is_continued = places[0] > 0
            is_new = not index or questions[index - 1].slot.section != question.slot.section
            pieces.append(
                Piece(
                    **vars(replace(shown, prompt="", figures=()) if is_continued else shown),
                    number=index + 1,
                    whole=question,
                    is_continued=is_continued,
                    opens_section=is_new and not is_continued,
                )
            )
        yield pieces


def _is_turned(measures: Measured, pieces: Sequence[Piece]) -> bool:
    return any(measures.questions[piece.number - 1].is_wide for piece in pieces)


def _overflowing(layout: Layout, leaves: int) -> list[int]:
    places = layout.places()
    if "ending" not in places or "leaf0" not in places:
        return []
    firsts = [
        1,
        *(places[f"leaf{index}"][0] for index in range(1, leaves)),
        places["ending"][0] + 1,
    ]
    return [index for index, (first, after) in enumerate(pairwise(firsts)) if after > first + 1]
