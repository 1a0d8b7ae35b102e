"""Classify a point of a scatter plot by the vote of its neighbours."""

from itertools import product

from quizsmith import Draw, Option, Problem, question
from quizsmith.methods.neighbours import grid
from quizsmith.methods.neighbours.grid import Spot

# The owner, the subject, two scores out of 10, and the classes: high scores favour the first.
SETTINGS = (
    ("A hotel", "guest", ("Room rating", "Service rating"), ("Returned", "Did not return")),
    ("A clinic", "patient", ("Pain score", "Stiffness score"), ("Referred", "Sent home")),
    ("A football academy", "player", ("Passing score", "Pace score"), ("Signed", "Released")),
    ("An estate agent", "flat", ("Location score", "Condition score"), ("Sold", "Unsold")),
    ("A food maker", "snack", ("Taste score", "Texture score"), ("Launched", "Dropped")),
)
POINTS = 9


def euclidean_spots(draw: Draw, new: Spot, k: int) -> list[Spot]:
    """Points at different distances from `new`, with a clear gap after the nearest `k`."""
    rings: dict[int, list[Spot]] = {}
    for x, y in product(range(1, 10), repeat=2):
        rings.setdefault((x - new[0]) ** 2 + (y - new[1]) ** 2, []).append((x, y))
    edge = draw.choice((10, 13))
    inner = draw.pick(sorted(ring for ring in rings if 0 < ring <= edge), k)
    outer = draw.pick(sorted(ring for ring in rings if edge < ring <= 34), POINTS - k)
    return draw.shuffled(draw.choice(rings[ring]) for ring in inner + outer)


def manhattan_spots(draw: Draw, new: Spot, k: int) -> list[Spot]:
    """By Manhattan distance, no point ties with the nearest, or with the first one left out."""
    blocks = {(x, y): abs(x - new[0]) + abs(y - new[1]) for x, y in product(range(1, 10), repeat=2)}
    least, edge = draw.integer(1, 2), 3 if k < 5 else draw.integer(3, 4)
    bands = (
        (least, least, 1),
        (least + 1, edge, k - 1),
        (edge + 1, edge + 1, 1),
        (edge + 2, 7, POINTS - k - 1),
    )
    return draw.shuffled(
        spot
        for low, high, count in bands
        for spot in draw.pick((s for s, far in blocks.items() if low <= far <= high), count)
    )


@question(
    "knn.classify",
    title="Classifying by nearest neighbours",
    minutes=5,
    level="intro",
    options={
        "k": Option("how many neighbours vote", (3, 5, 7)),
        "metric": Option("the distance", ("euclidean", "manhattan"), default="euclidean"),
    },
)
def classify(draw: Draw, k: int | None, metric: str) -> Problem:
    owner, subject, axes, classes = draw.choice(SETTINGS)
    k = k or draw.once("k", (3, 3, 5, 5, 7))
    new = (draw.integer(4, 6), draw.integer(4, 6))
    spots = (manhattan_spots if metric == "manhattan" else euclidean_spots)(draw, new, k)
    ranked = sorted(spots, key=lambda spot: sum(spot) + draw.integer(-3, 3))
    lowest = ranked[: draw.integer(4, 5)]
    cases = {
        f"{subject.capitalize()} {number}": (spot, classes[spot in lowest])
        for number, spot in enumerate(spots, start=1)
    }
    problem = Problem(
        f"""
        {owner} has two scores out of 10 for each of nine {subject}s. It classifies a new
        {subject}, the star at ({new[0]}, {new[1]}), by its $k$ nearest neighbours, using unscaled
        {metric.capitalize()} distance.
        """
    )
    scatter = grid.Scatter(axes, classes, cases, new)
    problem.figure(scatter.plot())
    work = problem.solve(grid.classify, scatter, k, manhattan=metric == "manhattan")
    draw.require(0 < work["p"] < 1, "the neighbours disagree")
    voted, single = work.decision("class"), work.decision("single")
    draw.require(voted.pick != single.pick or draw.chance(0.5), "the nearest is often outvoted")
    problem.ask_which(
        f"With $k = {k}$, which {subject}s are the neighbours?",
        work.decision("neighbours"),
        points=2,
        shuffle=False,
    )
    problem.ask(
        f"With $k = {k}$, estimate the probability of “{classes[0]}” for the new {subject}.",
        work["p"],
        decimals=2,
        bounds=(0, 1),
        meaning="The neighbours' vote gives an estimated probability, as well as a class.",
    )
    problem.ask_which(f"Which class is predicted with $k = {k}$?", voted, points=0.5, shuffle=False)
    problem.ask_which(
        "Which class is predicted with $k = 1$?",
        single,
        points=0.5,
        shuffle=False,
        meaning=f"Both values of $k$ give this {subject} the same class, but with $k = 1$ it rests "
        f"on a single {subject}."
        if voted.pick == single.pick
        else f"With $k = {k}$ the nearest {subject} is outvoted, so the choice of $k$ matters.",
    )
    return problem
