"""What a crib sheet says of scaling."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import scaling


def standardise(work: Working) -> None:
    sd = work.step(scaling.SAMPLE_SD, SS=34, n=5)
    work.step(scaling.Z_SCORE, x=12, mean=8, s=sd)


Z_SCORE = Crib(
    "z-scores",
    questions=[
        "scaling.z-score",
        "scaling.reverse",
        "scaling.new-observation",
        "scaling.then-distance",
    ],
    formulas=[scaling.MEAN, scaling.SAMPLE_SD, scaling.Z_SCORE, scaling.FROM_Z],
    use="before taking distances between variables in different units.",
    trap="a sample SD divides by $n - 1$. Scale new data with the training figures.",
    example=Example("12 among 4, 7, 9, 12 and 8, whose mean is 8 and SS 34.", standardise),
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
    formulas=[scaling.MIN_MAX, scaling.FROM_MIN_MAX],
    use="to put values between 0 and 1; a new value can fall outside.",
    trap="divide by the range, not the maximum.",
    example=Example(
        "26, where values run from 20 to 44.",
        lambda work: work.step(scaling.MIN_MAX, x=26, low=20, high=44),
    ),
)
