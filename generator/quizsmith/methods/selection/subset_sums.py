"""Counts the subsets of one size whose sums lie in two tails, without listing them all.

Counts are exact, except that a table of sums holds those over 2⁵³ to about 13 figures.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

_MOST_LISTED = 2**22
_MOST_LISTED_AS_OBJECTS = 2**17
_MOST_UPDATES = 300_000
_MOST_ADDITIONS = 2 * 10**9
_MOST_CELLS = 3 * 10**7
_LARGEST_COUNT = 10**300


def count_tails(values: Sequence[int], m: int, low: int, high: int) -> tuple[int, int] | None:
    """How many subsets of `m` values sum to at most `low`, and how many to at least `high`.

    The smallest value is 0, the values share no factor, and `m` is at most half of them.
    Gives None, before any counting, if that would take more than a few seconds.
    """
    values = sorted(values)
    if values[-1] == 1:
        return _by_ones(len(values), sum(values), m, low, high)
    fits = 2 * sum(values) < 2**63
    is_listable = _can_list(len(values), m, _MOST_LISTED if fits else _MOST_LISTED_AS_OBJECTS)
    if _can_tabulate(values, m, 10**6 if is_listable else _MOST_CELLS):
        return _by_table(values, m, low, high)
    if is_listable:
        return _by_halves(np.array(values, dtype=np.int64 if fits else object), m, low, high)
    return None


def _by_ones(n: int, ones: int, m: int, low: int, high: int) -> tuple[int, int]:
    """With only zeros and ones, the counts are hypergeometric."""
    zeros, below, above = n - ones, 0, 0
    least = max(0, m - zeros)
    ways = comb(ones, least) * comb(zeros, m - least)
    for total in range(least, min(m, ones) + 1):
        below += ways if total <= low else 0
        above += ways if total >= high else 0
        ways = ways * ((ones - total) * (m - total)) // ((total + 1) * (zeros - m + total + 1))
    return below, above


def _can_list(n: int, m: int, most: int) -> bool:
    counts = accumulate(comb((n + 1) // 2, size) for size in range(m + 1))
    return all(count <= most for count in counts)


def _by_halves(values: NDArray[Any], m: int, low: int, high: int) -> tuple[int, int]:
    """List the sums within each half, and pair them up by binary search."""
    below = above = 0
    pairs = zip(_sums(values[::2], m), reversed(_sums(values[1::2], m)), strict=True)
    for first, second in pairs:
        first, second = np.sort(first)[::-1], np.sort(second)
        below += int(np.searchsorted(second, low - first, side="right").sum())
        above += len(first) * len(second) - int(np.searchsorted(second, high - first).sum())
    return below, above


def _sums(values: NDArray[Any], m: int) -> list[NDArray[Any]]:
    """For each size up to `m`, the sums of all subsets, in order of their last member."""
    sums = [np.zeros(1, dtype=values.dtype), values]
    for size in range(1, m):
        longer = [sums[size][: comb(index, size)] + value for index, value in enumerate(values)]
        sums.append(np.concatenate(longer))
    return sums


def _updates(values: Sequence[int], m: int) -> Iterator[tuple[int, int, int]]:
    """As each value joins the subsets of a size: that size, how far their sums move, and how many.

    Sums are measured from the least that their size allows.
    """
    totals = [0, *accumulate(values)]
    for index, value in enumerate(values):
        for size in reversed(range(max(0, m - len(values) + index), min(index + 1, m))):
            width = totals[index] - totals[index - size] - totals[size] + 1
            yield size, value - values[size], width


def _widths(values: Sequence[int], m: int) -> list[int]:
    gaps = (values[-1 - size] - values[size] for size in range(m))
    return list(accumulate(gaps, initial=1))


def _can_tabulate(values: Sequence[int], m: int, most_cells: int) -> bool:
    return (
        m * (len(values) - m) <= _MOST_UPDATES
        and comb(len(values), m) < _LARGEST_COUNT
        and sum(_widths(values, m)) <= most_cells
        and sum(width for _, _, width in _updates(values, m)) <= _MOST_ADDITIONS
    )


def _by_table(values: Sequence[int], m: int, low: int, high: int) -> tuple[int, int]:
    """Keep, for each size, the number of subsets with each sum."""
    counts = [np.zeros(width) for width in _widths(values, m)]
    counts[0][0] = 1
    for size, shift, width in _updates(values, m):
        counts[size + 1][shift : shift + width] += counts[size][:width]
    least = sum(values[:m])
    return int(counts[m][: max(0, low - least + 1)].sum()), int(counts[m][high - least :].sum())
