"""What a TOML question's formulas can do with a whole list. Places count from 1, as in R."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from quizsmith.figures.charts import Box
from quizsmith.runtime.errors import InputError
from quizsmith.working.expression import ELEMENTWISE, REDUCTIONS, evaluate, parse
from quizsmith.working.numbers import Degenerate, Number, same, show

Numbers = Sequence[Number]

HALVES = (
    "Take each quartile as the median of one half of the sorted values. If their number is odd, "
    "count the middle value in both halves."
)
FENCES = "An outlier lies more than 1.5 interquartile ranges beyond the nearer quartile."
_INTERPOLATED = (
    "For the quantile $p$ of $n$ sorted values, go to place $1 + (n - 1)p$, and interpolate if "
    "that falls between two values."
)


@dataclass(frozen=True)
class Function:
    run: Callable[..., Any]
    how: str
    """For the key."""
    takes: tuple[int, ...] = (1,)
    conventions: tuple[str, ...] = ()
    """For the paper, where textbooks differ."""


def lower_quartile(values: Numbers) -> Number:
    """Tukey's hinge, which R's `boxplot` draws."""
    return REDUCTIONS["median"](sorted(values)[: (len(values) + 1) // 2])


def upper_quartile(values: Numbers) -> Number:
    return REDUCTIONS["median"](sorted(values)[len(values) // 2 :])


def box_of(values: Numbers, name: str = "") -> Box:
    low, high = lower_quartile(values), upper_quartile(values)
    fences = (low - (high - low) * 3 / Fraction(2), high + (high - low) * 3 / Fraction(2))

    def is_inside(value: Number) -> bool:
        return fences[0] <= value <= fences[1] or any(same(value, fence) for fence in fences)

    inside = list(filter(is_inside, values))
    beyond = sorted(value for value in values if not is_inside(value))
    ends = min(*inside, low), max(*inside, high)
    return Box(ends[0], low, REDUCTIONS["median"](values), high, ends[1], beyond, name)


def at(whole: object, place: object) -> Any:
    """One of a list, or several. A table's fields count as a list."""
    items = list(whole.values()) if isinstance(whole, dict) else whole
    if isinstance(whole, dict) and isinstance(place, str) and place in whole:
        return whole[place]
    if not isinstance(items, list):
        raise InputError("only a list has places to pick from.")
    if isinstance(place, list):
        return [at(items, one) for one in place if not isinstance(one, list)]
    if not isinstance(place, Number):
        raise InputError(f'"{place}" is not a place in a list.', "Give a number, from 1.")
    if place != int(place) or not 1 <= place <= len(items):
        raise Degenerate(f"a list of {len(items)} has no place {show(place)}; they count from 1")
    return items[int(place) - 1]


def _sort(values: list[Any], by: list[Any] | None = None) -> list[Any]:
    keys = values if by is None else by
    if len(keys) != len(values):
        raise InputError("its lists differ in length.")
    return [values[row] for row in sorted(range(len(keys)), key=keys.__getitem__)]


def _quantile(values: Numbers, share: Number) -> Number:
    """R's default, type 7."""
    if not 0 <= share <= 1:
        raise InputError("a quantile needs a share from 0 to 1, such as 0.9.")
    ordered, place = sorted(values), (len(values) - 1) * share
    below, above = ordered[math.floor(place)], ordered[math.ceil(place)]
    return below + (place - math.floor(place)) * (above - below)


def _correlation(x: Numbers, y: Numbers) -> Number:
    tree = parse("sum((x - mean(x)) * (y - mean(y))) / (count(x) - 1) / sd(x) / sd(y)")
    return evaluate(tree, {"x": x, "y": y})


FUNCTIONS = {
    "sort": Function(_sort, "Put the values in rising order", (1, 2)),
    "rev": Function(lambda values: values[::-1], "Turn the list round"),
    "cumsum": Function(
        lambda values: list(accumulate(values, ELEMENTWISE["+"][1])), "Keep a running total"
    ),
    "q1": Function(
        lower_quartile, "Take the median of the lower half of the values", conventions=(HALVES,)
    ),
    "q3": Function(
        upper_quartile, "Take the median of the upper half of the values", conventions=(HALVES,)
    ),
    "iqr": Function(lambda values: upper_quartile(values) - lower_quartile(values), ""),
    "outliers": Function(
        lambda values: list(box_of(values).outliers),
        "Keep the values beyond the fences",
        conventions=(HALVES, FENCES),
    ),
    "quantile": Function(
        _quantile, "Sort the values, and go that share of the way along", (2,), (_INTERPOLATED,)
    ),
    "cor": Function(_correlation, "Divide the covariance by both standard deviations", (2,)),
}
