"""One merge by Ward's method, from the clusters' sizes and centres.

A merge's cost is the rise in the total within-cluster sum of squares. The height that R's
`ward.D2` and scipy give it is the square root of twice that.
"""

from collections.abc import Mapping
from itertools import combinations

from quizsmith.methods.distance import Point
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

CENTRES_APART = Formula(
    "Squared distance between centres",
    "D = sum((x - y)^2)",
    symbols={"D": "d^2", "x": "x_j", "y": "y_j"},
    where={
        "x": "the two centres' values of variable $j$",
        "y": "the two centres' values of variable $j$",
    },
)
RISE = Formula(
    "Rise in the sum of squares",
    "rise = m * n / (m + n) * D",
    symbols={"rise": r"\text{rise}", "m": "n_1", "n": "n_2", "D": "d^2"},
    where={"m": "the clusters' sizes", "n": "the clusters' sizes"},
    mistakes=[
        Mistake(
            "used the distance between the centres, not its square", "m * n / (m + n) * sqrt(D)"
        ),
        Mistake("left out the clusters' sizes", "D"),
        Mistake("squared a distance that was already squared", "m * n / (m + n) * D^2"),
    ],
)
AFTER = Formula(
    "Sum of squares after the merge",
    "after = before + rise",
    symbols={"after": r"W_{\text{new}}", "before": "W", "rise": r"\text{rise}"},
    mistakes=[Mistake("gave the rise, and not the new total", "rise")],
)


def next_merge(
    work: Working, sizes: Mapping[str, int], centres: Mapping[str, Point], within: Number
) -> None:
    """Step `rise:P and Q` for each pair, the decision on the `pair`, and the sum `after` it."""
    rises: dict[str, Number] = {}
    for first, second in combinations(sizes, 2):
        pair = f"{first} and {second}"
        square = work.step(CENTRES_APART, of=pair, x=centres[first], y=centres[second])
        rises[pair] = work.step(RISE, of=pair, m=sizes[first], n=sizes[second], D=square)
    merged = work.best(
        "pair",
        rises,
        min,
        label="Next merge",
        because="their rise is the smallest",
        reversed_by=Mistake("merged the pair with the largest rise"),
    )
    work.step(AFTER, before=within, rise=rises[merged])
