"""Cutting a variable into bins. Bins count from 1, and a value on an edge goes in the upper one."""

from collections.abc import Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, exact
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

WIDTH = Formula(
    "Bin width",
    "width = (high - low) / k",
    symbols={"low": r"x_{\min}", "high": r"x_{\max}"},
    where={"low": "smallest value", "high": "largest", "k": "number of bins"},
    mistakes=[
        Mistake("divided the largest value, not the range", "high / k"),
        Mistake("divided the number of values, as for equal frequency", "n / k"),
    ],
)
BIN_MEAN = Formula("Mean of the bin", "smoothed = sum(x) / n", symbols={"x": "x_i"})

FROM_ZERO = Mistake("started the first bin at 0, not at the smallest value")
EQUAL_COUNTS = Mistake("put the same number of values in each equal-width bin")
BY_WIDTH = Mistake("took the mean of its equal-width bin")
MIDPOINT = Mistake("took the middle of the bin's ends, not its mean", "(min(x) + max(x)) / 2")


def equal_width(values: Sequence[Number], k: int) -> list[int]:
    """The bin of each value."""
    low, high = exact(min(values)), exact(max(values))
    return [min(k, (exact(value) - low) * k // (high - low) + 1) for value in values]


def equal_frequency(values: Sequence[Number], k: int) -> list[int]:
    """The bin of each value. It refuses values that cannot be shared out in just one way."""
    if len(values) % k or len(set(values)) < len(values):
        raise Degenerate("the values differ, and fill the bins evenly")
    return [sorted(values).index(value) * k // len(values) + 1 for value in values]


def members(values: Sequence[Number], bins: Sequence[int], number: int) -> list[Number]:
    return sorted(value for value, own in zip(values, bins, strict=True) if own == number)


def both_ways(work: Working, values: Sequence[Number], k: int, counted: int, x: Number) -> None:
    """Steps `width`, `count` for the equal-width bin `counted`, and `smoothed`.

    That is the mean of the equal-frequency bin that holds `x`.
    """
    low, high, numbers = min(values), max(values), range(1, k + 1)
    width = work.step(WIDTH, low=low, high=high, k=k, n=len(values))
    if width <= 0:
        raise Degenerate("the bins have some width")

    def bins_from(start: Number) -> list[int]:
        end = start + k * width
        return [k if value == end else int((value - start) // width) + 1 for value in values]

    wide, even = bins_from(low), equal_frequency(values, k)
    work.table(
        ["Equal-width bin", "From", "To", "Values"],
        (
            [j, low + (j - 1) * width, low + j * width, listed(members(values, wide, j)) or "none"]
            for j in numbers
        ),
    )
    work.find(
        "count",
        wide.count(counted),
        label="Values in the bin",
        how="Start at the smallest value, and add the width to get each edge. Then count",
        mistakes={FROM_ZERO: bins_from(0).count(counted), EQUAL_COUNTS: even.count(counted)},
    )
    work.table(
        ["Equal-frequency bin", "Values"], ([j, listed(members(values, even, j))] for j in numbers)
    )
    used = equal_width(values, k) if work.makes(BY_WIDTH) else even
    own = members(values, used, used[values.index(x)])
    work.step(BIN_MEAN, x=own, n=len(own), mistakes=[MIDPOINT])
