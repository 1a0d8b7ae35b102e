"""Putting variables on one scale. The SD is the sample SD, with n − 1, unless told otherwise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number
from quizsmith.working.sheet import Working

Method = Literal["z", "minmax"]
Scale = Literal["none", "z", "minmax"]
Convention = Literal["sample", "population"]

_BAR = {"mean": r"\bar{x}"}
_ENDS = {"low": r"x_{\min}", "high": r"x_{\max}", "scaled": "x'"}
_USED_VARIANCE = "left out the square root, so used the variance"

MEAN = Formula(
    "Mean",
    "mean = sum(x) / n",
    symbols=_BAR | {"x": "x_i"},
    where={"mean": "mean", "x": "each value", "n": "number of values"},
)
DEVIATION = Formula("Deviation", "deviation = x - mean", symbols=_BAR)
SQUARE = Formula("Square", "square = deviation^2")
SUM_OF_SQUARES = Formula("Sum of squares", "SS = sum(square)")
SAMPLE_SD = Formula(
    "Sample standard deviation",
    "s = sqrt(SS / (n - 1))",
    where={"SS": r"$\sum (x_i - \bar{x})^2$", "n": "number of values"},
    mistakes=[
        Mistake("divided by n, not n − 1", "sqrt(SS / n)"),
        Mistake(_USED_VARIANCE, "SS / (n - 1)"),
    ],
)
POPULATION_SD = Formula(
    "Population standard deviation",
    "s = sqrt(SS / n)",
    symbols={"s": r"\sigma"},
    where=SAMPLE_SD.where,
    mistakes=[
        Mistake("divided by n − 1, not n", "sqrt(SS / (n - 1))"),
        Mistake(_USED_VARIANCE, "SS / n"),
    ],
)
Z_SCORE = Formula(
    "z-score",
    "z = (x - mean) / s",
    symbols=_BAR,
    where={"z": "z-score", "x": "raw value", "mean": "mean", "s": "standard deviation (SD)"},
)
MIN_MAX = Formula(
    "Min-max score",
    "scaled = (x - low) / (high - low)",
    symbols=_ENDS,
    where={"scaled": "min-max score", "x": "raw value", "low": "smallest value", "high": "largest"},
    mistakes=[Mistake("divided by the maximum, not the range", "(x - low) / high")],
)
FROM_Z = Formula(
    "Raw value from a z-score",
    "raw = mean + z * s",
    symbols=_BAR | {"raw": "x"},
    where={"z": "z-score", "raw": "raw value", "mean": "mean", "s": "standard deviation (SD)"},
    mistakes=[
        Mistake("did not add the mean back", "z * s"),
        Mistake("went to the wrong side of the mean", "mean - z * s"),
        Mistake("added the mean before multiplying by the SD", "(z + mean) * s"),
    ],
)
FROM_MIN_MAX = Formula(
    "Raw value from a min-max score",
    "raw = low + scaled * (high - low)",
    symbols=_ENDS | {"raw": "x"},
    where={
        "scaled": "min-max score",
        "raw": "raw value",
        "low": "smallest value",
        "high": "largest",
    },
    mistakes=[
        Mistake("did not add the minimum back", "scaled * (high - low)"),
        Mistake("multiplied by the maximum, not the range", "low + scaled * high"),
    ],
)

BACKWARDS = Mistake("subtracted the value from the mean", "(mean - x) / s")
BY_VARIANCE = Mistake("divided by the variance, not the SD", "(x - mean) / s^2")
KEEPS_MINIMUM = Mistake("did not subtract the minimum", "x / (high - low)")


@dataclass(frozen=True)
class Summary:
    """The figures by which a variable is scaled."""

    mean: Number
    sd: Number
    low: Number
    high: Number


def sum_of_squares(
    work: Working, values: Sequence[Number], mean: Number, header: Sequence[str], *, of: str = ""
) -> Number:
    """Step `SS`, with a table of the values, their deviations and the squares."""
    deviations = work.column(DEVIATION, of=of, x=values, mean=mean)
    squares = work.column(SQUARE, of=of, deviation=deviations)
    total = work.step(SUM_OF_SQUARES, of=of, square=squares, shown=False)
    rows = zip(values, deviations, squares, strict=True)
    caption = f"Deviations from the mean, {of}" if of else ""
    work.table(header, rows, caption=caption, footer=["Total, SS", "", total])
    return total


def mean_and_sd(
    work: Working, values: Sequence[Number], *, of: str = "", sd: Convention = "sample"
) -> tuple[Number, Number]:
    """Steps `mean`, `SS` and `s`, with the table of deviations."""
    mean = work.step(MEAN, of=of, x=values, n=len(values))
    header = ["$x$", r"$x - \bar{x}$", r"$(x - \bar{x})^2$"]
    total = sum_of_squares(work, values, mean, header, of=of)
    formula = SAMPLE_SD if sd == "sample" else POPULATION_SD
    return mean, work.step(formula, of=of, SS=total, n=len(values))


def z_score(
    work: Working, values: Sequence[Number], x: Number, sd: Convention = "sample"
) -> Number:
    """Step `z`: where `x` stands among `values`."""
    mean, spread = mean_and_sd(work, values, sd=sd)
    symbols = POPULATION_SD.symbols if sd == "population" else None
    return work.step(Z_SCORE, symbols=symbols, x=x, mean=mean, s=spread, mistakes=[BACKWARDS])


def ends(work: Working, values: Sequence[Number], *, of: str = "") -> tuple[Number, Number]:
    """Steps `low` and `high`."""
    key, tail = (f":{of}", f", {of}") if of else ("", "")
    return (
        work.find(f"low{key}", min(values), label=f"Minimum{tail}", symbol=_ENDS["low"]),
        work.find(f"high{key}", max(values), label=f"Maximum{tail}", symbol=_ENDS["high"]),
    )


def min_max(work: Working, values: Sequence[Number], x: Number, *, of: str = "") -> Number:
    """Step `scaled`: how far `x` lies from the smallest of `values` towards the largest."""
    low, high = ends(work, values, of=of)
    return work.step(MIN_MAX, of=of, x=x, low=low, high=high, mistakes=[KEEPS_MINIMUM])


def raw_values(work: Working, summary: Summary, z: Number, scaled: Number) -> None:
    """Steps `raw:z` and `raw:minmax`: each score, back in the variable's own units."""
    work.step(FROM_Z, of="z", label=FROM_Z.title, mean=summary.mean, s=summary.sd, z=z)
    work.step(
        FROM_MIN_MAX,
        of="minmax",
        label=FROM_MIN_MAX.title,
        low=summary.low,
        high=summary.high,
        scaled=scaled,
    )


def new_observation(work: Working, x: Number, training: Summary, batch: Summary) -> None:
    """Steps `z` and `scaled`, by the training figures. A score is not clipped to 0 or 1."""
    own_figures = Mistake("used the new data's figures, not the training figures")
    used = batch if work.makes(own_figures) else training
    work.say("The model learnt on the training scale, so new values take the training figures.")
    work.step(Z_SCORE, x=x, mean=used.mean, s=used.sd, mistakes=[BACKWARDS, BY_VARIANCE])
    work.step(MIN_MAX, x=x, low=used.low, high=used.high, mistakes=[KEEPS_MINIMUM])


def standardize(
    work: Working,
    values: Sequence[Number],
    method: Method,
    *,
    of: str = "",
    sd: Convention = "sample",
    first: str = "",
) -> list[Number]:
    """A whole column, scaled by its own figures. Steps `z:1`… or `scaled:1`…, not yet shown.

    Given the name of the `first` row, it writes that row's line out as an example.
    """
    if min(values) == max(values):
        raise Degenerate(
            f'the column "{of}" is constant, so it has no spread to scale by. Leave it out'
        )
    figures: dict[str, Any]
    if method == "minmax":
        low, high = ends(work, values, of=of)
        formula, figures = MIN_MAX, {"low": low, "high": high}
    else:
        mean, spread = mean_and_sd(work, values, of=of, sd=sd)
        formula, figures = Z_SCORE, {"mean": mean, "s": spread}
    if first:
        symbols = POPULATION_SD.symbols if sd == "population" else None
        work.step(formula, of=f"{of}, row {first}", symbols=symbols, x=values[0], **figures)
    return work.column(formula, of=of, x=values, **figures)


def standardize_table(
    work: Working,
    labels: Sequence[str],
    columns: Mapping[str, Sequence[Number]],
    method: Scale,
    *,
    sd: Convention = "sample",
) -> list[tuple[Number, ...]]:
    """Every column scaled, and shown. Gives the rows: as they are, if `method` is "none"."""
    if method == "none":
        return list(zip(*columns.values(), strict=True))
    scaled = [
        standardize(work, values, method, of=name, sd=sd, first=labels[0])
        for name, values in columns.items()
    ]
    rows = list(zip(*scaled, strict=True))
    rule = r"$z = (x - \bar{x}) / s$" if sd == "sample" else r"$z = (x - \bar{x}) / \sigma$"
    if method == "minmax":
        rule = r"$x' = (x - x_{\min}) / (x_{\max} - x_{\min})$"
    work.matrix(list(columns), labels, rows, f"Scaled by {rule}")
    return rows
