"""Every honest route to the answers, and the interval that holds them all."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import cast

from quizsmith.solver.numbers import (
    Degenerate,
    Number,
    exact,
    full_places,
    rounded,
    size,
    working_places,
)
from quizsmith.solver.solution import Solution
from quizsmith.solver.steps import Decision
from quizsmith.solver.working import Change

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


def hull(results: Iterable[Number], places: int | None) -> Interval:
    """Holds each result, unrounded and rounded as asked, with half a unit to spare."""
    ends = [exact(result) for result in set(results)]
    if places is None:
        return Interval(min(ends), max(ends))
    ends += [rounded(end, places) for end in ends]
    half = Fraction(10) ** -places / 2
    return Interval(min(ends) - half, max(ends) + half)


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
    if (in_pieces := solution.replay(Change(jots=True))) != right:
        runs += [in_pieces, *(solution.replay(Change(places=r, jots=True)) for r in routes)]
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
            unit = Fraction(10) ** -(asked[name] or 0)
            widest = max(_WIDEST_UNITS * unit, _WIDEST_SHARE * size(step.value))
            if interval.high - interval.low > widest:
                raise Degenerate(f"honest rounding moves {name} too far")
    return intervals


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
