"""Read a classification tree from the boxes into which it cuts the plane."""

import math
from collections.abc import Sequence
from itertools import product

from quizsmith import ANSWER, Degenerate, Draw, Measure, Problem, counted, question
from quizsmith.methods.trees.boxes import Box, Cut, Leaf, Partition, is_greedy, read

from ._thresholds import rises_with, unlinked

TRIES = 150
COUNTED = ("days", "hives", "items", "people", "seats")


def cells(measure: Measure) -> range:
    step = next(step for step in (1, 2, 5, 10) if measure.high - measure.low <= 14 * step)
    return range(step * math.ceil(measure.low / step), step * int(measure.high // step), step)


def can_be_plotted(measure: Measure) -> bool:
    """It spans enough cells, and their middles, where points stand, are values it can take."""
    span = cells(measure)
    return len(span) >= 8 and (measure.unit not in COUNTED or span.step % 2 == 0)


def cut_up(draw: Draw, whole: Box, rising: Sequence[bool]) -> tuple[list[Cut], dict[Box, int]]:
    """Four cuts, and each leaf's majority class, with the two large leaves first.

    Each side of the root is mostly one class, with a strip of the other. One strip is cut again.
    `rising` says of each axis whether the first class is commoner at its high end.
    """

    def by_class(cut: Cut) -> list[Box]:
        return cut.halves()[:: -1 if rising[cut.along] else 1]

    along = draw.integer(0, 1)
    across, span = 1 - along, whole[1 - along]
    root = Cut(whole, along, draw.choice(whole[along][3:-2]))
    places = [span[draw.integer(2, len(span) // 3)], span[-draw.integer(2, len(span) // 3)]]
    sides = zip(by_class(root), places[:: 1 if rising[across] else -1], strict=True)
    second = [Cut(half, across, at) for half, at in sides]
    large = {by_class(cut)[side]: side for side, cut in enumerate(second)}
    strips = {by_class(cut)[1 - side]: 1 - side for side, cut in enumerate(second)}
    wide = draw.choice(box for box in strips if len(box[along]) >= 4)
    last = Cut(wide, along, draw.choice(wide[along][2:-1]))
    del strips[wide]
    return [root, *second, last], large | strips | dict(zip(by_class(last), (0, 1), strict=True))


def fill(draw: Draw, box: Box, majority: int, *, large: bool, mixed: bool) -> Leaf:
    """Points stand in the middles of cells, so none is on a cut."""
    middles = list(product(*([edge + span.step / 2 for edge in span] for span in box)))
    least, most = (7, 10) if large else (4, 6) if mixed else (2, 4)
    n = min(draw.integer(least, most), len(middles))
    points = [(x, y) for x, y in draw.pick(middles, n)]
    few = draw.integer(int(mixed), n // 4 if large else (n - 1) // 2)
    return (points[:few], points[few:]) if majority else (points[few:], points[:few])


def scatter(
    draw: Draw, cuts: Sequence[Cut], majorities: dict[Box, int], chosen: Box
) -> dict[Box, Leaf]:
    """Points from which a tree would really grow these cuts. The `chosen` leaf is mixed."""
    for _ in range(TRIES):
        leaves = {
            box: fill(draw, box, majority, large=place < 2, mixed=box == chosen)
            for place, (box, majority) in enumerate(majorities.items())
        }
        if is_greedy(cuts, leaves):
            return leaves
    raise Degenerate("each split is the best for its box")


@question("trees.partition", title="A tree as a partition", minutes=4)
def partition(draw: Draw) -> Problem:
    story = draw.story()
    measures = unlinked(draw, [m for m in story.measures if can_be_plotted(m)], 2)
    rising = [rises_with(draw, story, measure) for measure in measures]
    cuts, majorities = cut_up(draw, tuple(map(cells, measures)), rising)
    chosen = draw.choice(majorities)
    leaves = scatter(draw, cuts, majorities, chosen)
    x, y = (draw.choice(span[1:]) for span in chosen)
    tree = Partition({m.name: m.heading for m in measures}, story.outcome.levels, cuts, leaves)
    n = sum(len(points) for leaf in leaves.values() for points in leaf)
    first, second = story.outcome.levels
    problem = story.problem(
        """
        {{ owner }} grows a classification tree to tell {{ subjects }} that
        {{ did[0] }} from those that {{ did[1] }}. The plot shows the training data and the tree's
        four splits, chosen by the Gini index. Each box is a leaf: it predicts its commoner class,
        and gives its class shares as probabilities.
        """,
        did=story.outcome.levels,
    )
    problem.figure(tree.plot())
    work = problem.solve(read, tree, (x, y), story.subject)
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
        meaning=f"The tree gets {ANSWER} of the {n} wrong. Its error rate on new "
        f"{story.subjects} may well be higher.",
    )
    return problem
