"""Doubts that only a whole column or row shows: nobody typed it in, or it holds marks."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from quizsmith.marking.judge import EARNS_MARKS
from quizsmith.marking.scripts import MarkedPart, Response, mark

_FEWEST_OF_A_VERSION = 5
_FEWEST_IN_A_ROW = 3


def with_columns_doubted(responses: Sequence[Response], vouched: Collection[str]) -> list[Response]:
    """The `vouched` columns are known to hold answers, and all of them."""
    doubts = [dict(response.doubts) for response in responses]
    for kind, cells in _groups(responses, vouched):
        filled = [marked for _, marked in cells if marked.typed]
        if kind == "row":
            if _is_row_of_marks(filled):
                for row, marked in cells:
                    why = f'the row seems to hold marks. Move this to "{marked.name} marks"'
                    doubts[row].setdefault(marked.name, why)
            continue
        if kind == "version" and len(cells) < _FEWEST_OF_A_VERSION:
            continue
        are_marks = len(filled) > 1 and _are_marks(filled)
        for row, marked in cells:
            name = marked.name
            # Written answers are mostly marked on the paper, and not typed in.
            is_untyped = len(filled) < len(cells) / 2 if marked.part.kind == "text" else not filled
            if are_marks:
                doubts[row][name] = (
                    f'the column seems to hold marks. Head it "{name} marks" if so, or else '
                    f'"{name} answers"'
                )
            elif is_untyped and not marked.typed:
                doubts[row][name] = (
                    f'this part seems not to have been typed in. Give marks under "{name} marks", '
                    f'or head the column "{name} answers" if a blank means no answer'
                )
    return [replace(r, doubts=found) for r, found in zip(responses, doubts, strict=True)]


def _groups(
    responses: Sequence[Response], vouched: Collection[str]
) -> Iterator[tuple[str, list[tuple[int, MarkedPart]]]]:
    """Shuffling spreads one part over several columns, and one marker may type one version."""
    groups: dict[tuple[str, object], list[tuple[int, MarkedPart]]] = defaultdict(list)
    for row, response in enumerate(responses):
        for marked in mark(response).parts:
            name, part = marked.name, marked.part
            if name in response.answers and name not in vouched and part.ruling == "accept":
                keys = {
                    "column": name,
                    "part": (marked.question.slot.position, part.label),
                    "version": (response.version and response.version.variant, name),
                    "row": row,
                }
                for key in keys.items():
                    groups[key].append((row, marked))
    return ((kind, cells) for (kind, _), cells in groups.items())


def _as_marks(marked: MarkedPart) -> float | None:
    text = marked.typed.replace(",", ".").replace("½", ".5")
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text):
        return None
    value, most = float(text), marked.part.points
    return value if value == most or (value < most and (value * 4).is_integer()) else None


def _are_marks(filled: Sequence[MarkedPart]) -> bool:
    """A stray "absent" or a slip of the finger does not make a column one of answers."""
    with_digits = [marked for marked in filled if re.search(r"[\d½]", marked.typed)]
    possible = [marked for marked in with_digits if _as_marks(marked) is not None]
    unpaid = sum(marked.outcome not in EARNS_MARKS for marked in possible)
    return len(possible) >= 0.9 * len(with_digits) and unpaid > len(filled) / 2


def _is_row_of_marks(filled: Sequence[MarkedPart]) -> bool:
    """The same number in every box is a student's guess, unless it is full marks."""
    is_full = all(_as_marks(marked) == marked.part.points for marked in filled)
    is_varied = len({marked.typed for marked in filled}) > 1
    is_possible = all(_as_marks(marked) is not None for marked in filled)
    return (
        len(filled) >= _FEWEST_IN_A_ROW
        and is_possible
        and (is_full or is_varied)
        and _are_marks(filled)
    )
