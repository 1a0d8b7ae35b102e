"""Core points, border points and noise, read from a map."""

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from quizsmith import Draw, Marker, Plot, Problem, Working, axis, listed, question
from quizsmith.methods import dbscan

NAMES = "ABCDEFGHIJ"
"""Each is also its choice's letter, so that a key reads as the map does."""
WIDTH, HEIGHT = 12, 6
REACH = 2
"""The radius, in grid squares."""
FEWEST = 4
_TRIES = 30

Places = Mapping[str, tuple[int, int]]


class Map(NamedTuple):
    owner: str
    subjects: str
    unit: str
    square: int
    """The side of a grid square."""


MAPS = (
    Map("A health authority", "fever cases", "km", 1),
    Map("A police force", "burglaries", "m", 100),
    Map("An ecologist", "nests", "m", 10),
    Map("A courier", "failed deliveries", "km", 1),
    Map("A water company", "leaks", "m", 50),
    Map("A forester", "diseased trees", "m", 5),
)


def scattered(draw: Draw) -> list[tuple[int, int]]:
    """Two loose groups, in which each point lies beside an earlier one, and a stray."""
    free = list(product(range(1, WIDTH), range(1, HEIGHT)))
    cells: list[tuple[int, int]] = []
    for column, count in zip((3, WIDTH - 3), draw.shuffled((4, 5)), strict=True):
        group = [(column, draw.integer(2, HEIGHT - 2))]
        while len(group) < count:
            beside = draw.choice(group)
            room = [c for c in free if c not in cells + group and math.dist(c, beside) <= REACH]
            draw.require(room, "there is room for each point")
            group.append(draw.choice(room))
        cells += group
    return [*cells, draw.choice(cell for cell in free if cell not in cells)]


def is_instructive(places: Places) -> bool:
    """It has two clusters and each kind of point, and some noise is not alone."""
    near = dbscan.neighbourhoods(places, REACH)
    kinds = dbscan.kinds(near, FEWEST)
    clusters = dbscan.clusters(near, kinds.core)
    return (
        len(set(places.values())) == len(places)
        and min(len(kinds.core), len(kinds.border)) >= 2
        and len(clusters) == 2
        and not clusters[0] & clusters[1]
        and any(len(near[name]) > 1 for name in kinds.noise)
    )


def frame(description: str, scene: Map) -> Plot:
    x, y = (
        axis(
            f"{way} ({scene.unit})", 0, squares * scene.square, 2 * scene.square, grid=scene.square
        )
        for way, squares in (("East", WIDTH), ("North", HEIGHT))
    )
    return Plot(description, x, y, width=22, height=None)


def sort_points(work: Working, scene: Map, places: Places, counted: str) -> None:
    radius = REACH * scene.square
    kinds = dbscan.classify(work, places, radius, FEWEST, counted)

    def solved() -> Plot:
        x, y = places[counted]
        turns = [math.tau * step / 48 for step in range(49)]
        plot = frame(f"Each point's kind, and the neighbourhood of {counted}.", scene)
        plot.line([(x + radius * math.cos(t), y + radius * math.sin(t)) for t in turns], "dashed")
        markers: dict[str, Marker] = {"core": "dot", "border": "circle", "noise": "cross"}
        for kind, marker in markers.items():
            names = sorted(getattr(kinds, kind))
            plot.points([places[name] for name in names], marker, labels=names, legend=kind)
        return plot

    work.figure(solved)


@question("density.dbscan", title="Core, border and noise in DBSCAN", minutes=7)
def core_border_noise(draw: Draw) -> Problem:
    scene = draw.choice(MAPS)
    layouts = (dict(zip(NAMES, draw.shuffled(scattered(draw)), strict=True)) for _ in range(_TRIES))
    cells = next(filter(is_instructive, layouts), {})
    draw.require(cells, "there are two clusters, with border points and noise")
    places = {name: (x * scene.square, y * scene.square) for name, (x, y) in cells.items()}
    radius = REACH * scene.square
    near = dbscan.neighbourhoods(places, radius)
    strictly = dbscan.neighbourhoods(places, radius, dbscan.STRICTLY)
    on_the_edge = [name for name in NAMES if near[name] != strictly[name]]
    draw.require(on_the_edge, "two points are exactly a radius apart")
    counted = draw.choice(on_the_edge)
    problem = Problem(
        rf"""
        {scene.owner} maps ten {scene.subjects}, each on a crossing of the grid. Run DBSCAN with
        Euclidean distance, $\varepsilon$ = {radius} {scene.unit} and MinPts = {FEWEST}. A point's
        neighbourhood holds the point itself and all others within $\varepsilon$, including those at
        exactly $\varepsilon$. A core point has at least MinPts points in its neighbourhood.
        """
    )
    where = listed(f"{name} ({x}, {y})" for name, (x, y) in places.items())
    problem.figure(frame(f"{where}.", scene).points(places.values(), labels=list(places)))
    work = problem.solve(sort_points, scene, places, counted)
    problem.ask(
        f"How many points are in the neighbourhood of {counted}?", work["count"], bounds=(1, 10)
    )
    problem.ask_which("Which are core points?", work.decision("core"), points=2, shuffle=False)
    clusters = dbscan.clusters(near, dbscan.kinds(near, FEWEST).core)
    problem.ask_which(
        "Which are noise, being neither core nor border points?",
        work.decision("noise"),
        shuffle=False,
        meaning=f"The {scene.subjects} form two clusters, "
        + listed("{" + ", ".join(sorted(cluster)) + "}" for cluster in clusters)
        + ". Noise belongs to neither.",
    )
    ask_about_a_change(draw, problem, scene, cells)
    return problem


def ask_about_a_change(draw: Draw, problem: Problem, scene: Map, cells: Places) -> None:
    is_looser = draw.chance()
    reach, fewest, shift = REACH, FEWEST, 1 if is_looser else -1
    more, moves = ("more", "fall") if is_looser else ("fewer", "rise")
    if draw.once("setting", ("radius", "MinPts")) == "radius":
        reach += shift
        change = rf"$\varepsilon$ is changed to {reach * scene.square} {scene.unit}"
        cause = f"Neighbourhoods {'grow' if is_looser else 'shrink'}"
    else:
        fewest -= shift
        change = f"MinPts is changed to {fewest}"
        cause = f"A core point needs {'fewer' if is_looser else 'more'} neighbours"
    before = dbscan.kinds(dbscan.neighbourhoods(cells, REACH), FEWEST)
    after = dbscan.kinds(dbscan.neighbourhoods(cells, reach), fewest)
    draw.require(before.noise != after.noise, "the change matters")
    problem.explain(
        f"Suppose that only {change}. Would you expect the number of noise points to rise or to "
        "fall? Explain why, without counting again.",
        f"It would {moves}. {cause}, so {more} points are core, and {more} "
        f"of the {scene.subjects} are within reach of a core point.",
        marking=[
            f"Says that it would {moves}",
            f"Explains that {more} points would be core, or within reach of a core point",
        ],
        points=2,
    )
