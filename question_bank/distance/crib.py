"""What a crib sheet says of distance."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import distance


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
    trap="squaring lets one far value sway Euclidean more than Manhattan.",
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
