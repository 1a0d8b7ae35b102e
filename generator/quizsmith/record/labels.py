"""What a paper calls each choice. Stored and typed answers may always use A, B, C."""

import re
from collections.abc import Sequence

from quizsmith.record.question import CHOICE_LETTERS, Answer, Part, answer_text

_PICKS = re.compile(r"[A-Za-z]([ ,]+[A-Za-z])*")


def own_names(part: Part) -> tuple[str, ...]:
    """The choices, if they need no letters: points P, Q and R, or A, B and C in that order."""
    letters = tuple(CHOICE_LETTERS[: len(part.choices)])
    are_names = all(len(choice) == 1 and letters[-1] < choice <= "Z" for choice in part.choices)
    is_picked = part.kind in ("choice", "multi")
    return part.choices if is_picked and (are_names or part.choices == letters) else ()


def choice_labels(part: Part) -> Sequence[str]:
    return own_names(part) or CHOICE_LETTERS[: len(part.choices)]


def with_names(typed: str, names: Sequence[str]) -> str:
    """Letters such as "A, C" as the `own_names` that they stand for. Other text is left alone."""
    if not names or not _PICKS.fullmatch(typed):
        return typed
    return typed.upper().translate(dict(zip(map(ord, CHOICE_LETTERS), names, strict=False)))


def as_on_paper(part: Part, answer: Answer) -> str:
    return with_names(answer_text(part, answer), own_names(part))
