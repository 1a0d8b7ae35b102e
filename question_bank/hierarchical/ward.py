"""The next merge by Ward's method, among three clusters of unequal size."""

import math
from collections.abc import Mapping
from itertools import combinations, product

from quizsmith import Cell, Draw, Problem, question, table
from quizsmith.methods.hierarchical import ward

from ..distance._profiles import setting

NAMES = "PQR"
PAIRS = list(combinations(NAMES, 2))

Centres = Mapping[str, tuple[int, int]]


def spread_centres(draw: Draw, high: int) -> Centres:
    """No two are so much nearer than the rest that the sizes could not matter."""
    cells = list(product(range(2, high), range(2, high)))
    centres = [draw.choice(cells)]
    while len(centres) < len(NAMES):
        room = [cell for cell in cells if all(3 < math.dist(cell, c) < 7.5 for c in centres)]
        draw.require(room, "there is room for three centres")
        centres.append(draw.choice(room))
    return dict(zip(NAMES, draw.shuffled(centres), strict=True))


def unequal_sizes(draw: Draw, centres: Centres) -> dict[str, int]:
    """Each pair is as likely to merge, whether or not its centres are the nearest."""
    wanted = draw.choice(PAIRS)
    suitable = []
    for counts in product((2, 3, 4, 6, 8, 12), repeat=len(NAMES)):
        n = dict(zip(NAMES, counts, strict=True))
        rises = {
            (a, b): math.dist(centres[a], centres[b]) ** 2 / (1 / n[a] + 1 / n[b]) for a, b in PAIRS
        }
        if len(set(counts)) > 2 and 1.05 * rises.pop(wanted) < min(rises.values()):
            suitable.append(n)
    draw.require(suitable, "some sizes make this pair merge")
    return draw.choice(suitable)


@question("hierarchical.ward", title="A merge by Ward's method", minutes=7, level="hard")
def next_merge(draw: Draw) -> Problem:
    story, variables = setting(draw, 2)
    centres = spread_centres(draw, story.high)
    sizes = unequal_sizes(draw, centres)
    within = sum(gap**2 for n in sizes.values() for _ in variables for gap in draw.offsets(n, 1))
    rows: list[list[Cell]] = [[name, sizes[name], *centres[name]] for name in NAMES]
    problem = Problem(
        rf"""
        {story.opening} Ward's method, on the unscaled values, has left three clusters of
        {story.subject}s. Their total within-cluster sum of squares is $W = {within}$.

        {{{{ clusters }}}}

        Merging two clusters of sizes $n_1$ and $n_2$, whose centres are a Euclidean distance $d$
        apart, raises $W$ by $d^2 n_1 n_2 / (n_1 + n_2)$.
        """,
        clusters=table(["Cluster", "Size", *(f"{name} (mean)" for name in variables)], rows),
    )
    work = problem.solve(ward.next_merge, sizes, centres, within)
    problem.ask(
        "By how much would merging P and Q raise $W$?",
        work["rise:P and Q"],
        decimals=2,
        points=1.5,
        bounds=(0, None),
    )
    problem.ask_which(
        "Which two clusters does Ward's method merge next?",
        work.decision("pair"),
        points=1.5,
        shuffle=False,
    )
    problem.ask(
        "What is $W$ after the next merge?",
        work["after"],
        decimals=2,
        bounds=(0, None),
        meaning=f"No other merge of these clusters leaves the {story.subject}s so close to their "
        "centres.",
    )
    times = draw.choice(["twice", "three times", "four times", "five times"])
    problem.explain(
        f"Suppose that two of the clusters each had {times} as many {story.subject}s, with the "
        "same centres. How would the rise from merging them change? What does this say about the "
        "clusters that Ward's method tends to merge first?",
        f"The rise would be {times} as large. At the same distance, small clusters cost less to "
        "merge, so they tend to merge first, and the sizes even out.",
        marking=[
            f"Says that the rise is {times} as large",
            "Says that small clusters tend to merge first, or that sizes even out",
        ],
        points=2,
    )
    return problem
