"""Choose between two splits of a node by the weighted Gini index or entropy."""

from collections.abc import Sequence

from quizsmith import Draw, Option, Problem, question, size, table
from quizsmith.methods import trees

from ._thresholds import rises_with, threshold

# The name of each impurity, its definition, and its greatest value for two classes.
IMPURITIES = {
    "gini": ("Gini index", r"is $1 - \sum p_k^2$", 0.5),
    "entropy": ("entropy", r"in bits is $-\sum p_k \log_2 p_k$", 1),
}


def divide(draw: Draw, totals: Sequence[int], *, rising: bool) -> trees.Sides:
    """Sides of unlike size, so that the weights matter."""
    n = sum(totals)
    left = draw.choice(count for count in range(10, n - 9, 5) if abs(2 * count - n) >= 10)
    first = draw.integer(max(1, left - totals[1] + 1), min(left, totals[0]) - 1)
    one, other = [first, left - first], [totals[0] - first, totals[1] - left + first]
    return (one, other) if (first * n < totals[0] * left) == rising else (other, one)


@question(
    "trees.best-split",
    title="Choosing the better split",
    minutes=6,
    options={"impurity": Option("how a node is scored", tuple(IMPURITIES), default="gini")},
)
def best_split(draw: Draw, impurity: str) -> Problem:
    index, definition, most = IMPURITIES[impurity]
    story = draw.story()
    n = draw.choice((40, 50, 60, 80, 100))
    first = n // 2 + draw.sign() * draw.integer(n // 20, n // 5)
    totals = [first, n - first]
    candidates = {}
    rows: list[list[str | int]] = []
    for name, measure in zip(("Split 1", "Split 2"), draw.pick(story.measures, 2), strict=True):
        cut = f"{threshold(draw, measure)} {measure.unit}"
        left, right = candidates[name] = divide(
            draw, totals, rising=rises_with(draw, story, measure)
        )
        rows.append([name, f"Left: {measure.name} < {cut}", *left])
        rows.append(["", f"Right: {measure.name} ≥ {cut}", *right])
    # A class called "left" would be taken for a side of the split.
    levels = ["cancelled" if level == "left" else level for level in story.outcome.levels]
    problem = story.problem(
        r"""
        {{ owner }} is growing a classification tree. One node holds {{ n }}
        {{ subjects }}: {{ totals[0] }} {{ levels[0] }} and {{ totals[1] }} {{ levels[1] }}.
        It can be split in two ways.

        {{ rows }}

        A node's {{ index }} {{ definition }}, where $p_k$ is the share in class $k$. A split's
        weighted {{ index }} averages those of its two sides, weighted by their sizes.
        """,
        n=n,
        index=index,
        definition=definition,
        totals=totals,
        levels=levels,
        rows=table(["", "Side", *(level.capitalize() for level in levels)], rows),
    )
    work = problem.solve(trees.better_split, totals, candidates, by_entropy=impurity == "entropy")
    gap = size(work["weighted:split 1"] - work["weighted:split 2"])
    draw.require(gap >= 0.01 and work["fall"] >= 0.03, "one split is clearly the better")
    for name in map(str.lower, candidates):
        problem.ask(
            f"Find the weighted {index} of {name}.",
            work[f"weighted:{name}"],
            decimals=3,
            points=2,
            bounds=(0, most),
        )
    problem.ask_which(
        "Which split does the tree take?", work.decision("split"), points=0.5, shuffle=False
    )
    problem.ask(
        f"By how much does the better split lower the node's {index}?",
        work["fall"],
        decimals=3,
        points=1.5,
        bounds=(0, most),
        meaning=f"{work.decision('split').pick} does more to separate the "
        f"{story.subjects} that {levels[0]} from those that {levels[1]}.",
    )
    return problem
