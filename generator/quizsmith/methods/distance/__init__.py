"""Distances between rows of numbers. Every variable counts alike, so scale them first if need be.

`between` writes one distance out as a step; `pairwise` and `to_each` give many, in floating point.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import TYPE_CHECKING, Literal

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, same, size
from quizsmith.working.sheet import Tie, Working
from quizsmith.working.steps import Scores

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from quizsmith.working.arrays import Array

Point = Sequence[Number]
MetricName = Literal["euclidean", "manhattan", "minkowski"]

_PAIRS_WORKED = 3
_ROWS_SHOWN = 8
_MOST_DIGITS = 12

_TERMS = {"x": "x_i", "y": "y_i"}
_PAIR = {"x": "two rows' values of variable $i$", "y": "two rows' values of variable $i$"}
_ORDER = {"p": "the order"}
_NO_ROOT = "left out the square root"

EUCLIDEAN = Formula(
    "Euclidean distance",
    "d = sqrt(sum((x - y)^2))",
    symbols=_TERMS,
    where=_PAIR,
    mistakes=[
        Mistake(_NO_ROOT, "sum((x - y)^2)"),
        Mistake("used the Manhattan distance", "sum(abs(x - y))"),
        Mistake("did not square the differences", "sqrt(sum(abs(x - y)))"),
    ],
)
MANHATTAN = Formula(
    "Manhattan distance",
    "d = sum(abs(x - y))",
    symbols=_TERMS,
    where=_PAIR,
    mistakes=[
        Mistake("let positive and negative differences cancel", "abs(sum(x - y))"),
        Mistake("squared the differences", "sum((x - y)^2)"),
        Mistake("took only the largest difference", "max(abs(x - y))"),
    ],
)
MINKOWSKI = Formula(
    "Minkowski distance", "d = root(sum(abs(x - y)^p), p)", symbols=_TERMS, where=_PAIR | _ORDER
)
FACTORED = Formula(
    "Distance, with the largest difference m taken out",
    "d = m * root(sum((abs(x - y) / m)^p), p)",
    symbols=_TERMS,
)
STANDARDISED = Formula(
    "Euclidean distance between z-scores",
    "d = sqrt(sum(((x - y) / s)^2))",
    symbols=_TERMS | {"s": "s_i"},
    where={
        "d": "distance",
        "x": "two rows' values of variable $i$",
        "y": "two rows' values of variable $i$",
        "s": "its SD",
    },
    mistakes=[
        Mistake(_NO_ROOT, "sum(((x - y) / s)^2)"),
        Mistake("used the Manhattan distance", "sum(abs(x - y) / s)"),
        Mistake("did not scale the variables", "sqrt(sum((x - y)^2))"),
    ],
)
SQUARED = Formula(
    "Sum of squared differences",
    "S = sum((x - y)^2)",
    symbols=_TERMS,
    mistakes=[
        Mistake("did not square the differences", "sum(abs(x - y))"),
        Mistake("added the sizes of the differences, then squared", "sum(abs(x - y))^2"),
        Mistake("added the absolute differences of the squared values", "sum(abs(x^2 - y^2))"),
    ],
)
FROM_SQUARED = Formula(
    "Euclidean distance",
    "d = sqrt(S)",
    mistakes=[
        Mistake(_NO_ROOT, "S"),
        Mistake("averaged the squares before taking the root", "sqrt(S / k)"),
    ],
)
POWERS = Formula(
    "Sum of powers",
    "S = sum(abs(x - y)^p)",
    symbols=_TERMS,
    mistakes=[
        Mistake("kept the signs of the differences", "sum((x - y)^p)"),
        Mistake("squared the differences, whatever the order", "sum((x - y)^2)"),
        Mistake("multiplied by p in place of raising to it", "sum(abs(x - y) * p)"),
    ],
)
FROM_POWERS = Formula(
    "Minkowski distance",
    "d = root(S, p)",
    mistakes=[
        Mistake("took the square root, whatever the order", "sqrt(S)"),
        Mistake("divided by p in place of taking the root", "S / p"),
    ],
)
LARGEST = Formula(
    "Limit as the order grows",
    "limit = max(abs(x - y))",
    symbols=_TERMS | {"limit": r"d_{\infty}"},
    mistakes=[
        Mistake("added the differences, as for p = 1", "sum(abs(x - y))"),
        Mistake("took the smallest difference", "min(abs(x - y))"),
    ],
)

FARTHEST = Mistake("took a larger distance to mean more alike")


@dataclass(frozen=True)
class Metric:
    """A way to measure distance. `p` is its order: the power to which differences are raised."""

    formula: Formula
    p: Number


BY_EUCLIDEAN = Metric(EUCLIDEAN, 2)
BY_MANHATTAN = Metric(MANHATTAN, 1)
METRICS = {"Euclidean": BY_EUCLIDEAN, "Manhattan": BY_MANHATTAN}


def minkowski(p: Number) -> Metric:
    return Metric(MINKOWSKI, p)


def between(
    work: Working,
    x: Point,
    y: Point,
    metric: Metric = BY_EUCLIDEAN,
    *,
    of: str = "",
    label: str = "",
) -> Number:
    """Step `d`: the distance from `x` to `y`."""
    largest = max(size(a - b) for a, b in zip(x, y, strict=True))
    # Some powers are too long to write out, or for a float to hold.
    digits = abs(metric.p * math.log10(largest or 1))
    if metric.formula is MINKOWSKI and digits > _MOST_DIGITS:
        return work.step(FACTORED, of=of, label=label, x=x, y=y, m=largest, p=metric.p)
    return work.step(metric.formula, of=of, label=label, x=x, y=y, p=metric.p)


def rank_by_manhattan(work: Working, target: Point, others: Mapping[str, Point]) -> None:
    """Step `d:NAME` for each of `others`, and the decision on their `order`."""
    distances = {
        name: between(work, target, row, BY_MANHATTAN, of=name, label=f"Distance to {name}")
        for name, row in others.items()
    }
    rank(work, "order", distances, label="From most to least alike")


def euclidean_in_steps(work: Working, x: Point, y: Point) -> Number:
    """Steps `S` and `d`."""
    return work.step(FROM_SQUARED, S=work.step(SQUARED, x=x, y=y), k=len(x))


def minkowski_in_steps(work: Working, x: Point, y: Point, p: int) -> None:
    """Steps `S`, `d` and `limit`."""
    work.step(FROM_POWERS, S=work.step(POWERS, x=x, y=y, p=p), p=p)
    work.step(LARGEST, x=x, y=y)


def rank(
    work: Working, name: str, distances: Mapping[str, Number], *, label: str
) -> tuple[str, ...]:
    """Decide on the order of the options, nearest first. A tie raises `Tie`."""
    for first, second in combinations(distances, 2):
        if same(distances[first], distances[second]):
            raise Tie(f"there is a tie between {first} and {second} ({label})")
    order = tuple(sorted(distances, key=distances.__getitem__))
    return work.decide(
        name,
        order,
        among=distances,
        label=label,
        because="a smaller distance means more alike",
        mistakes={FARTHEST: order[::-1]},
        compares=Scores("rising", distances),
    )


def nearest(work: Working, name: str, distances: Mapping[str, Number], *, label: str) -> str:
    """Decide on the option at the least distance. A tie raises `Tie`."""
    because = "that distance is the smallest"
    return work.best(name, distances, min, label=label, because=because, reversed_by=FARTHEST)


def near_origin(rows: Sequence[Point]) -> tuple["Array", "Array"]:
    """The rows less an origin, and that origin: columns far from 0 then keep their digits."""
    import numpy as np

    origin: list[Number] = []
    columns = []
    for column in zip(*rows, strict=True):
        low, high = min(column), max(column)
        # Floats within a factor of 2 subtract exactly.
        origin.append(low if high <= 2 * low or low >= 2 * high else 0)
        columns.append([value - origin[-1] for value in column] if origin[-1] else column)
    return np.array(columns, dtype=float).T, np.array(origin, dtype=float)


def to_each(point: "ArrayLike", rows: "ArrayLike", metric: Metric = BY_EUCLIDEAN) -> "Array":
    """The distance from `point` to each of `rows`."""
    import numpy as np

    from quizsmith.working.arrays import evaluate_arrays

    with np.errstate(all="ignore"):
        gaps = np.abs(np.asarray(rows, dtype=float) - np.asarray(point, dtype=float))
        # In units of the largest gap no power overflows. A power of two also keeps ties exact.
        unit = gaps.max(axis=1, keepdims=True)
        if metric.p <= 2:
            unit = np.ldexp(0.5, np.frexp(unit)[1])
        unit[unit == 0] = 1
        in_units = evaluate_arrays(metric.formula.tree, x=gaps / unit, y=0, p=float(metric.p))
        distances: Array = unit[:, 0] * in_units
    if not np.isfinite(distances).all():
        raise Degenerate("a distance is too large to compute. Rescale the columns")
    return distances


def pairwise(rows: Sequence[Point], metric: Metric = BY_EUCLIDEAN) -> "Array":
    """The symmetric matrix of the distances between all rows."""
    import numpy as np

    points = np.asarray(rows, dtype=float, order="F")
    distances = np.zeros((len(points), len(points)))
    for index, point in enumerate(points):
        distances[index, index:] = distances[index:, index] = to_each(point, points[index:], metric)
    return distances


def matrix(
    work: Working, labels: Sequence[str], rows: Sequence[Point], metric: Metric = BY_EUCLIDEAN
) -> "Array":
    """`pairwise`, with the first few pairs worked out and the matrix, or its corner, shown."""
    distances = pairwise(near_origin(rows)[0].tolist(), metric)
    shown = labels[:_ROWS_SHOWN]
    cells = distances[:_ROWS_SHOWN, :_ROWS_SHOWN].tolist()
    for i, j in islice(combinations(range(len(shown)), 2), _PAIRS_WORKED):
        pair = f"{labels[i]} to {labels[j]}"
        cells[i][j] = cells[j][i] = between(work, rows[i], rows[j], metric, of=pair)
    corner = f", first {len(shown)} of {len(labels):,} rows" if len(shown) < len(labels) else ""
    work.matrix(shown, shown, cells, f"{metric.formula.title}s{corner}")
    return distances
