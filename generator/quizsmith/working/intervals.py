"""Every honest route to the answers, and the interval that holds them all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import cast

from quizsmith.record.question import Step
from quizsmith.working.numbers import (
    FIGURES,
    Degenerate,
    Number,
    exact,
    full_places,
    places_for,
    rounded,
    size,
    working_places,
)
from quizsmith.working.recompute import recompute, widened
from quizsmith.working.sheet import Change
from quizsmith.working.solution import Solution
from quizsmith.working.steps import Decision

Asked = Mapping[str, int | None]
"""The steps that are asked for, in order, with their decimal places; None for an exact count."""

_WIDEST_SHARE = Fraction(1, 25)
_WIDEST_UNITS = 6
_MOST_TO_COMBINE = 4


@dataclass(frozen=True, slots=True)
class Interval:
    low: Fraction
    high: Fraction

    def __contains__(self, number: Number) -> bool:
        return self.low <= number <= self.high

    def meets(self, other: "Interval") -> bool:
        return self.low < other.high and other.low < self.high

    def joined(self, other: "Interval") -> "Interval":
        return Interval(min(self.low, other.low), max(self.high, other.high))


def hull(results: Iterable[Number], places: int | None) -> Interval:
    """Holds each result, unrounded and rounded as asked, with half a unit to spare."""
    ends = [exact(result) for result in set(results)]
    if places is None:
        return Interval(min(ends), max(ends))
    ends += [rounded(end, places) for end in ends]
    half = Fraction(10) ** -places / 2
    return Interval(min(ends) - half, max(ends) + half)


def widest(value: Number, places: int) -> Number:
    """How wide an interval may be and still tell a right answer from a guess."""
    return max(_WIDEST_UNITS * Fraction(10) ** -places, _WIDEST_SHARE * size(value))


def carried(asked: Asked) -> dict[str, int]:
    """The rounding done by a student who goes on from each answer as they wrote it."""
    return {name: places for name, places in list(asked.items())[:-1] if places is not None}


def accepted(solution: Solution, asked: Asked, printed: Mapping[str, int]) -> dict[str, Interval]:
    """The interval for each number asked. `printed` is how the key rounds its steps.

    Raises `Degenerate` if honest routes part company: on a decision, on a count, or widely.
    """
    right = solution.work.outcomes
    routes = list(_routes(solution, asked, printed))
    runs = [right, *(solution.replay(Change(places=route)) for route in routes)]
    if (in_pieces := solution.replay(Change(rounds_pieces=True))) != right:
        runs += [
            in_pieces,
            *(solution.replay(Change(places=r, rounds_pieces=True)) for r in routes),
        ]
    intervals = {}
    for name, step in solution.work.named.items():
        results = [run.get(name) for run in runs]
        is_exact = isinstance(step, Decision) or (name in asked and asked[name] is None)
        if is_exact and any(result != right[name] for result in results):
            raise Degenerate(f"honest rounding changes {name}")
        if name in asked and not isinstance(step, Decision):
            if None in results:
                raise Degenerate(f"honest rounding leaves {name} undefined")
            interval = intervals[name] = hull(cast(list[Number], results), asked[name])
            if interval.high - interval.low > widest(step.value, asked[name] or 0):
                raise Degenerate(f"honest rounding moves {name} too far")
    return intervals


def with_every_mixture(
    intervals: Mapping[str, Interval],
    steps: Sequence[Step],
    asked: Asked,
    printed: Mapping[str, int],
) -> dict[str, Interval]:
    """The intervals, widened for students who round some steps and not others, or use a table."""
    rounding = {
        name: [places for places in (printed.get(name), asked.get(name)) if places is not None]
        for name in (*printed, *asked)
    }
    results = recompute(steps, {}, rounding=rounding)
    found = dict(intervals)
    for name, interval in intervals.items():
        if (places := asked[name]) is not None and name in results:
            # The answer itself may be noted to four figures, on its way to fewer.
            is_noted = places_for(results[name][0], FIGURES) > places
            ends = widened(results[name], (), four_figures=is_noted)
            found[name] = interval.joined(hull([float(f"{end:.13g}") for end in ends], places))
    return found


def _routes(
    solution: Solution, asked: Asked, printed: Mapping[str, int]
) -> Iterator[Mapping[str, int]]:
    """The ways to round along the way, each once."""
    four_figures = {
        name: working_places(step.value)
        for name, step in solution.work.named.items()
        if not isinstance(step, Decision) and full_places(step.value) is None
    }
    answers = {
        name: places
        for name, places in carried(asked).items()
        if rounded(solution[name], places) != solution[name]
    }
    # A student may carry some answers forward as written, and others from the calculator.
    sizes = range(1, len(answers) + 1) if len(answers) <= _MOST_TO_COMBINE else (1, len(answers))
    mixtures = [dict(some) for size in sizes for some in combinations(answers.items(), size)]
    seen: list[Mapping[str, int]] = [{}]
    for route in (printed, four_figures, *mixtures, {**printed, **answers}, four_figures | answers):
        if route not in seen:
            seen.append(route)
            yield route
