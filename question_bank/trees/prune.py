"""Cost-complexity pruning of a regression tree."""

from collections.abc import Mapping
from itertools import pairwise

from quizsmith import Draw, Problem, Working, question, table
from quizsmith.methods import trees


def solve(
    work: Working, rss: Mapping[int, int], alpha: int, first: int, pair: tuple[int, int]
) -> None:
    trees.prune(work, rss, alpha, first=first)
    trees.break_even(work, rss, *pair)


@question("trees.prune", title="Cost-complexity pruning", minutes=5, level="hard")
def prune(draw: Draw) -> Problem:
    story = draw.story()
    unit = 100 if story.response.step > 1 else 10
    sizes = [1, *sorted(draw.integers(4, 2, 9, distinct=True))]
    steps = list(pairwise(sizes))
    # Along a pruning sequence, each further leaf saves less than the one before.
    savings = [draw.integer(*ends) for ends in ((62, 90), (36, 54), (18, 30), (3, 12))]
    rss = {sizes[-1]: unit * draw.integer(120, 300)}
    for (fewer, more), saving in reversed(list(zip(steps, savings, strict=True))):
        rss = {fewer: rss[more] + unit * saving * (more - fewer), **rss}
    above, below = draw.choice(pairwise([110, *savings]))
    alpha = unit * draw.integer(below + 2, above - 2)
    wide = [(fewer, more) for fewer, more in steps if more - fewer > 1]
    draw.require(wide, "two neighbouring subtrees differ by several leaves")
    fewer, more = draw.choice(wide)
    first = draw.choice(sizes[1:])

    problem = story.problem(
        r"""
        {{ owner }} grows a regression tree to predict {{ response.name }}, and prunes it
        to give five nested subtrees.

        {{ rows }}

        The cost of a subtree $T$ is $C = \text{RSS} + \alpha |T|$, where $|T|$ is its number of
        leaves and $\alpha$ is a penalty. Take $\alpha = {{ alpha }}$.
        """,
        alpha=alpha,
        rows=table(["Leaves", *rss], [["Training RSS", *rss.values()]]),
    )
    work = problem.solve(solve, rss, alpha, first, (fewer, more))
    problem.ask(f"Find the cost of the subtree with {first} leaves.", work["cost"])
    problem.ask_which(
        "Which subtree does pruning keep?",
        work.decision("subtree"),
        points=2,
        shuffle=False,
        meaning="Any larger subtree fits the training {{ subjects }} better, but not by "
        "enough to pay for its extra leaves.",
    )
    problem.ask(
        rf"At what $\alpha$ would the subtrees with {fewer} and {more} leaves cost the same?",
        work["alpha"],
        points=2,
        meaning="Above a penalty of {{ answer }}, the smaller of these two subtrees is preferred.",
    )
    return problem
