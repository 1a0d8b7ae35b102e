"""What a crib sheet says of preparing data."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import binning, imputation, outliers, scaling


def fill_two_gaps(work: Working) -> None:
    work.step(imputation.SD_AFTER_MEAN, SS=26, n=3, k=2)
    work.step(imputation.MEAN_AFTER_FILLING, n=3, mean=5, k=2, fill=4)


def upper_fence(work: Working) -> None:
    work.step(outliers.UPPER_FENCE, q3=30, IQR=work.step(outliers.IQR, q1=20, q3=30))


TYPES = Crib(
    "Attribute types",
    questions=["preparation.attribute-types"],
    facts="""
    **Nominal**: names, even if coded as numbers (mode). **Ordinal**: an order too (median).
    **Interval**: equal steps too, but an arbitrary zero (mean, differences). **Ratio**: zero
    means none ("twice as much").
    """,
)
MISSING = Crib(
    "Missing values",
    questions=["preparation.missing"],
    formulas=[
        scaling.MEAN,
        scaling.SAMPLE_SD,
        imputation.SD_AFTER_MEAN,
        imputation.MEAN_AFTER_FILLING,
    ],
    use="the known values alone, if the gaps are dropped.",
    trap="filling with the mean shrinks the SD. If high values go missing, the mean stays too low.",
    example=Example(
        "2, 4, 9, NA, NA: mean 5, SS = 9 + 1 + 16. Fill with the mean; or with the median, 4:",
        fill_two_gaps,
    ),
)
BINNING = Crib(
    "Binning",
    questions=["preparation.binning"],
    formulas=[binning.WIDTH],
    facts="Equal frequency: sort, and put as many values in each bin. Smooth by the bin's mean.",
    use="to turn a number into a few ordered groups.",
    trap="equal-width edges start at the smallest value, and move if an extreme does.",
    example=Example(
        "2, 3, 4, 12 in two bins: (2, 3) and (4, 12) by frequency. By width, they meet at 7:",
        lambda work: work.step(binning.WIDTH, low=2, high=12, k=2),
    ),
)
OUTLIERS = Crib(
    "Outliers",
    questions=["preparation.outliers"],
    formulas=[outliers.IQR, outliers.UPPER_FENCE, outliers.LOWER_FENCE, scaling.Z_SCORE],
    use="to flag a value beyond either fence, or one with a large $|z|$.",
    trap="fences start at the box's ends, not the median. An outlier inflates the SD.",
    example=Example("A box that runs from 20 to 30.", upper_fence),
)
LEAKAGE = Crib(
    "Leakage",
    questions=["preparation.leakage"],
    facts="""
    A test looks too good if the model draws on what it will not have in use: a predictor recorded
    after the outcome, copies of test cases, or the future. Split first. Then scale, fill, select
    and tune on the training rows alone.
    """,
)
