"""The solvers that a TOML question can name alone. Values go to parameters by name."""

from collections.abc import Callable, Sequence

from quizsmith.methods import classification, distance, errors, line_fit, scaling, trees
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

Numbers = Sequence[Number]


def _min_max(work: Working, values: Numbers, x: Number) -> None:
    low, high = scaling.ends(work, values)
    work.step(scaling.MIN_MAX, x=x, low=low, high=high, mistakes=[scaling.KEEPS_MINIMUM])


def _manhattan(work: Working, x: Numbers, y: Numbers) -> None:
    work.step(distance.MANHATTAN, x=x, y=y)


def _least_squares(work: Working, x: Numbers, y: Numbers) -> None:
    line = line_fit.fit_line(work, x, y)
    line_fit.goodness(work, y, line_fit.residual_sum(work, line, x, y), 1)


def _errors(work: Working, actual: Numbers, predicted: Numbers) -> None:
    errors.error_measures(work, actual, predicted, [str(n + 1) for n in range(len(actual))])


def _confusion(work: Working, tp: Number, fp: Number, fn: Number, tn: Number) -> None:
    classification.rates(work, classification.Counts(int(tp), int(fp), int(fn), int(tn)))


def _impurity(work: Working, counts: Numbers) -> None:
    trees.impurities(work, {f"class {n}": int(count) for n, count in enumerate(counts, start=1)})


def _sd(work: Working, values: Numbers) -> None:
    scaling.mean_and_sd(work, values)


def _z_score(work: Working, values: Numbers, x: Number) -> None:
    scaling.z_score(work, values, x)


METHODS: dict[str, Callable[..., object]] = {
    "sd": _sd,
    "z-score": _z_score,
    "min-max": _min_max,
    "euclidean": distance.euclidean_in_steps,
    "manhattan": _manhattan,
    "minkowski": distance.minkowski_in_steps,
    "least-squares": _least_squares,
    "errors": _errors,
    "confusion": _confusion,
    "impurity": _impurity,
}
