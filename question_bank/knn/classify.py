"""Classify a point of a scatter plot by the vote of its neighbours."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from quizsmith import (
    Degenerate,
    Draw,
    Marker,
    Mistake,
    Option,
    Plot,
    Problem,
    Working,
    axis,
    question,
)
from quizsmith.methods import distance, neighbours

Spot = tuple[int, int]
Cases = Mapping[str, tuple[Spot, str]]

# The owner, the subject, two scores out of 10, and the classes: high scores favour the first.
SETTINGS = (
    ("A hotel", "guest", ("Room rating", "Service rating"), ("Returned", "Did not return")),
    ("A clinic", "patient", ("Pain score", "Stiffness score"), ("Referred", "Sent home")),
    ("A football academy", "player", ("Passing score", "Pace score"), ("Signed", "Released")),
    ("An estate agent", "flat", ("Location score", "Condition score"), ("Sold", "Unsold")),
    ("A food maker", "snack", ("Taste score", "Texture score"), ("Launched", "Dropped")),
)
MARKERS: tuple[Marker, Marker] = ("dot", "square")
POINTS = 9


class Metric(NamedTuple):
    name: str
    heading: str
    measure: Callable[[int, int], int]
    """A whole number that ranks points as the distance does."""


EUCLIDEAN = Metric("Euclidean", "Squared distance", lambda across, up: across**2 + up**2)
MANHATTAN = Metric("Manhattan", "Distance", lambda across, up: abs(across) + abs(up))
METRICS = {"euclidean": EUCLIDEAN, "manhattan": MANHATTAN}
ACROSS_ONLY = Mistake("measured along the horizontal axis only")
SHARE_MISTAKES = (
    Mistake("divided by the number of all the points, not by k", "v / n"),
    Mistake("took the class's share of all the points", "size / n"),
    Mistake("counted the other class", "1 - v / k"),
)


def scatter(axes: Sequence[str], classes: Sequence[str], cases: Cases, new: Spot) -> Plot:
    places = "; ".join(f"{name} at {spot}, {group}" for name, (spot, group) in cases.items())
    x, y = (axis(label, 0, 10, 1, grid=1) for label in axes)
    plot = Plot(f"A scatter plot. {places}. The new case is at {new}.", x, y, height=None)
    for marker, group in zip(MARKERS, classes, strict=True):
        own = {name.split()[-1]: spot for name, (spot, kind) in cases.items() if kind == group}
        plot.points(own.values(), marker, labels=list(own), legend=group)
    return plot.points([new], "star", legend="New")


def poll(
    work: Working,
    axes: Sequence[str],
    classes: Sequence[str],
    cases: Cases,
    new: Spot,
    k: int,
    metric: Metric,
) -> None:
    names = list(cases)
    gaps = [(x - new[0], y - new[1]) for (x, y), _ in cases.values()]
    sizes = [metric.measure(*gap) for gap in gaps]
    order = neighbours.nearest(sizes, k + 1, names)
    work.table(
        ["", "Across", "Up", metric.heading, "Class"],
        ([names[i], *gaps[i], sizes[i], cases[names[i]][1]] for i in order),
        caption=f"The {k + 1} nearest, measured from the new point",
    )
    slips = {}
    other = MANHATTAN if metric == EUCLIDEAN else EUCLIDEAN
    mistaken_sizes = {
        Mistake(f"used the {other.name} distance"): [other.measure(*gap) for gap in gaps],
        ACROSS_ONLY: [abs(across) for across, _ in gaps],
        distance.FARTHEST: [max(sizes) - size for size in sizes],
    }
    for mistake, wrong in mistaken_sizes.items():
        # A mistake that ends in a tie points to no one set.
        with suppress(Degenerate):
            slips[mistake] = frozenset(names[i] for i in neighbours.nearest(wrong, k, names))
    chosen = work.decide(
        "neighbours",
        frozenset(names[i] for i in order[:k]),
        among=names,
        label="Neighbours",
        because="their distances are the smallest",
        mistakes=slips,
    )
    # The points at one Manhattan distance form a diamond: a ring with four corners.
    power, corners = (0.5, 60) if metric == EUCLIDEAN else (1, 4)
    radius = sum(math.pow(sizes[i], power) for i in order[-2:]) / 2
    turns = (math.tau * step / corners for step in range(corners + 1))
    ring = ((new[0] + radius * math.cos(t), new[1] + radius * math.sin(t)) for t in turns)
    work.figure(lambda: scatter(axes, classes, cases, new).line(ring, "dashed"))
    votes = [group for name, (_, group) in cases.items() if name in chosen]
    share = work.step(
        neighbours.SHARE,
        mistakes=SHARE_MISTAKES,
        v=work.find("v", votes.count(classes[0]), label=f"Votes for “{classes[0]}”", symbol="v"),
        k=k,
        n=len(cases),
        size=sum(group == classes[0] for _, group in cases.values()),
    )
    neighbours.vote(work, votes, classes, share)
    closest = names[order[0]]
    work.decide(
        "single",
        cases[closest][1],
        among=classes,
        label="With one neighbour",
        because=f"that is the class of {closest.lower()}, the nearest",
        mistakes={Mistake("kept the vote of all k neighbours"): max(classes, key=votes.count)},
    )


def _spots(draw: Draw, new: Spot, k: int) -> list[Spot]:
    """Points at different distances from `new`, with a clear gap after the nearest `k`."""
    rings: dict[int, list[Spot]] = {}
    for x, y in product(range(1, 10), repeat=2):
        rings.setdefault((x - new[0]) ** 2 + (y - new[1]) ** 2, []).append((x, y))
    edge = draw.choice((10, 13))
    inner = draw.pick(sorted(ring for ring in rings if 0 < ring <= edge), k)
    outer = draw.pick(sorted(ring for ring in rings if edge < ring <= 34), POINTS - k)
    return draw.shuffled(draw.choice(rings[ring]) for ring in inner + outer)


def _block_spots(draw: Draw, new: Spot, k: int) -> list[Spot]:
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
        "metric": Option("the distance", tuple(METRICS), default="euclidean"),
    },
)
def classify(draw: Draw, k: int | None, metric: str) -> Problem:
    owner, subject, axes, classes = draw.choice(SETTINGS)
    k = k or draw.choice((3, 3, 5, 5, 7))
    new = (draw.integer(4, 6), draw.integer(4, 6))
    spots = (_spots if METRICS[metric] == EUCLIDEAN else _block_spots)(draw, new, k)
    ranked = sorted(spots, key=lambda spot: sum(spot) + draw.integer(-3, 3))
    lowest = ranked[: draw.integer(4, 5)]
    cases = {
        f"{subject.capitalize()} {number}": (spot, classes[spot in lowest])
        for number, spot in enumerate(spots, start=1)
    }
    problem = Problem(
        """
        {{ owner }} has two scores out of 10 for each of nine numbered {{ subject }}s. It
        classifies a new {{ subject }}, the star at ({{ new[0] }}, {{ new[1] }}), by its $k$
        nearest neighbours. It uses {{ metric }} distance, with no scaling.
        """,
        owner=owner,
        subject=subject,
        new=new,
        metric=METRICS[metric].name,
    )
    problem.figure(scatter(axes, classes, cases, new))
    work = problem.solve(poll, axes, classes, cases, new, k, METRICS[metric])
    draw.require(0 < work["p"] < 1, "the neighbours disagree")
    voted, single = work.decision("class"), work.decision("single")
    draw.require(voted.pick != single.pick or draw.chance(0.5), "the nearest is often outvoted")
    problem.ask_which(
        f"With $k = {k}$, which {subject}s are the neighbours?",
        work.decision("neighbours"),
        shuffle=False,
    )
    problem.ask(
        f"With $k = {k}$, estimate the probability that the new {subject} is in the class "
        f"“{classes[0]}”.",
        work["p"],
        decimals=2,
        bounds=(0, 1),
        meaning="The neighbours' vote gives an estimated probability, as well as a class.",
    )
    problem.ask_which(f"Which class is predicted with $k = {k}$?", voted, shuffle=False)
    problem.ask_which(
        "Which class is predicted with $k = 1$?",
        single,
        shuffle=False,
        meaning=f"Both values of $k$ give this {subject} the same class, but with $k = 1$ it rests "
        f"on a single {subject}."
        if voted.pick == single.pick
        else f"With $k = {k}$ the nearest {subject} is outvoted, so the choice of $k$ matters.",
    )
    return problem
