"""Cross-validation of a least-squares fit, scored by the mean of all held-out squared errors.

Folds are consecutive blocks of rows. If they cannot be equal, the first ones have one row more.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from quizsmith.methods.errors import MSE, TOTAL_SQUARED
from quizsmith.methods.fitting import Column, Fit, least_squares
from quizsmith.methods.regression_summary import INTERCEPT_NAME
from quizsmith.methods.scaling import SQUARE
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, show
from quizsmith.working.sheet import Working

if TYPE_CHECKING:
    from quizsmith.working.arrays import Array

_LEAST_LEFT = 1e-3
"""Where 1 − leverage is smaller, dividing by it would cost digits, so the fold is refitted."""

_POOLED = "Mean of the squared held-out errors"
_TRAINING = Mistake("used the training MSE")
_LARGEST = Mistake("picked the largest error")
_FULL_LINE = Mistake("predicted from the line fitted to all the rows")

TRAINING_SIZE = Formula(
    "Rows in each fit",
    "rows = n - n / k",
    symbols={"rows": r"n_{\text{train}}"},
    mistakes=[
        Mistake("gave the size of the held-out fold", "n / k"),
        Mistake("held out one row, not one fold", "n - 1"),
        Mistake("held out k rows, not one fold", "n - k"),
    ],
)
K_FOLD = Formula(
    "k-fold estimate of the test MSE",
    "CV = sum(MSE) / k",
    symbols={"MSE": r"\text{MSE}_j"},
    where={
        "CV": "estimated test MSE",
        "MSE": "MSE on held-out fold $j$",
        "k": "number of equal folds",
    },
    mistakes=[
        Mistake("added up, but did not average", "sum(MSE)"),
        Mistake("divided by k − 1, not k", "sum(MSE) / (k - 1)"),
    ],
)
LINE_ERROR = Formula(
    "Held-out error",
    "d = y - (b0 + b1 * x)",
    mistakes=[Mistake("subtracted the observed value from the prediction", "b0 + b1 * x - y")],
)
LEVERAGE_ERROR = Formula(
    "Held-out error from leverage",
    "d = e / (1 - h)",
    mistakes=[
        Mistake("used the residual as it stands", "e"),
        Mistake("multiplied by 1 − h", "e * (1 - h)"),
        Mistake("divided by h, not 1 − h", "e / h"),
    ],
)


@dataclass(frozen=True)
class Validation:
    mse: Number
    fold_mse: list[float]
    training_mse: float


def compare_models(
    work: Working,
    n: int,
    folds: Mapping[str, Sequence[Number]],
    training: Mapping[str, Number],
    first: str,
) -> None:
    """Steps `rows`, `CV:model` (from `first` on) and `best`, given the MSEs on equal folds."""
    k = len(folds[first])
    work.step(TRAINING_SIZE, n=n, k=k)
    scores: dict[str, Number] = dict.fromkeys(folds, 0)
    for model in sorted(folds, key=lambda model: model != first):
        used = [training[model]] * k if work.makes(_TRAINING) else folds[model]
        scores[model] = work.step(K_FOLD, of=model, label=model, MSE=used, k=k)
    because = "its cross-validated MSE is the smallest"
    work.best("best", scores, min, label="Choice", because=because, reversed_by=_LARGEST)


def from_lines(
    work: Working,
    points: Sequence[Sequence[Number]],
    lines: Sequence[Sequence[Number]],
    full: Sequence[Number],
    first: int,
) -> Number:
    """Steps `d`, for row `first`, and `MSE`. Each line, (b₀, b₁), is fitted without its point."""
    x, y = zip(*points, strict=True)
    b0, b1 = zip(*([full] * len(points) if work.makes(_FULL_LINE) else lines), strict=True)
    return _leave_one_out(work, LINE_ERROR, first, {"x": x, "y": y, "b0": b0, "b1": b1})


def from_leverages(
    work: Working, residuals: Sequence[Number], leverages: Sequence[Number], first: int
) -> Number:
    """Steps `d`, for row `first`, and `MSE`, with no refitting."""
    return _leave_one_out(work, LEVERAGE_ERROR, first, {"e": residuals, "h": leverages})


def cross_validate(
    work: Working,
    response: str,
    labels: Sequence[str],
    y: Column,
    predictors: Mapping[str, Column],
    k: int,
    row_numbers: Sequence[int] = (),
) -> Validation:
    """Step `MSE`, for the regression of the column named `response`, in `k` folds."""
    import numpy as np

    observed, n = np.asarray(y, dtype=float), len(y)
    if not 2 <= k <= n:
        raise Degenerate(f"{n:,} rows cannot be cut into {k:,} folds. Use from 2 to {n:,}")
    if observed.min() == observed.max():
        raise Degenerate(f'the response "{response}" is constant, so there is nothing to predict')
    columns = {name: np.asarray(column, dtype=float) for name, column in predictors.items()}
    fit, edges = least_squares(observed, columns), _edges(n, k)
    errors = held_out_errors(observed, columns, fit, k, row_numbers)
    work.say(
        f"Each {'row' if k == n else f'of {k:,} folds of consecutive rows'} is held out in turn, "
        "and predicted by a least-squares fit to the other rows."
    )
    example, _ = _refit(observed, columns, edges, 0, row_numbers)
    work.table(
        ["Term", "Coefficient"],
        zip([INTERCEPT_NAME, *example.names], example.coefficients.tolist(), strict=True),
        caption=f"The first fit, without {_rows(edges, 0, row_numbers)}",
    )
    cells = np.array([observed, observed - errors, errors, errors**2]).T.tolist()
    work.table(
        ["Row", "$y$", r"$\hat{y}$", r"$d = y - \hat{y}$", "$d^2$"],
        ([label, *row] for label, row in zip(labels, cells, strict=True)),
        caption="Held-out predictions",
    )
    sums = np.add.reduceat(errors**2, edges[:-1])
    fold_mse = (sums / np.diff(edges)).tolist()
    if k < n:
        by_fold = enumerate(zip(sums.tolist(), fold_mse, strict=True))
        work.table(
            ["Fold", "Held out", r"$\sum d^2$", "MSE"],
            ([str(fold + 1), _rows(edges, fold, row_numbers), *scores] for fold, scores in by_fold),
        )
    total = work.find(
        "SSE", float(sums.sum()), label="Squared errors", how="Add up $d^2$", symbol=r"\text{SSE}"
    )
    mse = work.step(MSE, label=_POOLED, SSE=total, n=n)
    training = fit.rss / n if fit.rss > fit.noise else 0.0
    work.say(
        f'A prediction of "{response}" for a new row is typically off by about '
        f"{show(float(mse) ** 0.5)}. The training MSE, from the fit to all rows, is "
        f"{show(training)}."
    )
    return Validation(mse, fold_mse, training)


def held_out_errors(
    y: Array, predictors: Mapping[str, Array], fit: Fit, k: int, row_numbers: Sequence[int] = ()
) -> Array:
    """Each row's error when its fold is held out. `fit` is the fit to all rows.

    A fold's errors are (I − H)⁻¹e, for its residuals e and its block H of the hat matrix, so
    one decomposition serves any number of folds.
    """
    import numpy as np

    n, edges = len(y), _edges(len(y), k)
    if n - edges[1] <= len(predictors):
        raise Degenerate(
            f"holding out a fold leaves {n - edges[1]} of the {n} rows, too few to fit "
            f"{len(predictors) + 1} coefficients. Use fewer terms{', or more folds' * (k < n)}"
        )
    basis, errors = _basis(predictors), np.empty(n)
    for begin, end in pairwise(sorted({0, n % k, k})):
        rows, count = slice(edges[begin], edges[end]), end - begin
        blocks = basis[rows].reshape(count, -1, basis.shape[1])
        u, singular, _ = np.linalg.svd(blocks, full_matrices=False)
        left = 1 - singular**2
        e = fit.residuals[rows].reshape(count, -1, 1)
        gain = singular**2 / np.maximum(left, _LEAST_LEFT)
        errors[rows] = (e + u @ (gain[..., None] * (u.swapaxes(1, 2) @ e))).ravel()
        for fold in begin + np.flatnonzero(left.min(axis=1) < _LEAST_LEFT):
            held = slice(edges[fold], edges[fold + 1])
            _, errors[held] = _refit(y, predictors, edges, int(fold), row_numbers)
    return errors if fit.rss > fit.noise else np.zeros(n)


def leverages(predictors: Mapping[str, Column]) -> list[float]:
    """The diagonal of the hat matrix."""
    return [float(row @ row) for row in _basis(predictors)]


def _basis(predictors: Mapping[str, Column]) -> Array:
    """Orthonormal columns that span the intercept and the predictors."""
    import numpy as np

    design = np.array(list(predictors.values()), dtype=float).T
    centred = design - design.mean(axis=0)
    return np.asarray(np.linalg.qr(np.column_stack([np.ones(len(design)), centred]))[0], float)


def _edges(n: int, k: int) -> list[int]:
    return [fold * (n // k) + min(fold, n % k) for fold in range(k + 1)]


def _rows(edges: Sequence[int], fold: int, row_numbers: Sequence[int]) -> str:
    numbers = row_numbers or range(1, edges[-1] + 1)
    first, last = numbers[edges[fold]], numbers[edges[fold + 1] - 1]
    return f"row {first}" if first == last else f"rows {first} to {last}"


def _refit(
    y: Array,
    predictors: Mapping[str, Array],
    edges: Sequence[int],
    fold: int,
    row_numbers: Sequence[int],
) -> tuple[Fit, Array]:
    """The fit without a fold, and its errors on that fold."""
    import numpy as np

    held = slice(edges[fold], edges[fold + 1])
    kept = {name: np.delete(column, held) for name, column in predictors.items()}
    try:
        fit = least_squares(np.delete(y, held), kept)
    except Degenerate as fault:
        advice = ", or shuffle the rows if they are sorted" * (held.stop - held.start > 1)
        raise Degenerate(f"without {_rows(edges, fold, row_numbers)}, {fault}{advice}") from None
    centred = np.array([predictors[name][held] - kept[name].mean() for name in kept])
    return fit, y[held] - np.delete(y, held).mean() - fit.coefficients[1:] @ centred


def _leave_one_out(
    work: Working, formula: Formula, first: int, columns: Mapping[str, Any]
) -> Number:
    own = {name: column[first] for name, column in columns.items()}
    example = work.step(formula, label=f"Held-out error of row {first + 1}", **own)
    errors = work.column(formula, **columns)
    errors[first] = example
    squares = work.column(SQUARE, deviation=errors)
    total = work.step(TOTAL_SQUARED, square=squares, shown=False)
    work.table(
        ["Row", "Held-out error, $d$", "$d^2$"],
        zip(map(str, range(1, len(errors) + 1)), errors, squares, strict=True),
        footer=["Total, SSE", "", total],
    )
    return work.step(MSE, label=_POOLED, SSE=total, n=len(errors))
