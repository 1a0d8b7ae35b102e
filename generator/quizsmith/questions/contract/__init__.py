"""The contract that every question meets, built-in or not."""

import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from quizsmith.errors import InputError
from quizsmith.questions.contract import one_draw
from quizsmith.questions.contract.spread import Spread
from quizsmith.questions.question import Question

MOST_REJECTED = 0.75

_CLOSELY_CHECKED = 25
"""Setting and drawing again are slow, and their faults show early."""


@dataclass(frozen=True)
class Report:
    faults: list[str]
    distinct: int
    rejected: float


def check(question: Question, draws: int) -> Report:
    """Draw number N is the one that `quizsmith show ID --seed N` prints."""
    first_of_kind: dict[str, str] = {}
    rejections: Counter[str] = Counter()
    spread = Spread(question)
    for seed in range(draws):
        try:
            faults = list(_faults(question, seed, spread, rejections))
        except Exception as fault:  # A question's code may raise anything.
            faults = [("crash", _described(fault))]
        for kind, message in faults:
            first_of_kind.setdefault(kind, f"{message} (--seed {seed})")
        if "crash" in first_of_kind:
            return Report(list(first_of_kind.values()), spread.distinct, 0)
    found = [*first_of_kind.values(), *spread.faults()]
    tries = rejections.total() + draws
    rejected = rejections.total() / tries
    if rejected > MOST_REJECTED + 1 / tries**0.5:
        cause = rejections.most_common(1)[0][0]
        found.append(f'{rejected:.0%} of draws are rejected, most often for "{cause}"')
    return Report(found, spread.distinct, rejected)


def _faults(
    question: Question, seed: int, spread: Spread, rejections: Counter[str]
) -> Iterator[one_draw.Fault]:
    posed = question.sample(str(seed))
    rejections.update(posed.rejections)
    drawn = posed.record()
    has_numbers = any(part.kind == "number" for part in drawn.parts)
    as_choices = posed.record(as_choices=True) if has_numbers else drawn
    spread.add(drawn, as_choices)
    yield from one_draw.faults(drawn, as_choices)
    if seed < _CLOSELY_CHECKED:
        yield from one_draw.unsettable(drawn)
        if question.sample(str(seed)).record() != drawn:
            yield "repeat", "the same seed gives different questions: use only `draw` for chance"
        posed.record([drawn.parts[seed % len(drawn.parts)].label])


def _described(fault: Exception) -> str:
    if isinstance(fault, InputError):
        return str(fault)
    frames = traceback.extract_tb(fault.__traceback__)
    ours = Path(__file__).parents[2]
    theirs = [f for f in frames if "methods" in f.filename or not f.filename.startswith(str(ours))]
    frame = next((f for f in reversed(theirs) if "/lib/" not in f.filename), frames[-1])
    return f"{Path(frame.filename).name}, line {frame.lineno}: {type(fault).__name__}: {fault}"
