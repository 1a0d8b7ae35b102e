"""Follow a regression tree from its root to a leaf."""

from collections.abc import Mapping, Sequence

from quizsmith import (
    Draw,
    Measure,
    Mistake,
    Node,
    Number,
    Problem,
    Working,
    counted,
    listed,
    question,
    size,
    table,
    tree_diagram,
)
from quizsmith.methods.regression import RESIDUAL
from quizsmith.methods.trees import SWAPS_BRANCHES, Split, Tree, follow, reachable

from ._thresholds import threshold, unlinked

Values = Mapping[str, Number]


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


def splits(tree: Tree) -> list[Split]:
    return [tree, *splits(tree.yes), *splits(tree.no)] if isinstance(tree, Split) else []


def node(tree: Tree, path_to: Number | None = None) -> Node:
    marked = path_to in reachable(tree, {})
    if not isinstance(tree, Split):
        return Node(str(tree), marked=marked)
    text = f"{tree.variable}\n< {tree.threshold}"
    return Node(text, node(tree.yes, path_to), node(tree.no, path_to), marked)


def described(tree: Tree) -> str:
    if not isinstance(tree, Split):
        return str(tree)
    rule = f"{tree.variable} < {tree.threshold}"
    return f"(if {rule} then {described(tree.yes)}, otherwise {described(tree.no)})"


def solve(work: Working, tree: Tree, p: Values, q: Values, actual: Number, known: Values) -> None:
    first = follow(work, tree, p, of="P")
    work.figure(lambda: tree_diagram("The tree, with the path of P thick.", node(tree, first)))
    work.step(RESIDUAL, y=actual, yhat=follow(work, tree, q, of="Q"))
    leaves = reachable(tree, known)
    work.find(
        "largest",
        max(leaves),
        label="Leaves open to R",
        how=f"Follow the {next(iter(known))} where the tree asks for it, and both branches "
        f"elsewhere. That reaches {listed(leaves)}. The largest",
        mistakes={
            Mistake("took the largest leaf of the whole tree"): max(reachable(tree, {})),
            SWAPS_BRANCHES: max(reachable(tree, known, swapped=True)),
        },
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
    draw.require(len(reachable(tree, known)) > 1, "R could reach several leaves")
    actual = reachable(tree, q)[0] + step * draw.sign() * draw.integer(2, 9)

    problem = Problem(
        """
        {{ story.owner }} predicts {{ response.name }}, in {{ response.units }}, with the
        regression tree below. The table describes three new {{ story.subjects }}.

        {{ rows }}
        """,
        story=story,
        response=response,
        rows=table(
            [story.subject.capitalize(), *(m.heading for m in measures)],
            [
                ["P", *p.values()],
                ["Q", *q.values()],
                ["R", *(known.get(name, "unknown") for name in r)],
            ],
        ),
    )
    problem.figure(tree_diagram(f"A tree: {described(tree)[1:-1]}.", node(tree)))
    work = problem.solve(solve, tree, p, q, actual, known)
    problem.ask("What does the tree predict for P?", work["prediction:P"], unit=response.unit)
    problem.ask(
        f"The {response.name} of Q turns out to be {counted(actual, response.unit)}. Find its "
        "residual, actual minus predicted.",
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
