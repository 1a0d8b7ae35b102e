"""DBSCAN on a few points, by Euclidean distance.

As in scikit-learn and R's dbscan, a neighbourhood holds the point itself and every point at a
distance of at most the radius. A point is core if its neighbourhood holds at least `fewest`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from quizsmith.methods.distance import Point
from quizsmith.working.formula import Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

Neighbourhoods = Mapping[str, frozenset[str]]

NOT_ITSELF = Mistake("did not count a point in its own neighbourhood")
STRICTLY = Mistake("left out the points at exactly the radius")
SQUARE = Mistake("used a square around the point, not a circle")
OVER = Mistake("required more than MinPts for a core point")
NO_BORDER = Mistake("took every point that is not core to be noise")
ONLY_LONE = Mistake("took only the points with no neighbour to be noise")


@dataclass(frozen=True)
class Kinds:
    core: frozenset[str]
    border: frozenset[str]
    noise: frozenset[str]


def neighbourhoods(
    points: Mapping[str, Point], radius: Number, mistake: Mistake | None = None
) -> Neighbourhoods:
    def is_near(first: str, second: str) -> bool:
        if first == second:
            return mistake is not NOT_ITSELF
        squares = [(x - y) ** 2 for x, y in zip(points[first], points[second], strict=True)]
        square = max(squares) if mistake is SQUARE else sum(squares)
        return square < radius**2 if mistake is STRICTLY else square <= radius**2

    return {name: frozenset(other for other in points if is_near(name, other)) for name in points}


def kinds(near: Neighbourhoods, fewest: int) -> Kinds:
    return _around(near, frozenset(name for name in near if len(near[name]) >= fewest))


def clusters(near: Neighbourhoods, core: frozenset[str]) -> list[frozenset[str]]:
    """A border point that two clusters reach is listed in both."""
    linked: list[frozenset[str]] = []
    for name in sorted(core):
        touching = [group for group in linked if group & near[name]]
        linked = [group for group in linked if group not in touching]
        linked.append(frozenset([name]).union(*touching))
    return sorted((group.union(*(near[name] for name in group)) for group in linked), key=min)


def classify(
    work: Working, points: Mapping[str, Point], radius: Number, fewest: int, counted: str
) -> Kinds:
    """Step `count`, for the neighbourhood of `counted`, and the decisions `core` and `noise`."""
    made = [mistake for mistake in (NOT_ITSELF, STRICTLY, SQUARE) if work.makes(mistake)]
    near = neighbourhoods(points, radius, *made)
    work.find(
        "count",
        len(near[counted]),
        label=f"Neighbourhood of {counted}",
        how="Draw a circle of radius $\\varepsilon$ round the point, and count what lies inside or "
        f"on it, with the point itself. Here that is {listed(sorted(near[counted]))}",
    )
    work.table(
        ["Point", *near],
        [["Count", *(len(members) for members in near.values())]],
        caption="The size of each neighbourhood",
    )
    core = work.decide(
        "core",
        kinds(near, fewest).core,
        among=points,
        label="Core points",
        because="each has at least MinPts points in its neighbourhood",
        mistakes={OVER: kinds(near, fewest + 1).core},
    )
    found = _around(near, core)
    reached = (
        f"{name} is within reach of {min(near[name] & core)}" for name in sorted(found.border)
    )
    work.decide(
        "noise",
        found.noise,
        among=points,
        label="Noise",
        because="each has no core point in its neighbourhood"
        + f". The others that are not core are border points: {listed(reached)}"
        * bool(found.border),
        mistakes={
            NO_BORDER: found.noise | found.border,
            ONLY_LONE: frozenset(name for name in near if near[name] <= {name}),
        },
    )
    return found


def _around(near: Neighbourhoods, core: frozenset[str]) -> Kinds:
    rest = frozenset(near) - core
    border = frozenset(name for name in rest if near[name] & core)
    return Kinds(core, border, rest - border)
