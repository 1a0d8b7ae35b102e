"""The vote of the nearest neighbours, read from a plot of two classes on a 10 by 10 grid."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from quizsmith.figures.axes import axis
from quizsmith.figures.plot import Plot
from quizsmith.methods import neighbours
from quizsmith.working.formula import Mistake
from quizsmith.working.sheet import Tie, Working

Spot = tuple[int, int]

SHARE_MISTAKES = (
    Mistake("divided by the number of all the points, not by k", "v / n"),
    Mistake("took the class's share of all the points", "size / n"),
    Mistake("counted the other class", "1 - v / k"),
)


@dataclass(frozen=True)
class Scatter:
    axes: Sequence[str]
    classes: Sequence[str]
    cases: Mapping[str, tuple[Spot, str]]
    """The place and class of each, by a name whose last word labels it: "Guest 3"."""
    new: Spot

    def plot(self) -> Plot:
        cases = self.cases.items()
        places = "; ".join(f"{name} at {spot}, {group}" for name, (spot, group) in cases)
        x, y = (axis(label, 0, 10, 1, grid=1) for label in self.axes)
        plot = Plot(f"A scatter plot. {places}. The new case is at {self.new}.", x, y, height=None)
        for index, group in enumerate(self.classes):
            own = {name.split()[-1]: spot for name, (spot, kind) in cases if kind == group}
            plot.points(own.values(), "square" if index else "dot", labels=list(own), legend=group)
        return plot.points([self.new], "star", legend="New")


def classify(work: Working, scatter: Scatter, k: int, *, manhattan: bool = False) -> None:
    """The decisions `neighbours`, `class` and, for k = 1, `single`. Step `p` is the vote share."""
    cases, classes, new = scatter.cases, scatter.classes, scatter.new
    names = list(cases)
    gaps = [(x - new[0], y - new[1]) for (x, y), _ in cases.values()]
    squares, blocks = ([abs(x) ** p + abs(y) ** p for x, y in gaps] for p in (2, 1))
    sizes, others = (blocks, squares) if manhattan else (squares, blocks)
    order = neighbours.nearest(sizes, k + 1, names)
    heading = "Distance" if manhattan else "Squared distance"
    work.table(
        ["", "Across", "Up", heading, "Class"],
        ([names[i], *gaps[i], sizes[i], cases[names[i]][1]] for i in order),
        caption=f"The {k + 1} nearest, measured from the new point",
    )
    mistaken_sizes = {
        Mistake(f"used the {'Euclidean' if manhattan else 'Manhattan'} distance"): others,
        Mistake("measured along the horizontal axis only"): [abs(x) for x, _ in gaps],
        Mistake("measured along the vertical axis only"): [abs(y) for _, y in gaps],
    }
    slips = {}
    for mistake, wrong in mistaken_sizes.items():
        # A mistake that ends in a tie points to no one set.
        with suppress(Tie):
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
    power, corners = (1, 4) if manhattan else (0.5, 60)
    radius = sum(math.pow(sizes[i], power) for i in order[-2:]) / 2
    turns = (math.tau * step / corners for step in range(corners + 1))
    ring = ((new[0] + radius * math.cos(t), new[1] + radius * math.sin(t)) for t in turns)
    work.figure(lambda: scatter.plot().line(ring, "dashed"))
    votes = [group for name, (_, group) in cases.items() if name in chosen]
    v = work.find("v", votes.count(classes[0]), label=f"Votes for “{classes[0]}”", symbol="v")
    size = sum(group == classes[0] for _, group in cases.values())
    share = work.step(neighbours.SHARE, mistakes=SHARE_MISTAKES, v=v, k=k, n=len(cases), size=size)
    neighbours.vote(work, votes, classes, share)
    closest = names[order[0]]
    work.table(["Nearest point", heading, "Class"], [[closest, sizes[order[0]], cases[closest][1]]])
    work.decide(
        "single",
        cases[closest][1],
        among=classes,
        label="With one neighbour",
        because=f"that is the class of {closest.lower()}, the nearest",
        mistakes={Mistake("kept the vote of all k neighbours"): max(classes, key=votes.count)},
    )
