"""Choices whose right one cannot be told by where it stands."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import cast

from quizsmith.questions import references
from quizsmith.questions.draw import Draw
from quizsmith.questions.problem import Bounds
from quizsmith.record.question import Answer, Part, WrongAnswer
from quizsmith.working.numbers import Number, exact, fixed, rounded

CHOICES = 4
_SIMPLEST = 20


def shuffled(part: Part, draw: Draw) -> Part:
    """`part` with its choices in a new order. Things to put in order never start in it.

    "All of these" and its like come last.
    """
    while True:
        order = draw.shuffled(range(len(part.choices)))
        if part.kind != "order" or tuple(order) != part.answer or len(order) < 3:
            break
    if part.kind != "order":
        order.sort(key=lambda index: references.rank(part.choices[index]))

    def moved(answer: Answer) -> Answer:
        if not isinstance(answer, tuple):
            return order.index(cast(int, answer))
        places = [order.index(index) for index in answer]
        return tuple(sorted(places) if part.kind == "multi" else places)

    by_choice = part.kind == "multi" and part.reasons
    return replace(
        part,
        choices=tuple(part.choices[index] for index in order),
        answer=moved(part.answer),
        reasons=tuple(part.reasons[index] for index in order) if by_choice else part.reasons,
        mistakes=tuple(replace(m, answer=moved(m.answer)) for m in part.mistakes),
    )


def as_choice(part: Part, value: Number, bounds: Bounds, draw: Draw) -> Part:
    """A number part as choices in rising order.

    With mistakes alone the answer would nearly always have the same rank, so its rank is drawn
    first, and made-up values fill the places that no mistake fits.
    """
    answer = exact(cast(float, part.answer))
    named: dict[Fraction, WrongAnswer] = {
        exact(cast(float, mistake.answer)): mistake for mistake in part.mistakes
    }
    sides = []
    for direction in (-1, 1):
        mistaken = draw.shuffled([n for n in named if (n - answer) * direction > 0])
        made_up = _made_up(part, value, bounds, direction, draw)
        sides.append([*mistaken, *(n for n in made_up if n not in named)])
    below, above = sides
    count = min(CHOICES - 1, len(below) + len(above))
    rank = draw.integer(max(0, count - len(above)), min(count, len(below)))
    values = sorted([*below[:rank], answer, *above[: count - rank]])
    return replace(
        part,
        kind="choice",
        choices=tuple(
            named[n].shown if n in named else fixed(n, part.decimals or 0) for n in values
        ),
        answer=values.index(answer),
        accept=None,
        mistakes=tuple(
            replace(named[n], answer=index, accept=None)
            for index, n in enumerate(values)
            if n in named
        ),
    )


def _made_up(
    part: Part, value: Number, bounds: Bounds, direction: int, draw: Draw
) -> list[Fraction]:
    """Values on one side of the answer that are as round as it is, and not accepted."""
    places = part.decimals or 0
    unit = Fraction(10) ** -places
    centre = exact(value)
    low, high = bounds
    if low is None and high is None:
        low, high = (0, None) if value >= 0 else (None, 0)
    edge = low if direction < 0 else high
    room = None if edge is None else abs(exact(edge) - centre)

    grid = unit
    if not isinstance(value, float) and centre.denominator <= _SIMPLEST:
        grid = max(unit, Fraction(1, centre.denominator))
        while centre and centre % (grid * 10) == 0 and abs(centre) >= grid * 50:
            grid *= 10
    # Near a bound, finer values keep every rank possible.
    while room and room < grid * CHOICES and grid >= 2 * unit:
        grid /= 2
    reach = abs(centre) * 3 / 4 or Fraction(1)
    steps = max(CHOICES, int(min(reach, room or reach) / grid))
    nearest = max(1, steps // 12)
    tries = sorted(set(draw.integers(4 * CHOICES, nearest, steps)) | set(range(steps - 3, steps)))
    accept_low, accept_high = map(exact, part.accept or (0, 0))
    candidates = (
        rounded(centre + direction * grid * count, places)
        for count in draw.shuffled(tries)
        if room is None or grid * count <= room
    )
    unaccepted = (n for n in candidates if not accept_low <= n <= accept_high)
    return list(dict.fromkeys(islice(unaccepted, CHOICES + 1)))
