"""What each named mistake does to the answers, and what follows from it in later ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from quizsmith.working.intervals import Asked, Interval, carried, hull
from quizsmith.working.numbers import Number, places_once_rounded, rounded, same
from quizsmith.working.sheet import Change, Outcome
from quizsmith.working.solution import Solution


@dataclass(slots=True)
class MistakenAnswer:
    """One wrong answer to one part, with every mistake that gives it."""

    names: list[str]
    answer: Outcome
    interval: Interval | None
    follows: bool
    """It comes from a wrong earlier answer, with no fresh mistake."""
    then: dict[str, dict[str, list[Outcome]]] = field(default_factory=dict)
    """The later steps that follow through from it, and what each mistake makes of them."""


def slips(
    solution: Solution, asked: Asked, intervals: Mapping[str, Interval], figures: Mapping[str, int]
) -> dict[str, list[MistakenAnswer]]:
    """The wrong answers to each step asked. One that would be accepted is left out.

    `figures` has the steps that are asked for to significant figures.
    """
    found: dict[str, dict[Outcome, MistakenAnswer]] = {name: {} for name in asked}

    def places_of(name: str, outcome: Outcome) -> int | None:
        if name in figures:
            return places_once_rounded(cast(Number, outcome), figures[name])
        return asked[name]

    def is_wrong(name: str, outcome: Outcome) -> bool:
        if name not in intervals:
            return outcome != solution.work.outcomes[name]
        forms = (outcome, _as_asked(outcome, places_of(name, outcome)))
        return not any(cast(Number, form) in intervals[name] for form in forms)

    for mistake in solution.work.mistakes:
        run = solution.replay(Change(mistake))
        wrong = [n for n in asked if n in run and is_wrong(n, run[n])]
        if not wrong:
            continue
        rounding = carried({n: places_of(n, run[n]) if n in run else None for n in asked})
        as_written = solution.replay(Change(mistake, rounding)) if rounding else run
        origin: MistakenAnswer | None = None
        for name in wrong:
            routes = [run[name], as_written.get(name, run[name])]
            places = places_of(name, run[name])
            answers = [_as_asked(outcome, places) for outcome in routes]
            earlier = {n: run[n] for n in list(asked)[: list(asked).index(name)] if n in run}
            interval = hull(cast(list[Number], routes), places) if name in intervals else None
            afresh = solution.replay(Change(given=earlier)).get(name) if origin else None
            # Where making the mistake again changes too little to see, nobody can say it was made.
            follows = afresh is not None and (
                interval.meets(hull([cast(Number, afresh)], places))
                if interval and places is not None
                else agree(afresh, run[name])
            )
            slip = found[name].setdefault(
                answers[0], MistakenAnswer([], answers[0], interval, follows)
            )
            slip.names.append(mistake)
            slip.follows &= follows
            if interval and slip.interval:
                slip.interval = slip.interval.joined(interval)
            if origin and follows:
                origin.then.setdefault(name, {})[mistake] = answers
            else:
                origin = slip
    return {name: list(by_answer.values()) for name, by_answer in found.items()}


def _as_asked(outcome: Outcome, places: int | None) -> Outcome:
    if not isinstance(outcome, Number):
        return outcome
    # A mistake can turn a count into a fraction.
    return rounded(outcome, 2 if places is None else places)


def agree(first: Outcome | None, second: Outcome) -> bool:
    if isinstance(first, Number) and isinstance(second, Number):
        return same(first, second)
    return first == second
