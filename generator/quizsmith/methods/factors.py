"""Factor analysis of standardised variables, with uncorrelated factors of variance 1."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

if TYPE_CHECKING:
    from quizsmith.working.arrays import Array

_ROUNDS = 200
_SETTLED = 1e-5
_SYMBOLS = {"communality": "h^2", "uniqueness": r"\psi", "loading": r"\ell"}
_UNSQUARED = "added the loadings without squaring them"

COMMUNALITY = Formula(
    "Communality",
    "communality = sum(loading^2)",
    symbols=_SYMBOLS,
    where={"communality": "communality", "loading": "loading"},
    mistakes=[
        Mistake(_UNSQUARED, "sum(loading)"),
        Mistake("added the loadings, then squared", "sum(loading)^2"),
        Mistake("used only the larger loading", "max(loading^2)"),
    ],
)
UNIQUENESS = Formula(
    "Uniqueness",
    "uniqueness = 1 - communality",
    symbols=_SYMBOLS,
    where={"communality": "communality"},
    mistakes=[Mistake("gave the communality, not the uniqueness", "communality")],
)
FACTOR_SHARE = Formula(
    "Proportion of variance due to a factor",
    "share = sum(loading^2) / p",
    symbols=_SYMBOLS,
    where={"loading": "loading", "p": "number of variables"},
    mistakes=[
        Mistake(_UNSQUARED, "sum(loading) / p"),
        Mistake("divided by the common variance, not the total", "sum(loading^2) / sum(every^2)"),
    ],
)


def two_factors(correlations: "Array") -> "Array":
    """Loadings, a row a variable: iterated principal axes, then varimax without normalising."""
    import numpy as np

    reduced = correlations.copy()
    for _ in range(_ROUNDS):
        values, vectors = np.linalg.eigh(reduced)
        loadings = vectors[:, -2:] * np.sqrt(values[-2:])
        communalities = (loadings**2).sum(axis=1)
        if np.abs(communalities - reduced.diagonal()).max() < _SETTLED:
            break
        np.fill_diagonal(reduced, communalities)
    # As complex numbers, the loadings of two factors give the varimax angle in closed form.
    points = loadings @ np.array([1, 1j])
    points *= np.exp(-0.25j * np.angle((points**4).sum() - (points**2).sum() ** 2 / len(points)))
    turned = np.column_stack([points.real, points.imag])
    turned *= np.sign(turned.sum(axis=0))
    return turned[:, np.argsort(-(turned**2).sum(axis=0))]


def account(
    work: Working, loadings: Mapping[str, Sequence[Number]], shared: str, own: str, factor: int
) -> None:
    """Steps `communality:` of `shared`, `uniqueness` of `own`, and `share` of `factor`, from 1."""
    work.step(COMMUNALITY, of=shared, loading=loadings[shared])
    work.step(UNIQUENESS, communality=work.step(COMMUNALITY, of=own, loading=loadings[own]))
    work.say(f"Each variable has variance 1, so the total variance is $p = {len(loadings)}$.")
    work.step(
        FACTOR_SHARE,
        label=f"Factor {factor}",
        loading=[row[factor - 1] for row in loadings.values()],
        p=len(loadings),
        every=[loading for row in loadings.values() for loading in row],
    )
