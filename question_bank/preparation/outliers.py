"""Find outliers by a box plot's fences, and by a z-score."""

from collections.abc import Sequence
from statistics import mean, stdev

from quizsmith import (
    Box,
    Draw,
    Number,
    Plot,
    Problem,
    Working,
    axis,
    box_plot,
    listed,
    question,
    rounded,
    size,
    stated,
)
from quizsmith.methods import outliers

from ._amounts import AMOUNTS

GRID, LIMIT, LARGEST = 2, 3, 120


def sample(draw: Draw) -> tuple[list[int], Box]:
    """31 sorted values. Each quartile ties with its neighbours, so all conventions agree on it."""
    iqr = draw.integer(8, 20, GRID)
    q1 = draw.integer(2 * iqr + 4, 52, GRID)
    q3 = q1 + iqr
    median = draw.integer(q1 + GRID, q3 - GRID, GRID)
    near, fence = iqr * 3 // 4, iqr * 3 // 2
    farthest = draw.integer(fence + 3, min(9 * iqr // 2, LARGEST - q3))
    # The largest value is an outlier, and so is at least one of the next two and the smallest.
    others = draw.integer(1, 3)
    inside, beyond = range(near + 1, fence), range(fence + 1, min(2 * iqr + 1, farthest))
    low, *high = draw.shuffled([beyond] * others + [inside] * (3 - others))
    values = [
        q1 - draw.choice(low),
        q1 - draw.integer(near, fence - 1),
        *draw.integers(4, q1 - near + 1, q1),
        *[q1] * 3,
        *draw.integers(6, q1, median),
        median,
        *draw.integers(6, median, q3),
        *[q3] * 3,
        *draw.integers(2, q3, q3 + near - 1),
        q3 + draw.integer(near, fence - 1),
        *(q3 + draw.choice(gaps) for gaps in high),
        q3 + farthest,
    ]
    return sorted(values), Box(min(values), q1, median, q3, max(values))


def plotted(box: Box, label: str, description: str) -> Plot:
    ends = [box.low, box.high, *box.outliers]
    scale = axis(label, (min(ends) - 1) // 10 * 10, max(ends) // 10 * 10 + 10, 10, grid=GRID)
    return box_plot(description, [box], scale, width=34)


def both_rules(
    work: Working,
    values: Sequence[int],
    box: Box,
    extremes: Sequence[int],
    summary: tuple[Number, Number],
    label: str,
) -> None:
    work.say("The box runs from the lower quartile to the upper quartile.")
    lower, upper = outliers.fences(work, box.q1, box.median, box.q3, extremes)

    def with_outliers_apart() -> Plot:
        inside = [value for value in values if lower <= value <= upper]
        beyond = [value for value in values if value not in inside]
        marked = Box(min(inside), box.q1, box.median, box.q3, max(inside), beyond)
        return plotted(marked, label, "The box plot again, with each outlier as a point.")

    work.figure(with_outliers_apart)
    outliers.by_z_score(work, box.high, *summary, LIMIT)


@question("preparation.outliers", title="Outliers by fences and by z-scores", minutes=5)
def by_two_rules(draw: Draw) -> Problem:
    amount = draw.choice(AMOUNTS)
    values, box = sample(draw)
    extremes = [*values[:2], *values[-4:]]
    centre, sd = rounded(mean(values), 1), rounded(stdev(values), 1)
    label = f"{amount.name.capitalize()} ({amount.unit})"
    problem = stated(
        """
        {{ a.owner }} plots the {{ a.name }}, in {{ a.unit }}, of {{ n }} {{ a.subjects }}. The
        mean is {{ centre }} and the standard deviation is {{ sd }}. The two smallest values are
        {{ smallest }}, and the four largest are {{ largest }}.

        The whiskers here run to the smallest and largest values. Read the quartiles from the plot:
        they lie on grid lines, which are {{ grid }} {{ a.unit }} apart.
        """,
        a=amount,
        n=len(values),
        centre=centre,
        sd=sd,
        smallest=listed(extremes[:2]),
        largest=listed(extremes[2:]),
        grid=GRID,
    )
    said = f"A box plot. The box runs from {box.q1} to {box.q3}, with a line at {box.median}."
    problem.figure(plotted(box, label, said))
    work = problem.solve(both_rules, values, box, extremes, (centre, sd), label)
    draw.require(size(work["z"] - LIMIT) > 0.05, "the z-score is clear of the limit")
    problem.ask("Find the interquartile range (IQR).", work["IQR"], unit=amount.unit)
    problem.ask(
        "Find the upper fence, by the 1.5 × IQR rule.",
        work["upper"],
        unit=amount.unit,
        bounds=(box.q3, box.q3 + 2 * (box.q3 - box.q1)),
    )
    problem.ask(
        "How many of the {{ n }} values are outliers by the 1.5 × IQR rule?",
        work["outside"],
        bounds=(0, len(extremes) + 1),
        meaning="An outlier is a value to look into. It need not be an error.",
    )
    problem.ask("Find the z-score of the largest value.", work["z"], decimals=2)
    problem.ask_which(
        f"Another rule flags a value if $|z| > {LIMIT}$. Does it flag the largest value?",
        work.decision("flagged"),
        shuffle=False,
        meaning="Far values inflate the standard deviation but barely move the quartiles, so the "
        "two rules need not agree.",
    )
    return problem
