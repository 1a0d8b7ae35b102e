"""What a crib sheet says of distance."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import distance, scaling
from quizsmith.methods.distance import correlated, neighbourhood


def two_ways(work: Working) -> None:
    for metric in (distance.EUCLIDEAN, distance.MANHATTAN):
        work.step(metric, of=metric.title, x=[1, 6], y=[4, 2])


METRICS = Crib(
    "Distances",
    questions=[
        "distance.euclidean",
        "distance.manhattan",
        "distance.compare",
        "distance.outlier",
        "distance.minkowski",
    ],
    formulas=[distance.EUCLIDEAN, distance.MANHATTAN, distance.MINKOWSKI],
    use="on numbers; smaller is more alike. As $p$ grows, $d$ nears the largest gap.",
    trap="squaring lets the largest gap rule Euclidean, and mask smaller ones.",
    example=Example(
        "Ann has 1 cat and 6 fish; Bo has 4 and 2. Euclidean, then Manhattan:", two_ways
    ),
    priority=1,
)
STANDARDISED = Crib(
    "Distance with standard deviations",
    questions=["distance.scale-effect"],
    formulas=[distance.STANDARDISED],
    use="when units differ.",
    trap="unscaled, the widest variable dominates.",
    example=Example(
        "Ages 50 and 20 (SD 10); visits 9 and 1 (SD 2).",
        lambda work: work.step(distance.STANDARDISED, x=[50, 9], y=[20, 1], s=[10, 2]),
    ),
    priority=3,
)
MAHALANOBIS = Crib(
    "Mahalanobis distance",
    questions=["distance.mahalanobis"],
    formulas=[scaling.Z_SCORE, correlated.MAHALANOBIS],
    use="to find unusual rows: one against the correlation is further out.",
    trap="keep the signs of $r$ and of each $z$.",
    example=Example(
        "Tall ($z$ = 1) but light ($z$ = −1), with $r$ = 0.6.",
        lambda work: work.step(correlated.MAHALANOBIS, z1=1, z2=-1, r=exact(0.6)),
    ),
    priority=3,
)
DIMENSIONS = Crib(
    "The curse of dimensionality",
    questions=["distance.dimensions"],
    formulas=[neighbourhood.SIDE, neighbourhood.ROWS_NEEDED],
    use="for evenly spread rows: more predictors make neighbours less near.",
    trap="a box holds $f = w^p$ of the rows, not $w$.",
    example=Example(
        "To hold 8 of 1000 rows, with 3 predictors:",
        lambda work: neighbourhood.side(work, 8, 1000, 3),
    ),
    priority=3,
)
