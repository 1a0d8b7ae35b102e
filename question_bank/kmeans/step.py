"""One round of k-means on a few points."""

from collections.abc import Mapping, Sequence

from quizsmith import Draw, Marker, Option, Plot, Problem, Working, axis, listed, question, show
from quizsmith.methods import kmeans
from quizsmith.methods.distance import Point

from ..distance._profiles import setting, stem

NAMES = "PQRSTUVW"
MARKERS: tuple[Marker, ...] = ("dot", "square")


def place(point: Point) -> str:
    return f"({', '.join(map(show, point))})"


def frame(description: str, variables: Sequence[str]) -> Plot:
    x, y = (axis(name, 0, 11, 2, grid=1) for name in variables)
    return Plot(description, x, y, width=13, height=None)


def one_round(
    work: Working, variables: Sequence[str], rows: Mapping[str, Point], start: Sequence[Point]
) -> None:
    clusters = kmeans.assign_to_two(work, rows, start)
    centres = kmeans.update(work, variables, list(rows.values()), clusters, start)

    def solved() -> Plot:
        where = listed(map(place, centres))
        plot = frame(f"The two clusters, with their new centres at {where}.", variables)
        for j, marker in enumerate(MARKERS, start=1):
            names = [name for name, cluster in zip(rows, clusters, strict=True) if cluster == j]
            plot.points([rows[name] for name in names], marker, labels=names, legend=f"cluster {j}")
        return plot.points(centres, "cross", legend="new centre")

    work.figure(solved)


@question(
    "kmeans.step",
    title="One round of k-means",
    minutes=6,
    level="core",
    options={"n": Option("how many points", range(5, len(NAMES) + 1), default=6)},
)
def step(draw: Draw, n: int) -> Problem:
    story, variables = setting(draw, 2)
    cells = draw.pick([(x, y) for x in range(1, 11) for y in range(1, 11)], n)
    rows = dict(zip(NAMES[:n], cells, strict=True))
    # Gaps of one odd and one even number leave no whole point equally near both centres.
    across, up = draw.shuffled([draw.choice((3, 5)), draw.choice((2, 4))])
    x, y = draw.integer(3, 8 - across), draw.integer(3, 8 - up)
    start = draw.shuffled(zip((x, x + across), draw.shuffled((y, y + up)), strict=True))
    draw.require(not set(start) & set(cells), "no centre hides a point")
    problem = Problem(
        stem(story, variables, rows)
        + f"\n\nRun one round of $k$-means with $k = 2$ and Euclidean distance, without scaling. "
        f"Centre 1 starts at {place(start[0])} and centre 2 at {place(start[1])}, "
        f"as ({', '.join(variables)}). A round assigns every {story.subject}, then updates both "
        "centres."
    )
    points = listed(f"{name} {place(row)}" for name, row in rows.items())
    plot = frame(f"{points}, with centres at {listed(map(place, start))}.", variables)
    plot.points(cells, "circle", labels=list(rows), legend=story.subject)
    problem.figure(plot.points(start, "cross", labels=["1", "2"], legend="starting centre"))
    work = problem.solve(one_round, variables, rows, start)
    draw.require(2 <= len(work.decision("members").pick) <= n - 2, "each cluster has two members")
    problem.ask_which(
        f"Which {story.subject}s are assigned to cluster 1?",
        work.decision("members"),
        points=2,
        shuffle=False,
    )
    new = [[work[f"c:1:{j}:{name}"] for name in variables] for j in (1, 2)]
    draw.require(all(new[j][j] != start[j][j] for j in (0, 1)), "the coordinates asked for move")
    for j, name in enumerate(variables, start=1):
        problem.ask(
            f"After the update, what is the {name} coordinate of centre {j}?",
            new[j - 1][j - 1],
            decimals=2,
            bounds=(1, 10),
            meaning=f"Centre {j} is now the average {story.subject} of its cluster."
            + " The next round would assign everything again, to the new centres." * (j == 2),
        )
    return problem
