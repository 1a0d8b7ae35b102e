"""Standard errors by resampling. The bootstrap divides by B − 1, and a variance by n − 1."""

from collections.abc import Sequence
from typing import Literal

from quizsmith.methods import scaling
from quizsmith.working.expression import REDUCTIONS
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, exact, show, size
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

Statistic = Literal["mean", "median", "variance", "sd"]

_mean = REDUCTIONS["mean"]
_FAR_FROM_ZERO = 10_000
_NO_ROOT = "left out the square root"
_SQUARES = (
    r"$\sum (T - \bar{T})^2$, where $T$ is each sample's statistic and $\bar{T}$ their " "mean"
)
_COUNTED_ONCE = Mistake("counted each repeated value only once")
_UNSORTED = Mistake("took the middle value without sorting")

BOOTSTRAP_ERROR = Formula(
    "Bootstrap standard error",
    "SE = sqrt(SS / (B - 1))",
    where={"SS": _SQUARES, "B": "resamples"},
    mistakes=[
        Mistake("divided by B, not B − 1", "sqrt(SS / B)"),
        Mistake("divided the standard deviation by √B as well", "sqrt(SS / (B - 1) / B)"),
        Mistake(_NO_ROOT, "SS / (B - 1)"),
    ],
)
JACKKNIFE_ERROR = Formula(
    "Jackknife standard error",
    "SE = sqrt((n - 1) / n * SS)",
    where={"SS": _SQUARES, "n": "number of values"},
    mistakes=[
        Mistake("took the ordinary standard deviation of the estimates", "sqrt(SS / (n - 1))"),
        Mistake("left out the factor (n − 1)/n", "sqrt(SS)"),
        Mistake(_NO_ROOT, "(n - 1) / n * SS"),
    ],
)
RESAMPLE_MEAN = Formula("Mean of a resample", "T = sum(x) / n", symbols={"x": "x_i"})
TOTAL = Formula("Sum of all the values", "total = sum(x)", symbols={"x": "x_i"})
LEFT_OUT_MEAN = Formula(
    "Mean without one value",
    "T = (total - x) / (n - 1)",
    mistakes=[Mistake("divided the remaining total by n, not n − 1", "(total - x) / n")],
)
LEFT_OUT_VARIANCE = Formula(
    "Variance without one value",
    "T = ((n - 1) * s^2 - n / (n - 1) * (x - mean)^2) / (n - 2)",
    symbols=scaling.DEVIATION.symbols,
)
VARIANCE_OF_REST = Formula(
    "Variance of the $m$ values left",
    "T = sum((x - mean)^2) / (m - 1)",
    symbols=scaling.DEVIATION.symbols,
    mistakes=[Mistake("divided by the number of values left", "sum((x - mean)^2) / m")],
)


def bootstrap(
    work: Working,
    resamples: Sequence[Sequence[Number]],
    statistic: Literal["mean", "median"],
    first: int,
) -> Number:
    """Step `T`, the statistic of the resample at index `first`, and step `SE`."""
    measure = _mean if statistic == "mean" else _median
    counts_once = work.makes(_COUNTED_ONCE)
    used = [list(dict.fromkeys(values)) if counts_once else values for values in resamples]
    estimates = [measure(values) for values in used]
    label = f"{statistic.capitalize()} of resample {first + 1}"
    if statistic == "mean":
        estimates[first] = work.step(RESAMPLE_MEAN, label=label, x=used[first], n=len(used[first]))
    else:
        if work.makes(_UNSORTED):
            estimates = [values[len(values) // 2] for values in resamples]
        estimates[first] = _find_median(work, label, used[first], estimates[first])
    labels = [str(number) for number in range(1, len(resamples) + 1)]
    squares = _spread(work, "Resample", labels, statistic, estimates, count="B")
    return work.step(BOOTSTRAP_ERROR, SS=squares, B=len(resamples))


def jackknife(
    work: Working,
    name: str,
    labels: Sequence[str],
    values: Sequence[Number],
    statistic: Statistic,
    first: int = 0,
) -> Number:
    """Step `SE`, in one pass after at most one sort. Row `first` is worked out in full."""
    low, high, n = min(values), max(values), len(values)
    if low == high:
        raise Degenerate(f'the column "{name}" is constant, so nothing varies to estimate from')
    if n < 3 and statistic in ("variance", "sd"):
        raise Degenerate("a spread needs two rows after one is left out. Use at least 3 rows")
    if size(low) > _FAR_FROM_ZERO * (high - low):
        # The estimates would agree in nearly all the digits that floating point holds.
        origin = exact(low)
        work.say(f"First subtract {show(origin)} from every value, which changes no spread.")
        values = [exact(value) - origin for value in values]
        values = [float(value) for value in values] if isinstance(low, float) else values
    label = f"{'Mean' if statistic == 'mean' else 'Variance'} without row {labels[first]}"
    estimates: list[Number]
    if statistic == "mean":
        total = work.step(TOTAL, x=values)
        work.step(LEFT_OUT_MEAN, label=label, total=total, x=values[first], n=n)
        estimates = work.column(LEFT_OUT_MEAN, total=total, x=values, n=n)
    elif statistic == "median":
        estimates = _left_out_medians(work, values)
    else:
        mean, sd = scaling.mean_and_sd(work, values, of="all rows")
        work.step(LEFT_OUT_VARIANCE, label=label, s=sd, n=n, x=values[first], mean=mean)
        estimates = work.column(LEFT_OUT_VARIANCE, s=sd, n=n, x=values, mean=mean)
        if statistic == "sd":
            work.say("The square root of each such variance is the standard deviation.")
            estimates = [max(float(variance), 0) ** 0.5 for variance in estimates]
    squares = _spread(work, "Left out", labels, statistic, estimates)
    return work.step(JACKKNIFE_ERROR, SS=squares, n=n)


def jackknife_in_full(
    work: Working, values: Sequence[Number], statistic: Literal["median", "variance"], first: int
) -> Number:
    """Step `T`, without the row at index `first`, and `SE`. Each estimate is found afresh."""
    estimates: dict[int, Number] = {}
    for row in sorted(range(len(values)), key=lambda row: row != first):
        rest = [*values[:row], *values[row + 1 :]]
        of, without = "" if row == first else str(row + 1), f"without row {row + 1}"
        if statistic == "variance":
            mean = work.step(
                scaling.MEAN,
                of=str(row + 1),
                label=f"Mean {without}",
                x=rest,
                n=len(rest),
                symbols={"n": "m"},
            )
            estimates[row] = work.step(
                VARIANCE_OF_REST, of=of, label=f"Variance {without}", x=rest, mean=mean, m=len(rest)
            )
        else:
            estimates[row] = rest[len(rest) // 2] if work.makes(_UNSORTED) else _median(rest)
            if row == first:
                estimates[row] = _find_median(work, f"Median {without}", rest, estimates[row])
    labels = [str(row + 1) for row in range(len(values))]
    in_order = [estimates[row] for row in range(len(values))]
    squares = _spread(work, "Left out", labels, statistic, in_order)
    return work.step(JACKKNIFE_ERROR, SS=squares, n=len(values))


def _find_median(work: Working, label: str, values: Sequence[Number], median: Number) -> Number:
    how = f"Sort the values, and take the middle. In order, they are {listed(sorted(values))}"
    return work.find("T", median, label=label, how=how, symbol="T")


def _median(values: Sequence[Number]) -> Number:
    start = (len(values) - 1) // 2
    return _mean(sorted(values)[start : len(values) - start])


def _left_out_medians(work: Working, values: Sequence[Number]) -> list[Number]:
    n = len(values)
    ranked = sorted(range(n), key=lambda row: values[row])
    start = (n - 2) // 2
    middle = [values[row] for row in ranked[start : n - start]]
    work.say(
        f"In order, the middle values are {listed(map(show, middle))}. Leaving out a lower row "
        "acts as dropping the first of them, and leaving out a higher row as dropping the last."
    )
    medians = [_median(middle[:gone] + middle[gone + 1 :]) for gone in range(len(middle))]
    by_row = {
        row: medians[min(max(rank - start, 0), len(middle) - 1)] for rank, row in enumerate(ranked)
    }
    return [by_row[row] for row in range(n)]


def _spread(
    work: Working,
    heading: str,
    labels: Sequence[str],
    statistic: str,
    estimates: Sequence[Number],
    count: str = "n",
) -> Number:
    """The sum of the estimates' squared deviations, with its table."""
    mean = work.step(
        scaling.MEAN,
        label=f"Mean of the {len(estimates):,} estimates",
        symbols={"mean": r"\bar{T}", "x": "T", "n": count},
        x=estimates,
        n=len(estimates),
    )
    deviations = work.column(scaling.DEVIATION, x=estimates, mean=mean)
    squares = work.column(scaling.SQUARE, deviation=deviations)
    total = work.step(scaling.SUM_OF_SQUARES, square=squares, shown=False)
    title = "SD" if statistic == "sd" else statistic.capitalize()
    work.table(
        [heading, f"{title}, $T$", r"$T - \bar{T}$", r"$(T - \bar{T})^2$"],
        zip(labels, estimates, deviations, squares, strict=True),
        footer=["Total, SS", "", "", total],
    )
    return total
