"""Choosing k from real fits to simulated groups."""

from collections.abc import Sequence
from itertools import pairwise

from quizsmith import (
    ANSWER,
    Draw,
    Formula,
    Mistake,
    Plot,
    Problem,
    Working,
    axis,
    listed,
    named_axis,
    question,
    table,
)
from quizsmith.methods import kmeans

KS = range(1, 8)
VARIABLES = 5

FALL = Formula(
    "Percentage change",
    "fall = 100 * (before - after) / before",
    symbols={"fall": r"\text{fall}", "before": "W_k", "after": "W_{k+1}"},
    mistakes=[
        Mistake("divided by the new value, not the old", "100 * (before - after) / after"),
        Mistake("gave the percentage that remains", "100 * after / before"),
    ],
)


def fitted_sums(draw: Draw, n: int, groups: int) -> list[int]:
    """The sum of squares for each k, on groups that lie about equally far apart."""
    import numpy as np

    from quizsmith.methods import lloyd

    axes, _ = np.linalg.qr(draw.rng.normal(size=(VARIABLES, VARIABLES)))
    points = axes[np.arange(n) % groups] * draw.rng.uniform(6, 9)
    points += draw.rng.normal(size=points.shape)
    points = (points - points.mean(axis=0)) / points.std(axis=0, ddof=1)
    return [round(lloyd.best_start(points, k, draw.rng, 4)[1].rounds[-1].within) for k in KS]


def curve(sums: Sequence[int]) -> Plot:
    values = listed(f"{w} at k = {k}" for k, w in zip(KS, sums, strict=True))
    x = named_axis("Number of clusters, k", [str(k) for k in KS])
    plot = Plot(f"W against k: {values}.", x, axis("W", 0, 1.08 * sums[0]), height=9)
    pairs = list(zip(KS, sums, strict=True))
    return plot.line(pairs).points(pairs)


def small_fall(sums: Sequence[int]) -> int:
    """A fall below this is small: about a tenth of the total sum of squares."""
    return 5 * round(sums[0] / 50)


def read_curve(work: Working, sums: Sequence[int], step_from: int, explained_at: int) -> None:
    falls = [before - after for before, after in pairwise(sums)]
    small = small_fall(sums)
    work.table(["$k$", *map(str, KS[1:])], [["Fall in $W$ on reaching $k$", *falls]])
    bend = next(k for k, fall in zip(KS, falls, strict=False) if fall < small)
    work.find(
        "elbow",
        bend,
        label="Elbow",
        how="Subtract each $W$ from the one before, and see where the first small fall starts. "
        f"The first fall of less than {small} is the {falls[bend - 1]} from $k = {bend}$ to "
        f"$k = {bend + 1}$",
        mistakes={
            Mistake("chose the smallest sum of squares"): KS[-1],
            Mistake("chose the end of the first small fall"): bend + 1,
            Mistake("chose the start of the last large fall"): bend - 1,
        },
    )
    work.step(
        FALL,
        symbols={"before": f"W_{step_from}", "after": f"W_{step_from + 1}"},
        before=sums[step_from - 1],
        after=sums[step_from],
    )
    work.say("With one cluster, the centre is the overall mean, so TSS, the total, is $W_1$.")
    work.step(kmeans.EXPLAINED, W=sums[explained_at - 1], T=sums[0])


@question("kmeans.elbow", title="Choosing k by the elbow", minutes=4, level="intro")
def elbow(draw: Draw) -> Problem:
    story = draw.story()
    n, groups = draw.integer(60, 120, 5), draw.integer(2, 5)
    sums = fitted_sums(draw, n, groups)
    falls = [before - after for before, after in pairwise(sums)]
    large, small = falls[: groups - 1], falls[groups - 1 :]
    draw.require(min(small) > 0, "each extra cluster lowers the sum")
    draw.require(min(large) >= max(5 * max(small), max(large) / 2), "there is one clear elbow")
    draw.require(max(small) < small_fall(sums) < min(large), "the rule finds it")
    problem = story.problem(
        f"""
        {story.owner} standardises five measurements on {n} {story.subjects}, and runs
        $k$-means for each $k$ from 1 to 7. $W$ is the total within-cluster sum of squares.
        """,
        table(["$k$", *KS], [["$W$", *sums]]),
    )
    problem.figure(curve(sums))
    step_from, explained_at = draw.integer(1, 5), draw.integer(2, 6)
    draw.require((step_from, explained_at) != (1, 2), "the two percentages differ")
    work = problem.solve(read_curve, sums, step_from, explained_at)
    problem.ask(
        "Take the elbow to be the smallest $k$ for which going from $k$ to $k + 1$ clusters lowers "
        f"$W$ by less than {small_fall(sums)}. What is that $k$?",
        work["elbow"],
        bounds=(KS[0], KS[-1]),
        meaning=f"The {story.subjects} seem to form {groups} groups. More clusters still lower "
        "$W$, but by little.",
    )
    problem.ask(
        f"By what percentage does $W$ fall from $k = {step_from}$ to $k = {step_from + 1}$?",
        work["fall"],
        decimals=1,
        unit="%",
        bounds=(0, 100),
    )
    problem.ask(
        f"With $k = {explained_at}$, what percentage of the total sum of squares do the clusters "
        "explain?",
        work["explained"],
        decimals=1,
        unit="%",
        bounds=(0, 100),
        meaning=f"With {explained_at} clusters, {ANSWER}% of the variation among the "
        f"{story.subjects} lies between clusters.",
    )
    return problem
