"""Two rules for outliers: a box plot's fences, and z-scores. The quartiles are given."""

from collections.abc import Sequence

from quizsmith.methods import scaling
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working
from quizsmith.working.text import given, listed

_QUARTILES = {"q1": "Q_1", "q3": "Q_3"}

IQR = Formula(
    "Interquartile range",
    "IQR = q3 - q1",
    symbols=_QUARTILES,
    where={"q1": "lower quartile", "q3": "upper quartile"},
)
UPPER_FENCE = Formula(
    "Upper fence", "upper = q3 + 1.5 * IQR", symbols=_QUARTILES, where={"q3": "upper quartile"}
)
LOWER_FENCE = Formula(
    "Lower fence", "lower = q1 - 1.5 * IQR", symbols=_QUARTILES, where={"q1": "lower quartile"}
)

_FROM_MEDIAN = "measured from the median, not from the quartile"
_ONE_IQR = "left out the factor 1.5"
HALF_BOX = Mistake("took the part of the box above the median", "q3 - median")
WHOLE_RANGE = Mistake("took the range from whisker to whisker", "high - low")
UPPER_ONLY = Mistake("looked only above the upper fence")


def fences(
    work: Working, q1: Number, median: Number, q3: Number, extremes: Sequence[Number]
) -> tuple[Number, Number]:
    """Steps `IQR`, `upper` and `lower`, and `outside`: how many `extremes` are beyond one."""
    iqr = work.step(
        IQR,
        q1=q1,
        q3=q3,
        median=median,
        low=min(extremes),
        high=max(extremes),
        mistakes=[HALF_BOX, WHOLE_RANGE],
    )
    upper, lower = (
        work.step(
            formula,
            q1=q1,
            q3=q3,
            IQR=iqr,
            median=median,
            mistakes=[
                Mistake(_FROM_MEDIAN, f"median {sign} 1.5 * IQR"),
                Mistake(_ONE_IQR, f"{quartile} {sign} IQR"),
            ],
        )
        for formula, quartile, sign in ((UPPER_FENCE, "q3", "+"), (LOWER_FENCE, "q1", "-"))
    )
    beyond = [value for value in extremes if not lower <= value <= upper]
    work.find(
        "outside",
        len(beyond),
        label="Number of outliers",
        how="Count the values below the lower fence or above the upper one. "
        f"Outside {show(lower)} to {show(upper)} we find {listed(beyond) or 'none'}",
        symbol=r"\text{count}",
        mistakes={UPPER_ONLY: sum(value > upper for value in extremes)},
    )
    return lower, upper


def by_z_score(work: Working, x: Number, mean: Number, sd: Number, limit: Number) -> None:
    """Step `z`, and `flagged`: Yes if it is over `limit` in size."""
    slips = [scaling.BACKWARDS, scaling.BY_VARIANCE]
    work.compare(
        "flagged",
        work.step(scaling.Z_SCORE, x=x, mean=mean, s=sd, mistakes=slips),
        limit,
        above="Yes",
        below="No",
        by_size=True,
        label="An outlier by its z-score",
        because=f"the rule flags a value only if the size of its z-score is over {given(limit)}",
    )
