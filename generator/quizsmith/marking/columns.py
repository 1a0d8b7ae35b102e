"""Doubts that only a whole column or row shows: its typing is unfinished, or it holds marks."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from quizsmith.marking.judge import EARNS_MARKS
from quizsmith.marking.scripts import NO_ANSWER, MarkedPart, Response, mark

_FEWEST_OF_A_VERSION = 5
_FEWEST_IN_A_ROW = 3
_SHORTEST_RUN = 3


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
        untyped = _untyped(cells, responses)
        for row, marked in cells:
            name = marked.name
            if are_marks:
                doubts[row][name] = (
                    f'the column seems to hold marks. Head it "{name} marks" if so, or else '
                    f'"{name} answers"'
                )
            elif row in untyped:
                doubts[row][name] = (
                    f'this part seems not to have been typed in. Give marks under "{name} marks", '
                    f'or head the column "{name} answers" if a blank means no answer'
                )
    for response, found in zip(responses, doubts, strict=True):
        for name in (tail := _untyped_tail(response, vouched)):
            why = f'the row stops before {tail[0]}. Finish it, or type "{NO_ANSWER}" in {tail[-1]}'
            found.setdefault(name, why)
    return [replace(r, doubts=found) for r, found in zip(responses, doubts, strict=True)]


def _untyped(cells: Sequence[tuple[int, MarkedPart]], responses: Sequence[Response]) -> set[int]:
    """The rows whose blanks look like unfinished typing: nearly all, or a long run at the end."""
    is_typed = [bool(responses[row].answers[marked.name]) for row, marked in cells]
    rows, typed, run = len(cells), sum(is_typed), _final_blanks(is_typed)
    # Written answers are mostly marked on the paper, and not typed in.
    if typed <= rows / 5 or (cells[0][1].part.kind == "text" and typed < rows / 2):
        return {row for (row, _), filled in zip(cells, is_typed, strict=True) if not filled}
    # How often the blanks would end in such a run, if they fell anywhere.
    chance = math.comb(rows - typed, run) / math.comb(rows, run)
    is_long = run >= _SHORTEST_RUN and (run >= rows / 2 or chance < 0.01)
    return {row for row, _ in cells[-run:]} if is_long else set()


def _untyped_tail(response: Response, vouched: Collection[str]) -> list[str]:
    """The parts after a row's last answer, if they are more than half of it."""
    asked = (marked.name for marked in mark(response).parts if marked.part.ruling == "accept")
    names = [name for name in asked if name in response.answers and name not in response.awarded]
    run = _final_blanks([bool(response.answers[name]) for name in names])
    is_long = run > _SHORTEST_RUN and run > len(names) / 2
    return [name for name in names[-run:] if name not in vouched] if is_long else []


def _final_blanks(is_typed: Sequence[bool]) -> int:
    return [*reversed(is_typed), True].index(True)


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
