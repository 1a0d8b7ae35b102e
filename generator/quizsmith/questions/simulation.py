"""Simulated points and fits, for questions that are read from a plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from quizsmith.questions.draw import Draw
from quizsmith.questions.stories import Measure
from quizsmith.working.numbers import Exact, rounded

Point = tuple[float, float]

_BANDS, _PER_BAND = 8, 6
_NOISE = 0.095
"""The SD of the noise about a trend, as a share of its whole rise or fall."""


@dataclass(frozen=True)
class PolynomialFit:
    """A curve to draw, and its mean squared errors to one decimal place."""

    curve: list[Point]
    training: Exact
    test: Exact

    @property
    def turns(self) -> int:
        rises = [after[1] > before[1] for before, after in pairwise(self.curve)]
        return sum(first != second for first, second in pairwise(rises))


def polynomial_fits(
    draw: Draw,
    measure: Measure,
    response: Measure,
    *,
    degrees: Sequence[int],
    n: int,
    is_straight: bool = False,
) -> tuple[list[Point], list[PolynomialFit]]:
    """`n` points about a trend, and a least-squares fit of each degree.

    The trend levels off, unless it `is_straight`.
    """
    import numpy as np

    even = np.append(np.linspace(0, 1, n), draw.rng.uniform(size=500))
    # Points a little closer together at the ends keep a wavy fit on the page.
    shares = 0.85 * even + 0.15 * (1 - np.cos(np.pi * even)) / 2
    x = np.round(measure.low + shares * (measure.high - measure.low))
    along = (x - measure.low) / (measure.high - measure.low)
    bend = 1 - along if is_straight else np.exp(-draw.rng.uniform(4.5, 6) * along)
    height = (1 - bend if measure.effect > 0 else bend) + draw.rng.normal(0, _NOISE, len(x))
    y = np.round(response.low + (0.25 + 0.5 * height) * (response.high - response.low))
    grid = np.linspace(measure.low, measure.high, 81)
    fits = []
    for degree in degrees:
        fitted = np.polynomial.Polynomial.fit(x[:n], y[:n], degree)
        errors = (rounded(float(e.mean()), 1) for e in np.split((y - fitted(x)) ** 2, [n]))
        curve = list(zip(grid.tolist(), fitted(grid).tolist(), strict=True))
        fits.append(PolynomialFit(curve, *errors))
    return list(zip(x[:n].tolist(), y[:n].tolist(), strict=True)), fits


def residual_cloud(draw: Draw, shape: str, lines: int) -> tuple[tuple[int, int], list[Point]]:
    """Least-squares residuals on a grid `lines` wide: one point on a crossing, then the rest.

    The `shape` is "even", "curve", "funnel" or "outlier". They reach about 6 lines up and down.
    """
    import numpy as np

    n = _BANDS * _PER_BAND
    place = (np.arange(n) + draw.rng.uniform(0.1, 0.9, n)) / n
    # Each band gets the whole range of noise, so that chance makes no pattern of its own.
    ranks = np.concatenate([draw.rng.permutation(_PER_BAND) for _ in range(_BANDS)])
    noise = 2 * (ranks + draw.rng.random(n)) / _PER_BAND - 1
    e = {
        "even": 3.5 * noise,
        "curve": 1.2 * noise + draw.sign() * 6 * ((2 * place - 1) ** 2 - 1 / 3),
        "funnel": (0.3 + 5.2 * place) * noise,
        "outlier": 1.4 * noise,
    }[shape]
    x = lines * (0.02 + 0.96 * place)
    column = draw.integer(1, lines - 1)
    nearest = int(np.argmin(abs(x - column)))
    row = round(float(e[nearest])) or draw.sign()
    if shape == "outlier":
        stray = draw.choice(i for i in range(n // 4, 3 * n // 4) if i != nearest)
        e[stray] = draw.sign() * draw.rng.uniform(5, 5.7)
    is_clear = (abs(x - column) > lines / 25) | (abs(e - row) > 0.8)
    is_clear[nearest] = False
    x, e = x[is_clear], e[is_clear]
    # Tilt the others until all the residuals sum to 0 and are uncorrelated with the fit.
    design = np.array([np.ones(len(x)), x])
    e -= np.linalg.solve(design @ design.T, design @ e + [row, row * column]) @ design
    return (column, row), list(zip(x.tolist(), e.tolist(), strict=True))
