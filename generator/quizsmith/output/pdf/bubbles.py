"""The bubbles in which choices are marked. Each one's id names its part, choice and item."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from quizsmith.figures.glyphs import gap
from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.output.pdf.maths_html import printed_width
from quizsmith.record.labels import own_names
from quizsmith.record.question import CHOICE_LETTERS, Part

INDENT = 3.0
"""Of a choice's text, past its bubble and letter."""
GRID_COLUMN = 2.1

_BUBBLE = 1.6
_ID = re.compile(r"box-(\d+[a-z])(?:-(\d+))?(?:-(\d+))?")
_HOW_TO_MARK = {
    "multi": "Mark all that apply.",
    "order": "Mark one place in each row.",
    "match": "Mark one letter in each row. Letters may repeat.",
}


def how_to_mark(part: Part) -> str:
    return "" if "all that apply" in part.prompt else _HOW_TO_MARK.get(part.kind, "")


def box_id(name: str, choice: int | None = None, item: int | None = None) -> str:
    return "-".join(["box", name, *(str(index) for index in (choice, item) if index is not None)])


def read_box_id(id: str) -> tuple[str, int | None, int | None] | None:
    if not (found := _ID.fullmatch(id)):
        return None
    choice, item = (None if digits is None else int(digits) for digits in found.groups()[1:])
    return found[1], choice, item


def bubble(part: Part, name: str, choice: int, item: int | None = None) -> Markup:
    """Square where several may be marked."""
    kind = "bubble square" if part.kind == "multi" else "bubble"
    return Markup(f'<span class="{kind}" id="{box_id(name, choice, item)}"></span>')


def columns_for(texts: Sequence[str], writer: ForPrint) -> tuple[int, float] | None:
    """How many short choices go on a line, and how far apart; None if each needs a line."""
    if any("\n" in text for text in texts):
        return None
    cells = list(map(writer.inline, texts))
    widest = INDENT + 1.08 * max(map(printed_width, cells))
    # Only plain text in our font is measured well enough to line up on a second row.
    is_measured = writer.is_our_font and "<" not in "".join(cells)
    counts = [-(-len(cells) // rows) for rows in ((1, 2, 3) if is_measured else (1,))]
    across = next((n for n in counts if n > 1 and n * (widest + 1.2) <= writer.width), None)
    return (across, min(writer.width / across, widest + 4)) if across else None


def choices_html(part: Part, name: str, writer: ForPrint) -> Markup:
    are_names = bool(own_names(part))
    indent = _BUBBLE if are_names else INDENT

    def opening(index: int) -> str:
        letter = "" if are_names else f"{CHOICE_LETTERS[index]}."
        return (
            str(bubble(part, name, index)) + letter + gap(indent - _BUBBLE - printed_width(letter))
        )

    if columns := columns_for(part.choices, writer):
        across, pitch = columns
        lines = ""
        for index, text in enumerate(map(writer.inline, part.choices)):
            is_last = (index + 1) % across == 0 or index + 1 == len(part.choices)
            after = "\n" if is_last else gap(pitch - indent - printed_width(text))
            lines += f"{opening(index)}{text}{after}"
        return Markup(f'<p class="options marked">{lines.rstrip(chr(10))}</p>')
    texts = (writer.lead_and_rest(c) if "\n" in c else (writer.inline(c), "") for c in part.choices)
    return Markup(
        "".join(
            f'<div class="option marked">{opening(index)}{lead}{rest}</div>'
            for index, (lead, rest) in enumerate(texts)
        )
    )
