"""Least squares by QR on centred, scaled columns, so that ill-conditioned data keeps its digits."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from quizsmith.working.numbers import Degenerate, Number
from quizsmith.working.text import listed

if TYPE_CHECKING:
    from quizsmith.working.arrays import Array

Column: TypeAlias = "Sequence[Number] | Array"

_COLLINEAR = 1e-10
_ROUNDING = 64 * sys.float_info.epsilon
_LARGEST = 1e70
"""Beyond this, or its reciprocal, products of sums of squares leave floating point's range."""


@dataclass(frozen=True)
class Fit:
    """Coefficients come intercept first, then in the order of `names`."""

    names: tuple[str, ...]
    coefficients: Array
    unscaled_variances: Array
    """The diagonal of (X'X)⁻¹: times RSE², each is a squared standard error."""
    residuals: Array
    rss: float
    tss: float
    noise: float = 0
    """A sum of squares no larger than this is only rounding error."""

    @property
    def n(self) -> int:
        return len(self.residuals)

    @property
    def residual_df(self) -> int:
        return self.n - len(self.coefficients)


def least_squares(y: Column, predictors: Mapping[str, Column]) -> Fit:
    """Fit `y` on an intercept and `predictors`. Collinear ones are named in a `Degenerate`."""
    import numpy as np

    response = np.asarray(y, dtype=float)
    names, n = tuple(predictors), len(response)
    if n <= len(names):
        raise Degenerate(
            f"{n} rows cannot fit {len(names) + 1} coefficients. Use fewer predictors or more rows"
        )
    quoted = [f'"{name}"' for name in names]
    design = np.array([np.asarray(c, dtype=float) for c in predictors.values()]).reshape(-1, n).T
    for title, values in [("the response", response), *zip(quoted, design.T, strict=True)]:
        if (top := np.abs(values).max()) and not 1 / _LARGEST < top < _LARGEST:
            raise Degenerate(f"{title} is too {'large' if top > 1 else 'small'} to fit. Rescale it")
    means = design.mean(axis=0)
    centred = design - means
    spreads = np.linalg.norm(centred, axis=0)
    noise = _ROUNDING * np.linalg.norm(design, axis=0)
    for name, spread, floor in zip(names, spreads, noise, strict=True):
        if spread <= floor:
            raise Degenerate(f'"{name}" is constant, so it has no slope. Leave it out')
    q, r = np.linalg.qr(centred / spreads)
    for index, name in enumerate(names):
        if abs(r[index, index]) < max(_COLLINEAR, noise[index] / spreads[index]):
            weights = np.linalg.solve(r[:index, :index], r[:index, index])
            others = [other for other, w in zip(quoted, weights, strict=False) if abs(w) > 1e-6]
            raise Degenerate(
                f'"{name}" is collinear with {listed(others)}: it is a linear function of '
                f"{'them' if len(others) > 1 else 'it'}. Leave one out"
            )
    deviations = response - response.mean()
    projected = q.T @ deviations
    inverse = np.linalg.inv(r) / spreads[:, None]
    slopes = inverse @ projected
    residuals = deviations - q @ projected
    variances = [1 / n + np.sum((means @ inverse) ** 2), *np.sum(inverse**2, axis=1)]
    return Fit(
        names,
        np.array([response.mean() - means @ slopes, *slopes]),
        np.array(variances),
        residuals,
        float(residuals @ residuals),
        float(deviations @ deviations),
        float(_ROUNDING * np.linalg.norm(response) + np.abs(slopes) @ noise) ** 2,
    )
