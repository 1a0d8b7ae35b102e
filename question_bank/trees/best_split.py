"""Choose between two splits of a node by the weighted Gini index or entropy."""

from collections.abc import Mapping, Sequence

from quizsmith import (
    Draw,
    Formula,
    Mistake,
    Number,
    Option,
    Problem,
    Working,
    question,
    size,
    table,
)
from quizsmith.methods import trees

from ._thresholds import rises_with, threshold

Sides = tuple[Sequence[int], Sequence[int]]

FALL = Formula(
    "Fall in the Gini index",
    "fall = G - weighted",
    symbols={"fall": r"\Delta G", "weighted": r"\bar{G}"},
    mistakes=[Mistake("took the node's index before the split to be 0.5", "1 / 2 - weighted")],
)
ENTROPY = Formula(
    "Entropy",
    "H = -sum((count / n) * log2(count / n))",
    symbols={"count": "n_k"},
    mistakes=[
        Mistake("used natural logarithms", "-sum((count / n) * ln(count / n))"),
        Mistake("used logarithms to base 10", "-sum((count / n) * log10(count / n))"),
    ],
)
WEIGHTED_ENTROPY = Formula(
    "Weighted entropy",
    "weighted = (left * HL + right * HR) / (left + right)",
    symbols={"left": "n_L", "right": "n_R", "HL": "H_L", "HR": "H_R", "weighted": r"\bar{H}"},
    mistakes=[
        Mistake("averaged the two sides without weights", "(HL + HR) / 2"),
        Mistake("added the two sides without weights", "HL + HR"),
    ],
)
GAIN = Formula(
    "Fall in the entropy",
    "fall = H - weighted",
    symbols={"fall": r"\Delta H", "weighted": r"\bar{H}"},
    mistakes=[Mistake("took the node's entropy before the split to be 1", "1 - weighted")],
)
# The name of each impurity, its definition, and its greatest value for two classes.
IMPURITIES = {
    "gini": ("Gini index", r"is $1 - \sum p_k^2$", 0.5),
    "entropy": ("entropy", r"in bits is $-\sum p_k \log_2 p_k$", 1),
}


def divide(draw: Draw, totals: Sequence[int], *, rising: bool) -> Sides:
    """Sides of unlike size, so that the weights matter."""
    n = sum(totals)
    left = draw.choice(count for count in range(10, n - 9, 5) if abs(2 * count - n) >= 10)
    first = draw.integer(max(1, left - totals[1] + 1), min(left, totals[0]) - 1)
    one, other = [first, left - first], [totals[0] - first, totals[1] - left + first]
    return (one, other) if (first * n < totals[0] * left) == rising else (other, one)


def entropy(work: Working, counts: Sequence[int], *, of: str, symbol: str = "H") -> Number:
    return work.step(ENTROPY, of=of, symbols={"H": symbol}, count=counts, n=sum(counts))


def weighted_entropy(
    work: Working, left: Sequence[int], right: Sequence[int], *, of: str
) -> Number:
    return work.step(
        WEIGHTED_ENTROPY,
        of=of,
        left=sum(left),
        right=sum(right),
        HL=entropy(work, left, of=f"left of {of}", symbol="H_L"),
        HR=entropy(work, right, of=f"right of {of}", symbol="H_R"),
    )


def solve(
    work: Working, totals: Sequence[int], candidates: Mapping[str, Sides], impurity: str
) -> None:
    index = IMPURITIES[impurity][0]
    weighted = trees.weighted_gini if impurity == "gini" else weighted_entropy
    scores = {name: weighted(work, *sides, of=name.lower()) for name, sides in candidates.items()}
    best = work.best(
        "split",
        scores,
        min,
        label="Better split",
        because=f"its weighted {index} is the smaller",
        reversed_by=Mistake(f"took the larger {index} to be the better"),
    )
    if impurity == "gini":
        work.step(FALL, G=trees.gini(work, totals, of="before splitting"), weighted=scores[best])
    else:
        work.step(GAIN, H=entropy(work, totals, of="before splitting"), weighted=scores[best])


@question(
    "trees.best-split",
    title="Choosing the better split",
    minutes=6,
    level="core",
    options={"impurity": Option("how a node is scored", tuple(IMPURITIES), default="gini")},
)
def best_split(draw: Draw, impurity: str) -> Problem:
    index, definition, most = IMPURITIES[impurity]
    story = draw.story()
    n = draw.choice((40, 50, 60, 80, 100))
    first = n // 2 + draw.sign() * draw.integer(n // 20, n // 5)
    totals = [first, n - first]
    candidates: dict[str, Sides] = {}
    rows: list[list[str | int]] = []
    for name, measure in zip(("Split 1", "Split 2"), draw.pick(story.measures, 2), strict=True):
        cut = f"{threshold(draw, measure)} {measure.unit}"
        candidates[name] = divide(draw, totals, rising=rises_with(draw, story, measure))
        left, right = candidates[name]
        rows.append([name, f"Left: {measure.name} < {cut}", *left])
        rows.append(["", f"Right: {measure.name} ≥ {cut}", *right])
    # A class called "left" would be taken for a side of the split.
    levels = ["cancelled" if level == "left" else level for level in story.outcome.levels]
    problem = Problem(
        r"""
        {{ story.owner }} is growing a classification tree. One node holds {{ n }}
        {{ story.subjects }}: {{ totals[0] }} {{ levels[0] }} and {{ totals[1] }} {{ levels[1] }}.
        It can be split in two ways.

        {{ rows }}

        A node's {{ index }} {{ definition }}, where $p_k$ is the share in class $k$. A split's
        weighted {{ index }} averages those of its two sides, weighted by their sizes.
        """,
        story=story,
        n=n,
        index=index,
        definition=definition,
        totals=totals,
        levels=levels,
        rows=table(["", "Side", *(level.capitalize() for level in levels)], rows),
    )
    work = problem.solve(solve, totals, candidates, impurity)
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
    problem.ask_which("Which split does the tree take?", work.decision("split"), shuffle=False)
    problem.ask(
        f"By how much does the better split lower the node's {index}?",
        work["fall"],
        decimals=3,
        bounds=(0, most),
        meaning=f"{work.decision('split').pick} does more to separate the "
        f"{story.subjects} that {levels[0]} from those that {levels[1]}.",
    )
    return problem
