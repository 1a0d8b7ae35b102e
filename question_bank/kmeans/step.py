"""One round of k-means on a few points."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

from quizsmith import Draw, Marker, Option, Plot, Problem, Working, axis, listed, question, show
from quizsmith.methods import kmeans
from quizsmith.methods.distance import Point

from ..distance._profiles import setting, stem
from ._starts import CLUSTERS, starts

NAMES = "PQRSTUVW"
MARKERS: tuple[Marker, ...] = ("dot", "square", "triangle")


def place(point: Point) -> str:
    return f"({', '.join(map(show, point))})"


def frame(description: str, variables: Sequence[str]) -> Plot:
    x, y = (axis(name, 0, 11, 2, grid=1) for name in variables)
    return Plot(description, x, y, width=13, height=None)


def one_round(
    work: Working, variables: Sequence[str], rows: Mapping[str, Point], start: Sequence[Point]
) -> None:
    clusters = kmeans.assign(work, rows, start)
    centres = kmeans.update(work, variables, list(rows.values()), clusters, start, in_full=True)

    def solved() -> Plot:
        where = listed(map(place, centres))
        plot = frame(f"The clusters, with their new centres at {where}.", variables)
        for j, marker in enumerate(MARKERS[: len(start)], start=1):
            names = [name for name, cluster in zip(rows, clusters, strict=True) if cluster == j]
            plot.points([rows[name] for name in names], marker, labels=names, legend=f"cluster {j}")
        return plot.points(centres, "cross", legend="new centre")

    work.figure(solved)


def starting_centres(draw: Draw, k: int) -> list[tuple[int, int]]:
    # Gaps of one odd and one even number leave no whole point equally near the first two.
    across, up = draw.shuffled([draw.choice((3, 5)), draw.choice((2, 4))])
    x, y = draw.integer(3, 8 - across), draw.integer(3, 8 - up)
    centres = list(zip((x, x + across), draw.shuffled((y, y + up)), strict=True))
    while len(centres) < k:
        inner = product(range(2, 10), range(2, 10))
        centres.append(draw.choice(p for p in inner if all(math.dist(p, c) > 4 for c in centres)))
    return draw.shuffled(centres)


def scattered(draw: Draw, start: Sequence[tuple[int, int]], n: int) -> list[tuple[int, int]]:
    """Points off the centres, each with one nearest. The first and last centres get two or more."""
    regions: list[list[tuple[int, int]]] = [[] for _ in start]
    for x, y in product(range(1, 11), range(1, 11)):
        squares = [(x - a) ** 2 + (y - b) ** 2 for a, b in start]
        if min(squares) and squares.count(min(squares)) == 1:
            regions[squares.index(min(squares))].append((x, y))
    sizes = [2, *[1] * (len(start) - 2), 2]
    while sum(sizes) < n:
        sizes[draw.integer(0, len(start) - 1)] += 1
    return draw.shuffled(
        cell
        for region, size in zip(regions, sizes, strict=True)
        for cell in draw.pick(region, size)
    )


@question(
    "kmeans.step",
    title="One round of k-means",
    minutes=6,
    options={
        "n": Option("how many points", range(5, len(NAMES) + 1), default=6),
        "k": CLUSTERS,
    },
)
def step(draw: Draw, n: int, k: int) -> Problem:
    story, variables = setting(draw, 2)
    start = starting_centres(draw, k)
    cells = scattered(draw, start, n)
    rows = dict(zip(NAMES[:n], cells, strict=True))
    problem = Problem(
        stem(story, variables, rows)
        + f"\n\nRun one round of $k$-means with $k = {k}$ and unscaled Euclidean distance: assign "
        f"every {story.subject}, then update every centre. "
        f"{starts([place(centre) for centre in start])}, with {variables[0]} first."
    )
    points = listed(f"{name} {place(row)}" for name, row in rows.items())
    plot = frame(f"{points}, with centres at {listed(map(place, start))}.", variables)
    plot.points(cells, "circle", labels=list(rows), legend=story.subject)
    numbers = [str(j) for j in range(1, k + 1)]
    problem.figure(plot.points(start, "cross", labels=numbers, legend="starting centre"))
    work = problem.solve(one_round, variables, rows, start)
    problem.ask_which(
        f"Which {story.subject}s are assigned to cluster 1?",
        work.decision("members"),
        points=2,
        shuffle=False,
    )
    for j, name, before in zip((1, k), variables, (start[0][0], start[-1][1]), strict=True):
        after = work[f"c:1:{j}:{name}"]
        draw.require(after != before, "the coordinates asked for move")
        problem.ask(
            f"After the update, what is the {name} coordinate of centre {j}?",
            after,
            decimals=2,
            bounds=(1, 10),
            meaning=f"Centre {j} is now the average {story.subject} of its cluster."
            + " The next round would assign everything again, to the new centres." * (j == k),
        )
    return problem
