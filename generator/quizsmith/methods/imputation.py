"""Missing values, dropped or filled in. The SD is the sample SD, with n − 1."""

from collections.abc import Sequence
from statistics import median

from quizsmith.methods import scaling
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, exact
from quizsmith.working.sheet import Working

_GAPS = {"k": "number of gaps", "n": "number of known values"}

SD_AFTER_MEAN = Formula(
    "SD after filling with the mean",
    "filled_sd = sqrt(SS / (n + k - 1))",
    symbols={"filled_sd": r"s_{\text{filled}}"},
    where={"SS": "sum of the known values' squared deviations", **_GAPS},
    mistakes=[
        Mistake("took the SD to be unchanged, as the mean is", "sqrt(SS / (n - 1))"),
        Mistake("divided by the number of values, not by one less", "sqrt(SS / (n + k))"),
    ],
)
MEAN_AFTER_FILLING = Formula(
    "Mean after filling",
    "filled_mean = (n * mean + k * fill) / (n + k)",
    symbols={"filled_mean": r"\bar{x}_{\text{filled}}", "mean": r"\bar{x}"},
    where={"mean": "their mean", "fill": "value put in each gap", **_GAPS},
    mistakes=[
        Mistake("took the mean to be unchanged", "mean"),
        Mistake("added the median once, not once for each gap", "(n * mean + fill) / (n + 1)"),
    ],
)

UNSORTED = Mistake("took the middle value without sorting")


def drop_or_fill(work: Working, column: Sequence[Number | None]) -> None:
    """Steps `mean` and `s` without the gaps, which are None.

    Then `filled_sd` with the mean in each gap, and `filled_mean` with the median.
    """
    known = [exact(value) for value in column if value is not None]
    n, k = len(known), len(column) - len(known)
    as_zero = Mistake("counted the gaps as zeros", "sum(x) / (n + k)")
    mean = work.step(scaling.MEAN, x=known, n=n, k=k, mistakes=[as_zero])
    header = ["$x$", r"$x - \bar{x}$", r"$(x - \bar{x})^2$"]
    total = scaling.sum_of_squares(work, known, mean, header)
    work.step(scaling.SAMPLE_SD, SS=total, n=n)
    work.say("A value that equals the mean adds nothing to SS, but it does add to the count.")
    work.step(SD_AFTER_MEAN, SS=total, n=n, k=k)
    fill = work.find(
        "median",
        median(known),
        label="Median of the known values",
        how="Sort them, and take the middle",
        mistakes={UNSORTED: median(known[(n - 1) // 2 : n // 2 + 1])},
    )
    work.step(MEAN_AFTER_FILLING, n=n, mean=mean, k=k, fill=fill)
