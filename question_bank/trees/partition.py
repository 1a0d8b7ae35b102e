"""Read a classification tree from the boxes into which it cuts the plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from quizsmith import (
    Draw,
    Formula,
    Marker,
    Measure,
    Mistake,
    Plot,
    Problem,
    Story,
    Working,
    axis,
    counted,
    listed,
    question,
)

from ._thresholds import rises_with, unlinked

Point = tuple[float, float]
Box = tuple[range, ...]
"""For each axis, the lower edges of the grid cells that it covers."""

MARKERS: tuple[Marker, Marker] = ("dot", "cross")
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
class Leaf:
    box: Box
    classes: tuple[list[Point], list[Point]]

    @property
    def counts(self) -> list[int]:
        return [len(points) for points in self.classes]


@dataclass(frozen=True)
class Partition:
    story: Story
    measures: Sequence[Measure]
    cuts: Sequence[Cut]
    """The root's is first."""
    leaves: Sequence[Leaf]

    def rule(self, cut: Cut) -> str:
        return f"{self.measures[cut.along].name} < {cut.at}"

    def extent(self, box: Box) -> str:
        spans = zip(self.measures, box, strict=True)
        return " and ".join(f"{m.name} from {span.start} to {span.stop}" for m, span in spans)

    def plot(self, description: str) -> Plot:
        x, y = (
            axis(measure.heading, span.start, span.stop, span.step)
            for measure, span in zip(self.measures, self.cuts[0].box, strict=True)
        )
        plot = Plot(description, x, y, width=22, height=14)
        for cut in self.cuts:
            plot.line(cut.ends())
        for index, level in enumerate(self.story.outcome.levels):
            points = [point for leaf in self.leaves for point in leaf.classes[index]]
            plot.points(points, MARKERS[index], legend=level)
        return plot

    def described(self) -> str:
        levels = self.story.outcome.levels
        boxes = (
            f"Box with {self.extent(leaf.box)}: "
            + listed(f"{n} {level}" for n, level in zip(leaf.counts, levels, strict=True))
            for leaf in sorted(self.leaves, key=lambda leaf: [span.start for span in leaf.box])
        )
        return f"A scatter plot cut into five boxes. {'. '.join(boxes)}."


def cells(measure: Measure) -> range:
    step = next(step for step in (1, 2, 5, 10) if measure.high - measure.low <= 14 * step)
    return range(step * math.ceil(measure.low / step), step * int(measure.high // step), step)


def cut_up(draw: Draw, whole: Box) -> tuple[list[Cut], list[Box]]:
    """Two cuts along each axis, only one of which crosses the whole plot."""
    along = draw.integer(0, 1)
    root = Cut(whole, along, draw.choice(whole[along][2:-1]))
    places = draw.pick(whole[1 - along][2:-1], 2)
    draw.require(abs(places[0] - places[1]) > whole[1 - along].step, "the cuts do not line up")
    second = [Cut(half, 1 - along, at) for half, at in zip(root.halves(), places, strict=True)]
    boxes = [box for cut in second for box in cut.halves()]
    widest = draw.choice(box for box in boxes if len(box[along]) >= 4)
    last = Cut(widest, along, draw.choice(widest[along][2:-1]))
    return [root, *second, last], [*(box for box in boxes if box != widest), *last.halves()]


def fill(draw: Draw, box: Box, majority: int, *, mixed: bool) -> Leaf:
    """Points stand in the middles of cells, so none is on a cut."""
    middles = list(product(*([edge + span.step / 2 for edge in span] for span in box)))
    n = draw.integer(4 if mixed else 3, min(7 if mixed else 5, len(middles)))
    points = [(x, y) for x, y in draw.pick(middles, n)]
    few = draw.integer(int(mixed), (n - 1) // 2)
    return Leaf(box, (points[:few], points[few:]) if majority else (points[few:], points[:few]))


def solve(work: Working, partition: Partition, home: Leaf, new: Point) -> None:
    root, *later = map(partition.rule, partition.cuts)
    work.decide(
        "root",
        root,
        among=[root, *later],
        label="First split",
        because="only its line crosses the whole plot, and each of the others stops at a line "
        "drawn before it",
        mistakes={Mistake("read the tree from the bottom, so took its deepest split"): later[-1]},
    )
    level = partition.story.outcome.levels[0]
    counts = [leaf.counts for leaf in partition.leaves]
    work.say(
        f"The new {partition.story.subject} falls in the shaded box, with "
        f"{partition.extent(home.box)}. Of the {sum(home.counts)} there, {home.counts[0]} {level}."
    )
    work.step(
        PROBABILITY,
        count=home.counts[0],
        n=sum(home.counts),
        everywhere=sum(first for first, _ in counts),
        total=sum(map(sum, counts)),
    )
    x, y = home.box
    corners = [(x.start, y.start), (x.stop, y.start), (x.stop, y.stop), (x.start, y.stop)]
    work.figure(
        lambda: (
            partition.plot("The plot, with the new point's box shaded.")
            .shade(corners)
            .points([new], "star", legend=f"new {partition.story.subject}")
        )
    )
    errors = [min(pair) for pair in counts]
    work.find(
        "errors",
        sum(errors),
        label="Training errors",
        how=f"Each box gets its minority wrong. The five minorities are {listed(sorted(errors))}. "
        "In all",
        mistakes={
            Mistake("counted the points classified correctly"): sum(map(max, counts)),
            Mistake("counted the smaller class of the whole plot"): min(
                map(sum, zip(*counts, strict=True))
            ),
        },
    )


@question("trees.partition", title="A tree as a partition", minutes=4, level="core")
def partition(draw: Draw) -> Problem:
    story = draw.story()
    measures = unlinked(draw, [m for m in story.measures if len(cells(m)) >= 8], 2)
    cuts, boxes = cut_up(draw, tuple(map(cells, measures)))
    # Two leaves of one split predict different classes, or the split would be idle.
    rising = [rises_with(draw, story, measure) for measure in measures]
    majorities: dict[Box, int] = {}
    for cut in cuts[1:]:
        majorities.update(zip(cut.halves(), (1, 0) if rising[cut.along] else (0, 1), strict=True))
    chosen = draw.choice(boxes)
    leaves = [fill(draw, box, majorities[box], mixed=box == chosen) for box in boxes]
    x, y = (draw.choice(span[1:]) for span in chosen)
    layout = Partition(story, measures, cuts, leaves)
    first, second = story.outcome.levels
    problem = Problem(
        """
        {{ story.owner }} grows a classification tree to tell {{ story.subjects }} that
        {{ did[0] }} from those that {{ did[1] }}. The plot shows the training data and the tree's
        four splits. Each box is a leaf, and predicts its commoner class. Its class shares are
        its probabilities.
        """,
        story=story,
        did=story.outcome.levels,
    )
    problem.figure(layout.plot(layout.described()))
    work = problem.solve(solve, layout, leaves[boxes.index(chosen)], (x, y))
    problem.ask_which("Which split is at the root of the tree?", work.decision("root"))
    problem.ask(
        f"For a new {story.subject}, the {measures[0].name} is {counted(x, measures[0].unit)} and "
        f"the {measures[1].name} is {counted(y, measures[1].unit)}. What probability does the "
        f"tree give to the class “{first}”?",
        work["p"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"So the tree predicts “{first if work['p'] > 0.5 else second}” for this "
        f"{story.subject}.",
    )
    problem.ask(
        f"How many of the training {story.subjects} does the tree misclassify?",
        work["errors"],
        meaning=f"The tree gets {work['errors']} of the "
        f"{sum(sum(leaf.counts) for leaf in leaves)} wrong. Its error rate on new "
        f"{story.subjects} may well be higher.",
    )
    return problem
