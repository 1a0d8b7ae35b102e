"""Principal components of a whole table, by the singular value decomposition.

Variances divide by n − 1. Each component is turned so that its largest loading in size is
positive; of two that are equally large, the first is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from quizsmith.methods import components
from quizsmith.working.numbers import Degenerate, Number, fixed
from quizsmith.working.sheet import Working
from quizsmith.working.text import first_few, listed

if TYPE_CHECKING:
    from quizsmith.working.arrays import Array

_MOST_SHOWN = 6
_NOISE = 1e-14
_ALIKE = 1e-9
_EXTREME = 1e140


@dataclass(frozen=True)
class Decomposition:
    """`loadings` has a row for each component. n rows give at most n − 1 components."""

    eigenvalues: "Array"
    loadings: "Array"
    centred: "Array"

    @property
    def scores(self) -> "Array":
        return self.centred @ self.loadings.T * (self.eigenvalues > 0)


def decompose(data: "Array") -> Decomposition:
    """A component whose variance is only rounding error gets an eigenvalue of 0."""
    import numpy as np

    centred = data - data[0]
    centred -= centred.mean(axis=0)
    # With the widest column first, small components survive columns of very different sizes.
    order = np.argsort(-np.linalg.norm(centred, axis=0), kind="stable")
    _, singular, axes = np.linalg.svd(np.linalg.qr(centred[:, order], "r"), full_matrices=False)
    singular, axes = singular[: len(data) - 1], axes[: len(data) - 1, np.argsort(order)]
    sizes = np.abs(axes)
    singular[singular <= _NOISE * sizes @ np.linalg.norm(data, axis=0)] = 0
    leading = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) - _ALIKE, axis=1)
    signs = np.sign(axes[np.arange(len(axes)), leading])
    return Decomposition(singular**2 / (len(data) - 1), axes * signs[:, None] + 0.0, centred)


def analyse(
    work: Working, labels: Sequence[str], columns: Sequence[str], rows: Sequence[Sequence[Number]]
) -> tuple[Decomposition, list[Number]]:
    """The decomposition and each component's proportion of the variance, with the working."""
    found = decompose(_as_array(columns, rows))
    if not found.eigenvalues[0]:
        raise Degenerate(f"{_quoted(columns)} vary too little, for their size, to be analysed")
    if len(columns) <= _MOST_SHOWN:
        covariances = found.centred.T @ found.centred / (len(rows) - 1)
        work.matrix(
            columns, columns, covariances.tolist(), "Covariance matrix, dividing by $n - 1$"
        )
    work.say(
        "The components are the eigenvectors of the covariance matrix. Each eigenvalue is the "
        "variance of a component's scores."
    )
    explained, _ = components.shares(work, found.eigenvalues.tolist())
    shown = components.names(min(len(explained), _MOST_SHOWN))
    abridged = f", first {len(shown)} components" if len(shown) < len(explained) else ""
    loadings = ([fixed(x, 4) for x in line] for line in found.loadings[: len(shown)].T.tolist())
    work.matrix(shown, columns, loadings, f"Loadings{abridged}")
    work.say("A component's sign is arbitrary. Here its largest loading in size is positive.")
    _caution(work, columns, found)
    work.step(
        components.SCORE,
        label=f"Score of row {labels[0]} on PC1, from its centred values",
        phi=found.loadings[0].tolist(),
        z=found.centred[0].tolist(),
    )
    work.matrix(shown, labels, found.scores[:, : len(shown)].tolist(), f"Scores{abridged}")
    return found, explained


def _as_array(columns: Sequence[str], rows: Sequence[Sequence[Number]]) -> "Array":
    import numpy as np

    if len(columns) < 2:
        raise Degenerate(f"principal components need two or more columns, not {_quoted(columns)}")
    if not isinstance(rows[0][0], float):
        # Exact values are shifted before they become floats, so a large mean costs no digits.
        rows = [[x - first for x, first in zip(row, rows[0], strict=True)] for row in rows]
    data = np.array(rows, dtype=float)
    for name, column in zip(columns, data.T, strict=True):
        if column.min() == column.max():
            raise Degenerate(f'the column "{name}" is constant, so it adds nothing. Leave it out')
        if not 1 / _EXTREME < np.abs(column).max() < _EXTREME:
            raise Degenerate(f'the values of "{name}" are too large or too small. Rescale them')
    return data


def _caution(work: Working, columns: Sequence[str], found: Decomposition) -> None:
    """Say where the components are fewer, or less well defined, than they look."""
    values = found.eigenvalues
    if len(values) < len(columns):
        work.say(f"With {len(found.centred)} rows, there is no component after PC{len(values)}.")
    if not values[-1]:
        weights = abs(found.loadings[values == 0]).max(axis=0) * found.centred.std(axis=0)
        tied = [c for c, w in zip(columns, weights, strict=True) if w > _ALIKE * weights.max()]
        work.say(
            f"No variance is left after PC{(values > 0).sum()}, because {_quoted(tied)} are "
            "collinear."
        )
    for number in range(1, len(values)):
        if values[number] >= values[number - 1] * (1 - _ALIKE):
            work.say(
                f"PC{number} and PC{number + 1} have the same eigenvalue, so their loadings are "
                "not unique: any rotation of the two is as good."
            )
            break


def _quoted(names: Sequence[str]) -> str:
    return listed(first_few([f'"{name}"' for name in names], _MOST_SHOWN))
