"""Papers for Crowdmark and Gradescope, whose one template must fit every version.

Each question has one page, with its answer boxes fixed at the foot. So the page count and the
boxes' places depend only on the spec, and a late paper matches those already printed.
"""

from typing import Any

from quizsmith.output.pdf.engine import Layout, lay_out
from quizsmith.output.pdf.pages import paper_page
from quizsmith.record.exam import Heading, Version
from quizsmith.runtime.errors import InputError

_FITS = ((1, 1), (0.5, 1), (0.01, 1), (0.01, 0.9), (0.01, 0.8))
"""The room to work and the size of type, as shares, to try in turn."""


def scanned_paper(heading: Heading, version: Version, font_size: float, sheet: str) -> Layout:
    tries = [0] * len(version.questions)
    needs_blank = (1 + len(version.questions)) % 2 == 1
    while True:
        values: dict[str, Any] = {
            "fits": [_FITS[n] for n in tries],
            "formula_sheet": sheet,
            "blank": needs_blank,
        }
        html = paper_page(
            "scanned.html",
            heading,
            font_size,
            heading=version.own(heading),
            version=version,
            **values,
        )
        layout = lay_out(
            html, heading.paper, font_size, "paper.css", "scanned.css", look=heading.look
        )
        spilt = [
            i for i in range(len(tries)) if layout.page_of(f"start{i}") != layout.page_of(f"end{i}")
        ]
        if not spilt and layout.pages % 2 == 0:
            return layout
        needs_blank ^= not spilt
        for index in spilt:
            tries[index] += 1
            if tries[index] == len(_FITS):
                raise InputError(
                    f"question {index + 1} ({version.questions[index].id}) of version "
                    f"{version.variant} does not fit the one page that this layout gives it.",
                    "Ask fewer of its parts, or use smaller type.",
                )
