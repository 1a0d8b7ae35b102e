"""A root of a continuous function, by halving an interval over which its sign changes.

A halving tests the midpoint and keeps one half. The estimate is the midpoint of the interval that
is left, once that is no wider than the tolerance.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from quizsmith.working.expression import Tree, evaluate
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, fixed, places_for, rounded, show, size
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Cell
from quizsmith.working.text import given
from quizsmith.working.writeup.latex import latex

CONSTANTS = {"e": math.e, "pi": math.pi}
_FINEST_SHARE = 1e-15
_CLOSE_SHARE = 1e-11
_CLOSE = 1e-30
_LOOK_BACK = 12
_PROBES = 20

MIDPOINT = Formula("Midpoint", "m = (a + b) / 2")
HALVINGS = Formula(
    "Fewest halvings, before rounding up",
    "k = log2((b - a) / epsilon)",
    where={"k": "halvings needed", "a": "lower end", "b": "upper end", "epsilon": "width allowed"},
    mistakes=[
        Mistake("took ln in place of log₂", "ln((b - a) / epsilon)"),
        Mistake("left out the starting width", "log2(1 / epsilon)"),
    ],
)


@dataclass(frozen=True)
class Bracket:
    """An interval, and the function's value at each end."""

    low: Number
    high: Number
    at_low: Number
    at_high: Number

    @property
    def middle(self) -> Fraction:
        return Fraction(self.low + self.high) / 2

    @property
    def rise(self) -> Number:
        return size(self.at_high - self.at_low)


@dataclass(frozen=True)
class Halving:
    """`value` is the function at the middle of `before`. If it is 0, `after` is that one point."""

    before: Bracket
    value: Number
    after: Bracket


def halvings(
    function: Callable[[Number], Number], bracket: Bracket, *, wrong_half: bool = False
) -> Iterator[Halving]:
    while bracket.low < bracket.high:
        middle = bracket.middle
        value = function(middle)
        if value == 0:
            after = Bracket(middle, middle, 0, 0)
        elif ((value > 0) == (bracket.at_low > 0)) != wrong_half:
            after = Bracket(middle, bracket.high, value, bracket.at_high)
        else:
            after = Bracket(bracket.low, middle, bracket.at_low, value)
        yield Halving(bracket, value, after)
        bracket = after


def by_hand(
    work: Working, function: str, low: Number, high: Number, count: int, tolerance: Number
) -> None:
    """Steps `f:` at each point, `m` after `count` halvings, and `n` to reach `tolerance`."""
    formula = Formula("Value", f"f = {function}", symbols={"f": "f(x)"})
    middle = Fraction(low + high) / 2

    def at(x: Number, mistakes: Sequence[Mistake] = ()) -> Number:
        place = "first midpoint" if x == middle else "lower end" if x == low else "upper end"
        return work.step(
            formula,
            of=show(x),
            label=f"At the {place}, $x = {show(x)}$",
            shown=x in (low, middle, high),
            mistakes=mistakes if x == middle else (),
            x=x,
            ends=ends,
        )

    ends: list[Number] = []
    ends = [at(low), at(high)]
    averaged = Mistake("averaged the values at the two ends", "mean(ends)")
    wrong_half = work.makes(Mistake("kept the half whose ends have the same sign"))
    run = halvings(lambda x: at(x, [averaged]), Bracket(low, high, *ends), wrong_half=wrong_half)
    done = list(islice(run, count))
    if done[-1].value == 0:
        raise Degenerate("no midpoint is the root itself")
    _tabulate(work, done, show, lambda value: value)
    left = done[-1].after
    early = Mistake("gave the last midpoint tested, one halving too early", "tested")
    work.step(MIDPOINT, a=left.low, b=left.high, tested=done[-1].before.middle, mistakes=[early])
    work.say(
        r"After $k$ halvings of $[a, b]$ the width is $(b - a)/2^k$, which must not exceed "
        rf"$\epsilon = {given(tolerance)}$."
    )
    least = work.step(HALVINGS, a=low, b=high, epsilon=tolerance)
    too_few = {Mistake("rounded down, not up"): math.floor(least)}
    how = f"Only whole halvings can be made. Round {show(least)} up"
    work.find("n", math.ceil(least), label="Halvings needed", how=how, mistakes=too_few)


def find_root(
    work: Working, tree: Tree, low: Number, high: Number, tolerance: Number
) -> tuple[Bracket, int]:
    """The interval that is left, and the halvings made. `tree` is a function of x."""

    def at(x: Number) -> Number:
        try:
            return evaluate(tree, {"x": x, **CONSTANTS})
        except Degenerate as fault:
            raise Degenerate(
                f"f(x) is undefined at x = {_brief(x)}: {fault}. Choose an interval without it"
            ) from None

    start = Bracket(low, high, at(low), at(high))
    work.say(f"Solve $f(x) = 0$, where $f(x) = {latex(tree, {})}$.")
    at_ends = (
        f"f({_brief(low)}) is {show(start.at_low)} and f({_brief(high)}) is {show(start.at_high)}"
    )
    if start.at_low == 0 or start.at_high == 0:
        root = low if start.at_low == 0 else high
        _require_resolved(at, root, tolerance, start)
        work.say(f"{at_ends}, so the end **{_brief(root)}** is itself a root.")
        return Bracket(root, root, 0, 0), 0
    if (start.at_low > 0) == (start.at_high > 0):
        raise Degenerate(
            f"there is no sign change: {at_ends}. Choose ends at which f has opposite signs"
        )
    work.say(f"The sign changes: {at_ends}.")
    _require_no_break(at, start)
    needed = (math.ceil(Fraction(high - low) / Fraction(tolerance)) - 1).bit_length()
    done = list(islice(halvings(at, start), needed))
    left = done[-1].after if done else start
    _require_resolved(at, left.middle, tolerance, start)
    places = max(0, places_for(tolerance, 1))
    if done:
        _tabulate(work, done, lambda x: _trimmed(x, places + 2), show)
    if left.low == left.high:
        work.say(f"At halving {len(done)}, $f(m) = 0$. The root is **{_brief(left.middle)}**.")
    else:
        work.say(
            f"The interval is now no wider than the tolerance, {_brief(tolerance)}. Its midpoint "
            f"puts the root at about **{fixed(left.middle, places)}**."
        )
    return left, len(done)


def _tabulate(
    work: Working,
    done: Sequence[Halving],
    point: Callable[[Number], str],
    value: Callable[[Number], Cell],
) -> None:
    work.table(
        ["Halving", "$a$", "$b$", "Midpoint, $m$", "$f(m)$", "Keep"],
        (
            [
                number,
                *map(point, (one.before.low, one.before.high, one.before.middle)),
                value(one.value),
                "$m$"
                if not one.value
                else "$[a, m]$"
                if one.after.low == one.before.low
                else "$[m, b]$",
            ]
            for number, one in enumerate(done, start=1)
        ),
        caption="Keep the half whose ends have opposite signs",
    )


def _require_no_break(function: Callable[[Number], Number], start: Bracket) -> None:
    """Close in on the sign change, whatever the tolerance. At a root, the rise across it fades."""
    rises, last = [start.rise], start
    for halving in halvings(function, start):
        last = halving.after
        rises.append(last.rise)
        is_close = last.high - last.low < max(_CLOSE, _CLOSE_SHARE * size(last.middle))
        if is_close and len(rises) > _LOOK_BACK:
            break
    if last.low == last.high:
        return
    earlier = rises[-1 - _LOOK_BACK]
    is_pole = last.rise > 10 * earlier
    is_jump = last.rise > 0.9 * earlier and last.rise > _CLOSE_SHARE * start.rise
    if is_pole or is_jump:
        raise Degenerate(
            f"f(x) changes sign at a {'pole' if is_pole else 'jump'} near x = "
            f"{_brief(rounded(last.middle, 20))}, not at a root. Choose an interval without it"
        )


def _require_resolved(
    function: Callable[[Number], Number], root: Number, tolerance: Number, start: Bracket
) -> None:
    """Underflow or cancelling can leave only noise, whose sign is not steady beside the root."""
    stride = min(tolerance, (start.high - start.low) / 10_000)
    is_noise = False
    for side in (-stride, stride):
        beside = (root + side * count for count in range(1, _PROBES + 1))
        values = [function(x) for x in beside if start.low <= x <= start.high]
        if any(isinstance(value, float) for value in values):
            is_noise |= min(values) <= 0 <= max(values)
    if is_noise or tolerance < _FINEST_SHARE * size(root):
        raise Degenerate(
            f"near x = {_brief(root)}, f(x) cannot be worked out finely enough to place a root "
            f"within {_brief(tolerance)}. Use a larger tolerance or another interval"
        )


def _brief(x: Number) -> str:
    """To ten figures at most."""
    return _trimmed(x, max(0, places_for(x, 10)))


def _trimmed(x: Number, places: int) -> str:
    text = fixed(x, places)
    return text.rstrip("0").rstrip(".") if places else text
