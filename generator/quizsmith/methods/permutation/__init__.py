"""The exact, two-sided permutation test of a difference between two means.

The p-value is the share of all splits, the observed one included, whose difference is at least
as large in size. Ties are judged on the decimals as written, in whole numbers.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, pairwise

from quizsmith.methods import scaling
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, exact, rounded, show
from quizsmith.working.sheet import Working

LIMITS = (
    "An exact test takes up to 44 rows (34 if their digits span over 16 places), about 400 of "
    "whole numbers from 0 to 100, 1,000 of ratings from 1 to 5, or 100,000 with only two values"
)

_MOST_LISTED = 1000
_MOST_PRINTED = 10**12
_TRUSTED_DIGITS = 14

DIFFERENCE = Formula(
    "Observed difference",
    "d = first - second",
    symbols={"first": r"\bar{x}_1", "second": r"\bar{x}_2"},
    mistakes=[Mistake("subtracted the other way round", "second - first")],
)
SPLITS = Formula(
    "Number of splits",
    "N = choose(n, m)",
    where={"N": "possible splits", "n": "number of values", "m": "one group's size"},
    mistakes=[
        Mistake("counted each order within a group", "factorial(n) / factorial(n - m)"),
        Mistake("multiplied the two group sizes", "m * (n - m)"),
        Mistake("let the group sizes vary", "2^n"),
    ],
)
P_VALUE = Formula(
    "Permutation p-value",
    "p = extreme / N",
    where={
        "p": "p-value",
        "extreme": "splits whose gap is at least as far from 0 as the observed one",
    },
)
_ONE_TAIL = Mistake("counted one direction only")
_DOUBLED = Mistake("doubled the count in one direction")
_NOT_ITSELF = Mistake("left out the observed split")


@dataclass(frozen=True)
class Outcome:
    difference: Number
    p: Number


def permutation_test(work: Working, name: str, groups: Mapping[str, Sequence[Number]]) -> Outcome:
    """Steps `d` and `p`, and `N` and `extreme` if they are short. `name` is the column's."""
    from quizsmith.methods.selection.subset_sums import count_tails

    small, large = sorted(groups, key=lambda group: len(groups[group]))
    values, blur = _cleaned([*groups[small], *groups[large]])
    if min(values) == max(values):
        raise Degenerate(f'the column "{name}" is constant, so no split can differ from another')
    n, m = len(values), len(groups[small])
    whole, unit = _whole_numbers(values)
    # The difference in means is n / (m(n − m)) times the gap between a total and `centre`.
    centre, observed = Fraction(m * sum(whole), n), sum(whole[:m])
    reach = max(abs(observed - centre) - blur / unit * m * (n - m) / n, Fraction(0))
    low = math.floor(centre - reach)
    high = max(math.ceil(centre + reach), low + 1)
    tails = count_tails(whole, m, low, high)
    if tails is None:
        raise Degenerate(
            f'groups of {m:,} and {n - m:,} values of "{name}" have too many different totals to '
            f"count. {LIMITS}. Round the values, or test the group's coefficient with solve regress"
        )
    difference = _difference(work, groups)
    splits = math.comb(n, m)
    extreme = min(sum(tails), splits)
    is_short = splits < _MOST_PRINTED and n <= 10_000
    label = f'Ways to pick the $m$ values of "{small}" from all $n$'
    total = work.step(SPLITS, label=label, n=n, m=m) if is_short else splits
    level, gap = m * sum(values) / n, abs(observed - centre) * unit
    work.say(
        f'The total of "{small}" fixes the difference. Equal means would make that total '
        f"{show(level)}, and it is {show(sum(values[:m]))}. So a split is at least as extreme if "
        f"the total is at most {show(level - gap)} or at least {show(level + gap)}."
    )
    if splits <= _MOST_LISTED and reach:
        rows = [
            [values[index] for index in chosen]
            for chosen in combinations(range(n), m)
            if not low < sum(whole[index] for index in chosen) < high
        ]
        work.table(
            [*(f"Value {place}" for place in range(1, m + 1)), "Total"],
            ([*sorted(row), sum(row)] for row in sorted(rows, key=sum)),
            caption=f'What "{small}" holds in those splits',
        )
    if not is_short:
        how = f"Of {_count(splits)} splits, {_count(extreme)} are at least as extreme"
        if extreme * 10**300 < splits:
            work.say(f"{how}, so the p-value is below 10⁻³⁰⁰.")
            return Outcome(difference, extreme / splits)
        return Outcome(difference, work.find("p", extreme / splits, label="p-value", how=how))
    own_tail = tails[observed > centre]
    count = work.find(
        "extreme",
        extreme,
        label="Extreme splits",
        how=f"Add the {tails[0]} at the low end and the {tails[1]} at the high end",
        mistakes={_ONE_TAIL: own_tail, _DOUBLED: 2 * own_tail, _NOT_ITSELF: extreme - 1},
    )
    return Outcome(difference, work.step(P_VALUE, extreme=count, N=total))


def _difference(work: Working, groups: Mapping[str, Sequence[Number]]) -> Number:
    first, second = (
        work.step(
            scaling.MEAN,
            of=str(number),
            label=f'Mean of "{group}"',
            symbols={"mean": rf"\bar{{x}}_{number}"},
            x=values,
            n=len(values),
        )
        for number, (group, values) in enumerate(groups.items(), start=1)
    )
    return work.step(DIFFERENCE, first=first, second=second)


def _cleaned(numbers: Sequence[Number]) -> tuple[list[Fraction], Fraction]:
    """The values without binary noise, and how close two differences in means must be to tie.

    Only a value written like 0.30000000000000004 or 0.333333333333333 causes any rounding.
    """
    read = {number: exact(number) for number in set(numbers)}
    noisy = [abs(v) for v in map(float, read) if v % 1 and float(f"{v:.{_TRUSTED_DIGITS}g}") != v]
    if not noisy:
        return [read[number] for number in numbers], Fraction(0)
    grid = max(noisy) * 10 ** (2 - _TRUSTED_DIGITS)
    neighbours = pairwise(sorted(map(float, read)))
    if gaps := sorted(b - a for a, b in neighbours if b - a > 1e-15 * max(abs(a), abs(b))):
        grid = min(grid, gaps[len(gaps) // 2] * 1e-8)
    places = -math.floor(math.log10(max(grid, 1e-300)))
    tidy = {number: rounded(value, places) for number, value in read.items()}
    return [tidy[number] for number in numbers], 2 * Fraction(10) ** -places


def _whole_numbers(values: Sequence[Fraction]) -> tuple[list[int], Fraction]:
    """Each value as a number of steps above the smallest, and the largest step that does that."""
    scale = math.lcm(*{value.denominator for value in values})
    scaled = [value.numerator * (scale // value.denominator) for value in values]
    least = min(scaled)
    step = math.gcd(*(value - least for value in scaled))
    return [(value - least) // step for value in scaled], Fraction(step, scale)


def _count(number: int) -> str:
    if number < _MOST_PRINTED:
        return f"{number:,}"
    lead, power = f"{Decimal(number):.3e}".split("e+")
    return rf"about ${lead} \times 10^{{{power}}}$"
