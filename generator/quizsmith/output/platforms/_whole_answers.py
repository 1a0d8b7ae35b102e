"""A part whose answer is several letters, asked as one choice so that it is right or wrong."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from numpy.random import default_rng

from quizsmith.output.platforms._content import Content
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, Part, answer_text, indexes
from quizsmith.runtime.streams import stream_key

Letters = tuple[int, ...]

NONE_OF_THESE = "None of these"

_MOST_ANSWERS = 16
"""Enough for every way to tick four choices."""


def lettered_lists(part: Part, content: Content) -> str:
    """What the numbers and letters of a whole answer stand for."""
    lines = [*enumerate(part.items, start=1), *zip(CHOICE_LETTERS, part.choices, strict=False)]
    return "".join(f"<p>{label}. {content.option(text)}</p>" for label, text in lines)


def whole_answers(question: DrawnQuestion, part: Part) -> dict[Letters, str]:
    """The right answer, named mistakes and others, with their texts, in alphabetical order."""
    rng = default_rng(stream_key(part.label, *question.wording))
    right = indexes(part.answer)
    named = [indexes(mistake.answer) for mistake in part.mistakes][: _MOST_ANSWERS // 2]
    found = list(dict.fromkeys([*[()] * (part.kind == "multi"), *named, right]))
    # The others form a chain. The right answer is anywhere along it, so it is not the most typical.
    turn = len(found) + rng.integers(_MOST_ANSWERS - len(found) + 1)
    last = right
    while len(found) < _MOST_ANSWERS:
        starts = [right if len(found) == turn else last, *found]
        near = next(filter(None, (_unused(part, start, found) for start in starts)), None)
        if near is None:
            break
        last = near[rng.integers(len(near))]
        found.append(last)
    found.sort(key=lambda answer: (not answer, len(answer), answer))
    return {answer: answer_text(part, answer) if answer else NONE_OF_THESE for answer in found}


def _unused(part: Part, answer: Letters, used: Sequence[Letters]) -> list[Letters]:
    return [other for other in _neighbours(part, answer) if other not in used]


def _neighbours(part: Part, answer: Letters) -> Iterator[Letters]:
    letters = range(len(part.choices))
    if part.kind == "multi":
        swaps = [{old, new} for old in answer for new in letters if new not in answer]
        for change in [*swaps, *({letter} for letter in letters)]:
            yield tuple(sorted(change ^ set(answer)))
        return
    for first, second in combinations(range(len(answer)), 2):
        swapped = list(answer)
        swapped[first], swapped[second] = answer[second], answer[first]
        yield tuple(swapped)
    for place in range(len(answer)) if part.kind == "match" else ():
        yield from ((*answer[:place], other, *answer[place + 1 :]) for other in letters)
