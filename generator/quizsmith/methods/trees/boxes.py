"""A two-class tree on two variables, read from the boxes into which it cuts the plane."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.figures.axes import axis
from quizsmith.figures.plot import Plot
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

Point = tuple[float, float]
Box = tuple[range, ...]
"""For each axis, the lower edges of the grid cells that it covers."""
Leaf = tuple[list[Point], list[Point]]
"""The points of each class."""

_CLEAR = 1e-9
"""Scores that differ by less are tied."""

PROBABILITY = Formula(
    "Estimated probability",
    "p = count / n",
    symbols={"count": r"\text{in the class}", "n": r"\text{in the box}"},
    mistakes=[
        Mistake("gave the share of the other class", "1 - count / n"),
        Mistake("used all the points, not those in the box", "everywhere / total"),
    ],
)


@dataclass(frozen=True)
class Cut:
    box: Box
    along: int
    at: int

    def halves(self) -> list[Box]:
        whole = self.box[self.along]
        parts = range(whole.start, self.at, whole.step), range(self.at, whole.stop, whole.step)
        return [(self.box[0], part) if self.along else (part, self.box[1]) for part in parts]

    def ends(self) -> list[Point]:
        across = self.box[1 - self.along]
        return [(e, self.at) if self.along else (self.at, e) for e in (across.start, across.stop)]


@dataclass(frozen=True)
class Partition:
    headings: Mapping[str, str]
    """Each variable's axis label, by its name."""
    classes: Sequence[str]
    cuts: Sequence[Cut]
    """Four of them. The root's is first, and the deepest is last."""
    leaves: Mapping[Box, Leaf]

    def extent(self, box: Box) -> str:
        spans = zip(self.headings, box, strict=True)
        return " and ".join(f"{name} from {span.start} to {span.stop}" for name, span in spans)

    def plot(self, description: str = "") -> Plot:
        boxes = ". ".join(
            f"Box with {self.extent(box)}: "
            + listed(f"{len(self.leaves[box][i])} {name}" for i, name in enumerate(self.classes))
            for box in sorted(self.leaves, key=lambda box: [span.start for span in box])
        )
        spans = zip(self.headings.values(), self.cuts[0].box, strict=True)
        x, y = (axis(heading, span.start, span.stop, span.step) for heading, span in spans)
        description = description or f"A scatter plot cut into five boxes. {boxes}."
        plot = Plot(description, x, y, width=22, height=14)
        for cut in self.cuts:
            plot.line(cut.ends())
        for index, name in enumerate(self.classes):
            points = [point for leaf in self.leaves.values() for point in leaf[index]]
            plot.points(points, "cross" if index else "dot", legend=name)
        return plot


def is_greedy(cuts: Sequence[Cut], leaves: Mapping[Box, Leaf]) -> bool:
    """Whether each cut has the least weighted Gini index in its box, the root's with no tie."""
    classes = [[point for leaf in leaves.values() for point in leaf[index]] for index in (0, 1)]
    for cut in cuts:
        inside = [[point for point in points if _holds(cut.box, point)] for points in classes]
        own = _impurity(inside, cut.along, cut.at)
        margin = _CLEAR if cut is cuts[0] else -_CLEAR
        rivals = ((along, at) for along, span in enumerate(cut.box) for at in span[1:])
        if any(
            _impurity(inside, *rival) < own + margin
            for rival in rivals
            if rival != (cut.along, cut.at)
        ):
            return False
    return True


def _holds(box: Box, point: Point) -> bool:
    return all(span.start <= at < span.stop for span, at in zip(box, point, strict=True))


def _impurity(classes: Sequence[Sequence[Point]], along: int, at: int) -> float:
    """In proportion to the weighted Gini index of a cut."""
    below = [sum(point[along] < at for point in points) for points in classes]
    above = [len(points) - count for points, count in zip(classes, below, strict=True)]
    return sum(first * second / (first + second) for first, second in (below, above) if first)


def read(work: Working, tree: Partition, new: Point, subject: str) -> None:
    """The decision `root`, step `p` for the first class at `new`, and step `errors`."""
    root, *later = (f"{list(tree.headings)[cut.along]} < {cut.at}" for cut in tree.cuts)
    work.decide(
        "root",
        root,
        among=[root, *later],
        label="First split",
        because="only its line crosses the whole plot, and each of the others stops at a line "
        "drawn before it",
        mistakes={Mistake("read the tree from the bottom, so took its deepest split"): later[-1]},
    )
    counts = {box: [len(points) for points in leaf] for box, leaf in tree.leaves.items()}
    totals = [sum(column) for column in zip(*counts.values(), strict=True)]
    x, y = home = next(box for box in counts if _holds(box, new))
    count, n = counts[home][0], sum(counts[home])
    work.say(
        f"The new {subject} falls in the shaded box, with {tree.extent(home)}. Of the {n} there, "
        f"{count} {tree.classes[0]}."
    )
    work.step(PROBABILITY, count=count, n=n, everywhere=totals[0], total=sum(totals))
    corners = [(x.start, y.start), (x.stop, y.start), (x.stop, y.stop), (x.start, y.stop)]
    shaded = "The plot, with the new point's box shaded."
    work.figure(
        lambda: tree.plot(shaded).shade(corners).points([new], "star", legend=f"new {subject}")
    )
    errors = sorted(map(min, counts.values()))
    top = tree.cuts[0]
    sides = [
        [counts[box] for box in counts if (box[top.along].start < top.at) == is_below]
        for is_below in (True, False)
    ]
    at_root = sum(min(map(sum, zip(*side, strict=True))) for side in sides)
    work.find(
        "errors",
        sum(errors),
        label="Training errors",
        how=f"Each box gets its minority wrong. The five minorities are {listed(errors)}. In all",
        mistakes={
            Mistake("counted the points classified correctly"): sum(totals) - sum(errors),
            Mistake("counted the smaller class of the whole plot"): min(totals),
            Mistake("used the first split alone"): at_root,
        },
    )
