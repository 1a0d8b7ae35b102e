"""Ridge and lasso fits, which minimise RSS + λΣb² and RSS + λΣ|b| with a free intercept.

Predictors are standardised by the sample SD, and slopes are given on that scale.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from quizsmith.methods.fitting import Column
from quizsmith.methods.shrinkage import Method
from quizsmith.working.arrays import Array
from quizsmith.working.numbers import Degenerate

_MOST_SWEEPS = 10_000
_SETTLED = 1e-10


def z_scores(name: str, column: Column) -> Array:
    values = np.asarray(column, dtype=float)
    if values.min() == values.max():
        raise Degenerate(f'"{name}" is constant, so it cannot be standardised. Leave it out')
    scores: Array = (values - values.mean()) / values.std(ddof=1)
    return scores


class PenalisedFit:
    """One data set, ready to be fitted at any λ."""

    def __init__(self, y: Column, predictors: Mapping[str, Column]) -> None:
        response = np.asarray(y, dtype=float)
        self.intercept = float(response.mean())
        self._y = response - self.intercept
        self._x = np.array([z_scores(name, column) for name, column in predictors.items()]).T
        self._gram = self._x.T @ self._x
        self._products = self._x.T @ self._y

    @property
    def lasso_cutoff(self) -> float:
        """The least λ at which every lasso slope is zero."""
        return 2 * float(np.abs(self._products).max())

    def slopes(self, method: Method, lam: float) -> list[float]:
        if method == "lasso":
            return self._descend(lam)
        penalised = self._gram + lam * np.eye(len(self._gram))
        return [float(b) for b in np.linalg.lstsq(penalised, self._products, rcond=None)[0]]

    def rss(self, intercept: float, slopes: Sequence[float]) -> float:
        residuals = self._y + self.intercept - intercept - self._x @ np.array(slopes)
        return float(residuals @ residuals)

    def _descend(self, lam: float) -> list[float]:
        """Coordinate descent: each slope in turn takes its one-predictor closed form."""
        gram, products = self._gram.tolist(), self._products.tolist()
        slopes = [0.0] * len(products)
        for _ in range(_MOST_SWEEPS):
            moved = 0.0
            for j, row in enumerate(gram):
                others = sum(row[k] * b for k, b in enumerate(slopes) if k != j)
                left = products[j] - others
                new = math.copysign(max(abs(left) - lam / 2, 0), left) / row[j]
                moved, slopes[j] = max(moved, abs(new - slopes[j])), new
            if moved <= _SETTLED * max(map(abs, slopes)):
                return slopes
        raise Degenerate("the lasso does not settle: the predictors are too nearly collinear")
