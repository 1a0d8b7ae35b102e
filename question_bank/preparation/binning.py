"""Bins of equal width and of equal frequency, and what one corrected value does to each."""

from collections.abc import Sequence

from quizsmith import Degenerate, Draw, Option, Problem, exact, listed, question, row, show, stated
from quizsmith.methods import binning

from ._amounts import AMOUNTS

VALUES, LARGEST = 12, 130

# By whether another value changes its equal-width bin, and its equal-frequency bin.
OUTCOMES = {
    (True, False): "Equal width only",
    (False, True): "Equal frequency only",
    (True, True): "Both",
    (False, False): "Neither",
}


def is_clear_of_edges(values: Sequence[int], k: int) -> bool:
    """So that it does not matter which bin an edge belongs to."""
    low, high = min(values), max(values)
    return all((value - low) * k % (high - low) for value in values if low < value < high)


def skewed(draw: Draw, k: int) -> list[int]:
    """Sorted. Every equal-width bin has a value, and the lower ones tend to have more."""
    low, width = draw.integer(5, 19), draw.integer(36 // k, 72 // k)
    inside = [range(low + j * width + 1, low + (j + 1) * width) for j in range(k)]
    leaning = [min(draw.integers(2, 0, k - 1)) for _ in range(VALUES - k - 1)]
    bins = [*range(k - 1), *leaning]
    draw.require(all(bins.count(j) < width for j in bins), "each bin has room for its values")
    between = [value for j in range(k) for value in draw.pick(inside[j], bins.count(j))]
    return sorted([low, *between, low + k * width])


def moved(values: list[int], old: int, new: int, k: int) -> tuple[list[int], list[int]]:
    """The other values that change bins if `old` becomes `new`: by width, and by frequency."""
    after = [new if value == old else value for value in values]
    by_width, by_frequency = (
        [
            value
            for value, was, now in zip(values, cut(values, k), cut(after, k), strict=True)
            if was != now and value != old
        ]
        for cut in (binning.equal_width, binning.equal_frequency)
    )
    return by_width, by_frequency


def correction(draw: Draw, values: list[int], k: int) -> tuple[int, int]:
    """A value and what it should have been. The outcome is drawn first, so none is a safe guess."""
    wanted = draw.choice(OUTCOMES)
    for _ in range(100):
        old = draw.choice([values[-1], draw.choice(values[1:-1])])
        new = draw.integer(values[0] + 1, min(LARGEST, values[-1] * 3 // 2))
        is_clear = is_clear_of_edges([*(value for value in values if value != old), new], k)
        if (
            new not in values
            and is_clear
            and tuple(map(bool, moved(values, old, new, k))) == wanted
        ):
            return old, new
    raise Degenerate("some correction has the wanted effect")


def ask_about_a_correction(problem: Problem, values: list[int], k: int, old: int, new: int) -> None:
    by_width, by_frequency = moved(values, old, new, k)
    wide, even = bool(by_width), bool(by_frequency)
    low, high = values[0], max(new, *(value for value in values if value != old))
    edges = listed(show(low + exact(high - low) * j / k) for j in range(1, k))
    problem.choose(
        f"The {old} should have been {new}. It is corrected, and both sets of bins are made "
        "afresh. In which does any *other* value move to a different bin?",
        OUTCOMES[wide, even],
        {
            OUTCOMES[not wide, even]: "kept the old edges, though the range has changed"
            if wide
            else "thought that any correction regroups equal-width bins",
            OUTCOMES[wide, not even]: "did not even out the bins again after the correction"
            if even
            else "thought that equal-frequency bins depend on the sizes, not just the order",
            OUTCOMES[not wide, not even]: "mixed up the two kinds of bin" * (wide != even),
        },
        why=f"The equal-width bins {'still' if high == values[-1] else 'now'} meet at {edges}. "
        f"Other values that move: {listed(by_width) or 'none'}. For equal frequency, sort again "
        f"and put {len(values) // k} in each bin. Other values that move: "
        f"{listed(by_frequency) or 'none'}.",
        order=list(OUTCOMES.values()),
    )


@question(
    "preparation.binning",
    title="Equal-width and equal-frequency bins",
    minutes=6,
    options={"bins": Option("how many bins", (3, 4), default=3)},
)
def bins_two_ways(draw: Draw, bins: int) -> Problem:
    amount = draw.choice(AMOUNTS)
    values = skewed(draw, bins)
    counted, x = draw.integer(1, bins), draw.choice(values)
    problem = stated(
        """
        {{ a.owner }} records the {{ a.name }}, in {{ a.unit }}, of {{ n }} {{ a.subjects }}. It
        will cut the values into {{ k }} bins, numbered from the lowest.
        """,
        row(values),
        "Equal-width bins run from the smallest value to the largest, and include both.",
        a=amount,
        n=VALUES,
        k=bins,
    )
    work = problem.solve(binning.both_ways, values, bins, counted, x)
    draw.require(work["count"] != VALUES // bins, "the bin's count differs between the two ways")
    problem.ask("How wide is each equal-width bin?", work["width"], unit=amount.unit)
    problem.ask(
        f"How many values are in equal-width bin {counted}?",
        work["count"],
        bounds=(0, VALUES),
        meaning="Bins of equal width need not hold equal numbers of {{ a.subjects }}.",
    )
    problem.ask(
        "Now use equal-frequency bins, and replace each value with the mean of its bin. "
        f"What does {x} become?",
        work["smoothed"],
        decimals=2,
        unit=amount.unit,
        meaning="The {{ a.subjects }} in one bin can no longer be told apart.",
    )
    ask_about_a_correction(problem, values, bins, *correction(draw, values, bins))
    return problem
