"""What a crib sheet says of scaling."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import distance, scaling


def standardise(work: Working) -> None:
    sd = work.step(scaling.SAMPLE_SD, SS=36, n=5)
    work.step(scaling.Z_SCORE, x=11, mean=8, s=sd)


Z_SCORE = Crib(
    "z-scores",
    questions=["scaling.z-score", "scaling.reverse", "scaling.new-observation"],
    formulas=[scaling.MEAN, scaling.SAMPLE_SD, scaling.Z_SCORE, scaling.FROM_Z],
    use="before distances, when units differ.",
    trap="scale new data by the training figures.",
    example=Example("11 among 5, 5, 8, 11, 11: mean 8, SS 36.", standardise),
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
    use="to map the training values onto 0 to 1.",
    trap="a new value can fall outside 0 to 1.",
    example=Example(
        "26, where values run from 20 to 44.",
        lambda work: work.step(scaling.MIN_MAX, x=26, low=20, high=44),
    ),
)
