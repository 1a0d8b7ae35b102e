"""What a crib sheet says of scaling."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import distance, scaling


def standardise(work: Working) -> None:
    sd = work.step(scaling.SAMPLE_SD, SS=18, n=3)
    work.step(scaling.Z_SCORE, x=10, mean=7, s=sd)


Z_SCORE = Crib(
    "z-scores",
    questions=[
        "scaling.z-score",
        "scaling.reverse",
        "scaling.new-observation",
        "scaling.z-then-distance",
    ],
    formulas=[scaling.MEAN, scaling.SAMPLE_SD, scaling.Z_SCORE, scaling.FROM_Z],
    use="before distances, when units differ.",
    trap="scale new data by the training mean and SD. A population SD divides by $n$.",
    example=Example(
        "Ages 4, 7, 10: mean = 7, SS = 9 + 0 + 9. The SD, then $z$ of age 10:", standardise
    ),
    priority=1,
)
MIN_MAX = Crib(
    "Min-max scaling",
    questions=[
        "scaling.min-max",
        "scaling.reverse",
        "scaling.new-observation",
        "scaling.then-distance",
    ],
    formulas=[scaling.MIN_MAX, scaling.FROM_MIN_MAX, distance.EUCLIDEAN],
    use="to map values onto 0 to 1.",
    trap="new data keep the training min and max (so can pass 0 or 1), unless all are rescaled.",
    example=Example(
        "Age 26, among ages from 20 to 44.",
        lambda work: work.step(scaling.MIN_MAX, x=26, low=20, high=44),
    ),
)
Z_THEN_DISTANCE = Crib(
    "Distance on z-scores",
    questions=["scaling.z-then-distance"],
    formulas=[distance.STANDARDISED],
    use="so that a change of units changes nothing.",
    trap="each column has its own mean and SD. The nearest has the smallest $d$.",
    example=Example(
        "Weights 80 and 60 (SD 5); ages 30 and 54 (SD 8).",
        lambda work: work.step(distance.STANDARDISED, x=[80, 30], y=[60, 54], s=[5, 8]),
    ),
    priority=3,
)
