"""What a crib sheet says of distance."""

from quizsmith import Crib, Example
from quizsmith.methods import distance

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
    use=r"on numbers; smaller is more alike. As $p \to \infty$, $d$ nears the largest gap.",
    trap="one far value sways Euclidean more than Manhattan.",
    example=Example(
        "(1, 6) to (4, 2), Euclidean.", lambda work: distance.between(work, [1, 6], [4, 2])
    ),
    priority=1,
)
STANDARDISED = Crib(
    "Distance with standard deviations",
    questions=["distance.scale-effect"],
    formulas=[distance.STANDARDISED],
    use="when units differ; the means cancel.",
    trap="unscaled, the widest variable dominates.",
    example=Example(
        "(50, 9) to (20, 1), with SDs 10 and 2.",
        lambda work: work.step(distance.STANDARDISED, x=[50, 9], y=[20, 1], s=[10, 2]),
    ),
    priority=3,
)
