"""Read a classification tree from the boxes into which it cuts the plane."""

import math
from itertools import product

from quizsmith import ANSWER, Draw, Measure, Problem, counted, question
from quizsmith.methods.trees.boxes import Box, Cut, Leaf, Partition, read

from ._thresholds import rises_with, unlinked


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
    return (points[:few], points[few:]) if majority else (points[few:], points[:few])


@question("trees.partition", title="A tree as a partition", minutes=4)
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
    leaves = {box: fill(draw, box, majorities[box], mixed=box == chosen) for box in boxes}
    x, y = (draw.choice(span[1:]) for span in chosen)
    tree = Partition({m.name: m.heading for m in measures}, story.outcome.levels, cuts, leaves)
    n = sum(len(points) for leaf in leaves.values() for points in leaf)
    first, second = story.outcome.levels
    problem = story.problem(
        """
        {{ owner }} grows a classification tree to tell {{ subjects }} that
        {{ did[0] }} from those that {{ did[1] }}. The plot shows the training data and the tree's
        four splits. Each box is a leaf: it predicts its commoner class, and gives its class shares
        as probabilities.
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
