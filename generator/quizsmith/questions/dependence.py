"""Which earlier answers each part follows from in the record, and which it cannot.

A solver may use a value where no stored step shows it. So each answer is changed, and the stored
steps are trusted only where they agree with the solver, and no decision that matters lies between.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from quizsmith.record.question import Comparison, Operand, Part, Step
from quizsmith.working.numbers import Number
from quizsmith.working.recompute import Range, recompute, resting_on
from quizsmith.working.sheet import Change, Outcome, Working
from quizsmith.working.solution import Solution
from quizsmith.working.steps import Decision
from quizsmith.working.writeup.steps import plain_number

Labels = dict[str, list[str]]
"""Of earlier parts, by the step of a later one."""


def stored_comparison(work: Working, name: str) -> Comparison | None:
    def operand(number: Number) -> Operand:
        return work.source(number) or plain_number(number)

    step = work.named[name]
    if not isinstance(step, Decision) or step.compares is None:
        return None
    return Comparison(
        rule=step.compares.rule,
        scores={option: operand(score) for option, score in step.compares.scores.items()},
        by_size=step.compares.by_size,
        threshold=operand(step.compares.threshold),
    )


def dependence(
    solution: Solution, by_step: Mapping[str, Part], steps: Sequence[Step]
) -> tuple[Labels, Labels]:
    """Gives each part's `follows` and `cannot_follow`."""
    follows: Labels = {name: [] for name in by_step}
    cannot: Labels = {name: [] for name in by_step}
    work, order = solution.work, list(solution.work.named)

    def changed(name: str, outcome: Outcome) -> Working:
        try:
            return solution.reworked(Change(given={name: outcome}))
        except (LookupError, ValueError, ArithmeticError):
            return Working()

    @cache
    def under_other_picks(name: str) -> list[Working]:
        """Sets and orders are too many to try, so they count as changing everything."""
        step = solution.decision(name)
        if not isinstance(step.pick, str):
            return [Working()]
        return [changed(name, option) for option in step.among if option != step.pick]

    def is_swayed(start: str, later: str) -> bool:
        """Whether a decision from `start` on changes the numbers that `later` comes from."""
        between = order[order.index(start) : order.index(later)]
        decisions = (name for name in between if isinstance(work.named[name], Decision))
        runs = (run for name in decisions for run in under_other_picks(name))
        return any(not _agree(_numbers(run, later), _numbers(work, later)) for run in runs)

    for position, (name, part) in enumerate(list(by_step.items())[:-1]):
        touched, by_solver, by_record = set(), work, {}
        if part.kind == "number":
            value = solution[name]
            nudged = value + 1 if part.decimals is None else value * Fraction(31, 32) or 0.03125
            touched, by_solver = resting_on(steps, name), changed(name, nudged)
            by_record = recompute(steps, {name: (float(nudged),) * 2})
        for later in list(by_step)[position + 1 :]:
            if order.index(later) < order.index(name):
                continue
            sources = _sources(work, later)
            is_touched = not touched.isdisjoint(sources)
            # A student may well decide from another number than the one that the solver compares.
            is_unknown = isinstance(work.named[later], Decision) and not is_touched
            if (
                is_unknown
                or (by_record and not _agree(_numbers(by_solver, later), _read(sources, by_record)))
                or is_swayed(name, later)
            ):
                cannot[later].append(part.label)
            elif is_touched:
                follows[later].append(part.label)
    return follows, cannot


def _sources(work: Working, name: str) -> list[Operand]:
    """Where the record finds a step's number, or the numbers that a decision compares."""
    if not isinstance(work.named[name], Decision):
        return [name]
    comparison = stored_comparison(work, name)
    return [*comparison.scores.values(), comparison.threshold] if comparison else []


def _numbers(work: Working, name: str) -> list[Number] | None:
    """The same numbers, as the solver has them."""
    step = work.named.get(name)
    if not isinstance(step, Decision):
        return [step.value] if step else None
    return [*step.compares.scores.values(), step.compares.threshold] if step.compares else None


def _read(sources: Sequence[Operand], results: Mapping[str, Range]) -> list[Number]:
    return [results.get(s, (math.nan,))[0] if isinstance(s, str) else s for s in sources]


def _agree(first: Sequence[Number] | None, second: Sequence[Number] | None) -> bool:
    if first is None or second is None or len(first) != len(second):
        return False
    pairs = zip(first, second, strict=True)
    return all(math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-13) for a, b in pairs)
