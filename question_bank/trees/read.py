"""Follow a regression tree from its root to a leaf."""

from collections.abc import Sequence

from quizsmith import Draw, Measure, Problem, counted, question, size, table, tree_diagram
from quizsmith.methods.trees import Split, Tree, described, diagram, reachable, read_paths, splits

from ._thresholds import threshold, unlinked


def grow(draw: Draw, measures: Sequence[Measure], level: float, step: int, depth: int) -> Tree:
    """Each split moves the prediction the way that its measure does in the story."""
    if not depth:
        return step * round(level / step)
    measure, *others = draw.shuffled(measures)
    shift = measure.effect * (measure.high - measure.low) * draw.integer(18, 32) / 100
    yes, no = draw.shuffled([depth - 1, depth - 1 if depth == 3 else draw.integer(0, depth - 1)])
    return Split(
        measure.name,
        threshold(draw, measure),
        grow(draw, others, level - shift, step, yes),
        grow(draw, others, level + shift, step, no),
    )


@question("trees.read", title="Reading a regression tree", minutes=3, level="intro")
def read(draw: Draw) -> Problem:
    story = draw.story()
    response, measures = story.response, unlinked(draw, story.measures, 3)
    step = int(response.step)
    tree = grow(draw, measures, threshold(draw, response), step, depth=3)
    leaves = reachable(tree, {})
    draw.require(len(set(leaves)) == len(leaves), "the leaves differ")
    draw.require(response.low <= min(leaves) <= max(leaves) <= response.high, "plausible leaves")

    def value(measure: Measure) -> int:
        cuts = [split.threshold for split in splits(tree) if split.variable == measure.name]
        return draw.choice(x for x in range(int(measure.low), int(measure.high)) if x not in cuts)

    p, q, r = ({measure.name: value(measure) for measure in measures} for _ in "PQR")
    draw.require(reachable(tree, p) != reachable(tree, q), "P and Q reach different leaves")
    telling = [m for m in measures if max(leaves) not in reachable(tree, {m.name: r[m.name]})]
    draw.require(telling, "one of R's values rules out the largest leaf")
    measure = draw.choice(telling)
    known = {measure.name: r[measure.name]}
    open_to_r = reachable(tree, known)
    draw.require(len(open_to_r) > 1, "R could reach several leaves")
    draw.require(max(open_to_r) not in reachable(tree, p), "the answers for P and R differ")
    actual = reachable(tree, q)[0] + step * draw.sign() * draw.integer(2, 9)

    problem = story.problem(
        """
        {{ owner }} predicts {{ response.name }}, in {{ response.units }}, with the
        regression tree below. The table describes three new {{ subjects }}.
        """,
        table(
            [story.subject.capitalize(), *(m.heading for m in measures)],
            [
                ["P", *p.values()],
                ["Q", *q.values()],
                ["R", *(known.get(name, "unknown") for name in r)],
            ],
        ),
    )
    problem.figure(tree_diagram(f"A tree: {described(tree)[1:-1]}.", diagram(tree)))
    work = problem.solve(read_paths, tree, p, q, actual, known)
    problem.ask("What does the tree predict for P?", work["prediction:P"], unit=response.unit)
    problem.ask(
        f"Q's actual {response.name} is {counted(actual, response.unit)}. Find the residual "
        "(actual minus predicted).",
        work["e"],
        unit=response.unit,
        bounds=(-20 * step, 20 * step),
        meaning=f"The prediction for Q was {counted(size(work['e']), response.unit)} too "
        f"{'low' if work['e'] > 0 else 'high'}.",
    )
    problem.ask(
        "What is the largest prediction that the tree could give for R?",
        work["largest"],
        unit=response.unit,
        meaning=f"Whatever its other values, R's predicted {response.name} is at most "
        f"{counted(work['largest'], response.unit)}.",
    )
    return problem
