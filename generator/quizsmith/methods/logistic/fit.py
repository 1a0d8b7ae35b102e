"""Logistic regression by maximum likelihood, with no penalty. Tests are Wald's, and two-sided.

Each Newton step is taken in a basis that QR makes orthonormal under the current weights, so that
ill-conditioned data keeps its digits. Separation is judged from the predictors, and never from how
near a fitted probability is to 0 or 1.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from quizsmith.methods.fitting import least_squares
from quizsmith.methods.regression_summary import INTERCEPT_NAME
from quizsmith.working.arrays import Array
from quizsmith.working.numbers import Degenerate, show
from quizsmith.working.sheet import Working
from quizsmith.working.text import first_few, listed

_MOST_STEPS = 100
_MOST_HALVINGS = 60
_SETTLED = 1e-5
"""Newton's method squares its error, so a last step this small leaves about 1e-10."""
_SINGULAR = 1e-13
_CERTAIN = 20
"""A row whose log-odds favour its own class by more than this has next to no weight in the fit."""
_BATCH = 1000
_ON_THE_PLANE = 1e-7
"""How far the linear programme's own solver lets a margin fall below 0."""
_MOST_NAMED = 6
_LARGEST_EXPONENT = 18


@dataclass(frozen=True)
class Fit:
    """Coefficients come intercept first. `deviances` has one for the start and one a step."""

    coefficients: Array
    std_errors: Array
    log_odds: Array
    deviances: list[float]


def maximum_likelihood(
    positive: Sequence[bool], predictors: Mapping[str, Array], row_numbers: Sequence[int] = ()
) -> Fit:
    """Needs rows of both classes. Raises `Degenerate` if no finite coefficients fit best."""
    signs = np.where(positive, 1.0, -1.0)
    least_squares(signs, predictors)  # It names constant and collinear columns.
    _check_columns(predictors, signs, ties=False)
    columns = np.column_stack(list(predictors.values()))
    # Unlike the mean, the median stays among the data when one value is wild.
    centres = np.median(columns, axis=0)
    design = np.column_stack([np.ones(len(signs)), columns - centres])
    uncentre = np.eye(design.shape[1])
    uncentre[0, 1:] = -centres
    names = [f'"{name}"' for name in predictors]
    fit = _newton(design, signs, uncentre, names)
    # A settled fit proves that the classes overlap, if its uncertain rows fix every coefficient.
    if fit is None or _whitener(design[signs * fit.log_odds < _CERTAIN], 1e-10) is None:
        _check_columns(predictors, signs, ties=True)
        _check_combinations(design, signs, names, row_numbers or range(1, len(signs) + 1))
    if fit is None:
        raise Degenerate(
            f"the fit on {_some(names)} does not settle: the data are too near separation or "
            "collinearity to fix every coefficient. Use fewer terms or more rows"
        )
    return fit


def summarise(
    work: Working,
    positive: Sequence[bool],
    predictors: Mapping[str, Array],
    row_numbers: Sequence[int] = (),
) -> dict[str, object]:
    """Fit, show the steps and the tests, and give the results by name."""
    numbers = row_numbers or range(1, len(positive) + 1)
    fit = maximum_likelihood(positive, predictors, numbers)
    work.say(
        r"The model is $\ln(p / (1 - p)) = b_0 + \sum b_j x_j$, where $p$ is the probability of "
        r"the positive class, $y = 1$. Starting from the intercept alone, each Newton step adds "
        r"$(X^T W X)^{-1} X^T (y - p)$ to the coefficients, where $W$ holds the weights "
        r"$p(1 - p)$. A step is halved if it would raise the deviance, which is $-2$ times the "
        "log-likelihood."
    )
    work.table(["Step", "Deviance"], enumerate(fit.deviances))
    probabilities = _logistic(fit.log_odds).tolist()
    work.table(
        ["Row", "$y$", "Log-odds", "$p$"],
        (
            [numbers[row], int(positive[row]), z, _chance(probabilities[row])]
            for row, z in enumerate(fit.log_odds.tolist())
        ),
        caption="Fitted probabilities",
    )
    b, errors = fit.coefficients.tolist(), fit.std_errors.tolist()
    z = (fit.coefficients / fit.std_errors).tolist()
    tails = [math.erfc(abs(value) / math.sqrt(2)) for value in z]
    work.say(
        r"Each SE is the square root of the term's entry on the diagonal of $(X^T W X)^{-1}$. "
        r"Then $z = b / \text{SE}$, and its p-value is two-sided."
    )
    work.table(
        ["Term", "$b$", "SE", "$z$", "p-value"],
        zip([INTERCEPT_NAME, *predictors], b, errors, z, map(_chance, tails), strict=True),
        caption="Coefficients",
    )
    work.table(["Term", "Odds ratio, $e^b$"], zip(predictors, map(_ratio, b[1:]), strict=True))
    work.say(
        "One more unit of a term, with the other terms held fixed, multiplies the odds of the "
        "positive class by its odds ratio."
    )
    return {
        "coefficients": b,
        "std_errors": errors,
        "z": z,
        "p": tails,
        "deviance": fit.deviances[-1],
        "null_deviance": fit.deviances[0],
        "probabilities": probabilities,
    }


def _newton(design: Array, signs: Array, uncentre: Array, names: Sequence[str]) -> Fit | None:
    """None if the log-odds never settle."""
    b = np.zeros(design.shape[1])
    b[0] = math.log(np.sum(signs > 0) / np.sum(signs < 0))
    log_odds = design @ b
    deviances = [_deviance(signs * log_odds)]
    is_settled = False
    for _ in range(_MOST_STEPS):
        margins = signs * log_odds
        if margins.min() > 1:
            raise _separation("complete", f"a combination of {_some(names)} splits the classes")
        misfit = _logistic(-margins)
        whitener = _whitener(design * np.sqrt(misfit * _logistic(margins))[:, None], _SINGULAR)
        if whitener is None:
            return None
        if is_settled:
            errors = np.linalg.norm(uncentre @ whitener, axis=1)
            return Fit(uncentre @ b, errors, log_odds, deviances)
        basis = design @ whitener
        step = basis.T @ (signs * misfit)
        change = basis @ step
        is_settled = bool(np.all(np.abs(change) < _SETTLED * (1 + np.abs(log_odds))))
        for halvings in range(_MOST_HALVINGS):
            share = 0.5**halvings
            deviance = _deviance(margins + share * signs * change)
            if deviance <= deviances[-1] * (1 + 1e-10):
                break
        else:
            return None
        b += share * whitener @ step
        log_odds = log_odds + share * change
        deviances.append(deviance)
    return None


def _whitener(matrix: Array, tolerance: float) -> Array | None:
    """What makes the columns orthonormal; None if they are dependent to within `tolerance`."""
    lengths = np.linalg.norm(matrix, axis=0)
    if len(matrix) < len(lengths) or lengths.min() < 1e-140:
        return None
    r = np.linalg.qr(matrix / lengths, mode="r")
    if np.abs(np.diag(r)).min() < tolerance:
        return None
    return np.asarray(np.linalg.inv(r) / lengths[:, None])


def _check_columns(predictors: Mapping[str, Array], signs: Array, *, ties: bool) -> None:
    """Seek one column that splits the classes; with `ties`, they may share a value."""
    for name, values in predictors.items():
        for sign, side in ((-1, "negative"), (1, "positive")):
            top, bottom = values[signs == sign].max(), values[signs != sign].min()
            if top < bottom or (ties and top == bottom):
                raise _separation(
                    "complete" if top < bottom else "quasi-complete",
                    f'"{name}" is at most {top:.15g} in every {side} row, and at least '
                    f"{bottom:.15g} in every other row",
                )


def _check_combinations(
    design: Array, signs: Array, names: Sequence[str], row_numbers: Sequence[int]
) -> None:
    """Konis's linear programme: seek a hyperplane with no row on its wrong side."""
    lengths = np.linalg.norm(design, axis=0)
    q, r = np.linalg.qr(design / lengths)
    sides = q * signs[:, None] * math.sqrt(len(signs))
    normal = _best_hyperplane(sides)
    if normal is not None and (margins := sides @ normal).max() > 1e-3:
        weights = np.abs(np.linalg.solve(r, normal))[1:]
        used = [name for name, w in zip(names, weights, strict=True) if w > 1e-8 * weights.max()]
        raise _separation(
            "quasi-complete",
            f"a combination of {_some(used)} tells the class of some rows for certain, such as "
            f"row {row_numbers[margins.argmax()]}, and puts no row on the wrong side",
        )


def _best_hyperplane(sides: Array) -> Array | None:
    """The normal with the largest total margin and no negative one; None if the solver fails.

    A programme with every row of a long table would not fit in memory. So rows join it in
    batches, those furthest on the wrong side first, until none is left there.
    """
    from scipy.optimize import linprog

    cost, rows = -sides.sum(axis=0), np.arange(min(len(sides), _BATCH))
    while True:
        normal = linprog(cost, A_ub=-sides[rows], b_ub=np.zeros(len(rows)), bounds=(-1, 1)).x
        if normal is None:
            return None
        margins = sides @ normal
        margins[rows] = 0
        worst = np.argsort(margins)[:_BATCH]
        wrong = worst[margins[worst] < -_ON_THE_PLANE]
        if not len(wrong):
            return np.asarray(normal)
        rows = np.append(rows, wrong)


def _separation(kind: str, cause: str) -> Degenerate:
    return Degenerate(
        f"there is {kind} separation: {cause}. Larger coefficients always fit better, so no "
        "estimates exist. Leave out a term, merge rare levels or add rows"
    )


def _some(names: Sequence[str]) -> str:
    return listed(first_few(names, _MOST_NAMED) if len(names) > _MOST_NAMED + 1 else names)


def _logistic(log_odds: Array) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))


def _deviance(margins: Array) -> float:
    return 2 * float(np.logaddexp(0, -margins).sum())


def _chance(p: float) -> str:
    """Rounding must not make a probability look like a certainty."""
    return "below 0.0001" if p < 0.0001 else "over 0.9999" if p > 0.9999 else show(p)


def _ratio(b: float) -> str:
    if abs(b) > _LARGEST_EXPONENT:
        return "over 10⁷" if b > 0 else "below 10⁻⁷"
    return show(math.exp(b))
