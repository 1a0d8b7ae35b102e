"""Linear and quadratic discriminant analysis: a normal distribution for each class.

Priors are the classes' shares of the rows. LDA pools the covariance, dividing by n − K; QDA gives
each class its own, dividing by its size less one. Both agree with R's MASS.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from quizsmith.methods import bayes
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import counted, listed

if TYPE_CHECKING:
    from quizsmith.working.arrays import Array

Kind = Literal["lda", "qda"]

_COLUMNS_SHOWN = 6
_CLASSES_SHOWN = 4
# Variation under these shares of a column's size, or of its spread, is lost in rounding.
_NOISE_OF_SIZE = 1e-13
_NOISE_OF_SPREAD = 1e-8

_TWO = {
    "mu1": r"\mu_1",
    "mu2": r"\mu_2",
    "prior1": r"\pi_1",
    "prior2": r"\pi_2",
    "sd": r"\sigma",
    "boundary": "x_b",
}
_SCORE = {"score": r"\delta_k", "prior": r"\pi_k", "D": "d_k", "E": "e_k", "L": "L_k"}

MIDPOINT = Formula(
    "Midpoint of the means",
    "m = (mu1 + mu2) / 2",
    symbols=_TWO,
    mistakes=[
        Mistake("halved the gap between the means, not their sum", "abs(mu2 - mu1) / 2"),
        Mistake("weighted the means by the classes' shares", "prior1 * mu1 + prior2 * mu2"),
    ],
)
BOUNDARY = Formula(
    "LDA boundary",
    "boundary = m + sd^2 * ln(prior1 / prior2) / (mu2 - mu1)",
    symbols=_TWO,
    where={
        "boundary": "boundary",
        "mu1": "class means",
        "mu2": "class means",
        "m": "their midpoint",
        "sd": "shared SD",
        "prior1": "priors (class shares)",
        "prior2": "priors (class shares)",
    },
    mistakes=[
        Mistake(bayes.NO_PRIOR, "m"),
        Mistake(
            "moved the boundary towards the commoner class",
            "m - sd^2 * ln(prior1 / prior2) / (mu2 - mu1)",
        ),
        Mistake("used the SD, not the variance", "m + sd * ln(prior1 / prior2) / (mu2 - mu1)"),
        Mistake("took logarithms to base 10", "m + sd^2 * log10(prior1 / prior2) / (mu2 - mu1)"),
    ],
)
LINEAR_SCORE = Formula("Score", "score = ln(prior) - E / 2", symbols=_SCORE)
QUADRATIC_SCORE = Formula("Score", "score = ln(prior) - (L + D) / 2", symbols=_SCORE)


def boundary(
    work: Working, means: Mapping[str, Number], priors: Sequence[Number], sd: Number, x: Number
) -> None:
    """Two classes on one predictor: steps `m` and `boundary`, and the decision `class` for `x`."""
    mu1, mu2 = means.values()
    prior1, prior2 = priors
    work.say(
        r"The boundary is where $\delta_1(x) = \delta_2(x)$. Equal priors cancel, which leaves "
        "it halfway between the means."
    )
    middle = work.step(MIDPOINT, mu1=mu1, mu2=mu2, prior1=prior1, prior2=prior2)
    work.say(
        r"Set $\delta_1(x) = \delta_2(x)$ and collect terms: "
        r"$(x - m)(\mu_2 - \mu_1) / \sigma^2 = \ln(\pi_1 / \pi_2)$, where $m$ is the midpoint."
    )
    edge = work.step(BOUNDARY, m=middle, sd=sd, mu1=mu1, mu2=mu2, prior1=prior1, prior2=prior2)
    lower, upper = sorted(means, key=means.__getitem__)
    work.compare(
        "class",
        x,
        edge,
        above=upper,
        below=lower,
        among=means,
        label="Prediction",
        because=f"{x} lies {'above' if x > edge else 'below'} the boundary, on the side of that "
        "class's mean",
        mistakes={bayes.BY_PRIOR: list(means)[prior2 > prior1]},
    )


def classify(
    work: Working,
    columns: Mapping[str, Sequence[Number]],
    members: Mapping[str, Sequence[int]],
    at: Sequence[Number],
    kind: Kind,
) -> bayes.Posteriors:
    """The posteriors at a point. `members` gives each class's rows, counted from 0."""
    import numpy as np

    names, classes = list(columns), list(members)
    data = np.array(list(columns.values()), dtype=float).T
    groups = {name: data[list(rows)] for name, rows in members.items()}
    sizes = list(map(len, groups.values()))
    priors = work.column(bayes.PRIOR, count=sizes, n=len(data))
    with np.errstate(all="ignore"):
        means = np.array([_mean(rows) for rows in groups.values()])
        work.table(
            ["Class $k$", "Rows", r"Prior, $\pi_k$", *names[:_COLUMNS_SHOWN]],
            (
                [name, size, prior, *mean[:_COLUMNS_SHOWN].tolist()]
                for name, size, prior, mean in zip(classes, sizes, priors, means, strict=True)
            ),
            caption=rf"Priors and means $\mu_k${_abridged(names)}",
        )
        measure = _pooled if kind == "lda" else _separate
        terms = measure(work, names, groups, means, np.array(at, dtype=float))
    if not np.isfinite(list(terms.values())).all():
        raise Degenerate("the point is too far from the classes to compute. Check it")
    formula = LINEAR_SCORE if kind == "lda" else QUADRATIC_SCORE
    work.table(
        ["Class $k$", *(f"${_SCORE[term]}$" for term in terms)],
        zip(classes, *terms.values(), strict=True),
    )
    scores = {}
    for k, name in enumerate(classes):
        own: dict[str, Any] = {term: values[k] for term, values in terms.items()}
        scores[name] = work.step(formula, of=name, shown=k < _CLASSES_SHOWN, prior=priors[k], **own)
    return bayes.from_logs(work, classes, scores)


def _pooled(
    work: Working, names: list[str], groups: Mapping[str, "Array"], means: "Array", at: "Array"
) -> dict[str, list[float]]:
    import numpy as np

    root = _root(names, list(groups.values()), "the pooled covariance", "within each class")
    _show(work, names, root, r"Pooled covariance $\Sigma$")
    work.say(
        r"The squared distance from the point to a class is $d_k = (x - \mu_k)^T \Sigma^{-1} "
        r"(x - \mu_k)$. Only $e_k$, its excess over the least, matters."
    )
    offsets = np.linalg.solve(root.T, (at - means).T).T
    squares = (offsets**2).sum(axis=1)
    nearest = squares.argmin()
    # Subtracting the squares themselves would lose the digits of a far point.
    apart = np.linalg.solve(root.T, (means[nearest] - means).T).T
    excess = (apart * (apart + 2 * offsets[nearest])).sum(axis=1)
    return {"D": squares.tolist(), "E": (excess - excess.min()).tolist()}


def _separate(
    work: Working, names: list[str], groups: Mapping[str, "Array"], means: "Array", at: "Array"
) -> dict[str, list[float]]:
    import numpy as np

    squares, log_determinants = [], []
    for k, (name, rows) in enumerate(groups.items()):
        root = _root(names, [rows], f'the covariance of class "{name}"', "in that class")
        if k < _CLASSES_SHOWN:
            _show(work, names, root, rf"Covariance $\Sigma_k$ of {name}")
        squares.append(float((np.linalg.solve(root.T, at - means[k]) ** 2).sum()))
        log_determinants.append(float(2 * np.log(np.abs(root.diagonal())).sum()))
    work.say(
        r"The squared distance from the point to a class is $d_k = (x - \mu_k)^T \Sigma_k^{-1} "
        r"(x - \mu_k)$, and $L_k$ is the logarithm of the determinant of $\Sigma_k$."
    )
    return {"D": squares, "L": log_determinants}


def _root(names: list[str], groups: Sequence["Array"], subject: str, place: str) -> "Array":
    """Triangular R, where R'R is the covariance. Going by QR keeps twice the digits."""
    import numpy as np

    rows = sum(map(len, groups))
    freedom = rows - len(groups)
    if freedom < len(names):
        raise Degenerate(
            f"{subject} is singular: with {counted(len(names), 'predictors')} it needs at least "
            f"{len(names) + len(groups)} rows, and has {rows}. Use more rows or fewer predictors"
        )
    deviations = np.vstack([group - _mean(group) for group in groups]) / np.sqrt(freedom)
    spreads = np.linalg.norm(deviations, axis=0)
    if not np.isfinite(spreads).all():
        raise Degenerate(f"{subject} is too large to compute. Rescale the columns")
    floor = _NOISE_OF_SIZE * np.abs(np.vstack(groups)).max(axis=0)
    noise = floor + _NOISE_OF_SPREAD * spreads
    if flat := [f'"{n}"' for n, is_flat in zip(names, spreads <= noise, strict=True) if is_flat]:
        verb, pronoun = ("does", "it") if len(flat) == 1 else ("do", "them")
        raise Degenerate(
            f"{subject} is singular: {listed(flat)} {verb} not vary {place}. Leave {pronoun} out"
        )
    root = np.asarray(np.linalg.qr(deviations, mode="r"), dtype=float)
    _, strengths, directions = np.linalg.svd(root / noise)
    if strengths[-1] < 1:
        parts = np.abs(directions[-1]) * spreads / noise
        bound = [f'"{n}"' for n, part in zip(names, parts, strict=True) if part > parts.max() / 1e6]
        raise Degenerate(
            f"{subject} is singular: {listed(bound)} are collinear {place}. Leave one out"
        )
    return root


def _mean(rows: "Array") -> "Array":
    """Measured from the first row, so that a large offset costs no digits."""
    mean: Array = rows[0] + (rows - rows[0]).mean(axis=0)
    return mean


def _show(work: Working, names: list[str], root: "Array", caption: str) -> None:
    shown, corner = names[:_COLUMNS_SHOWN], root[:, :_COLUMNS_SHOWN]
    work.matrix(shown, shown, (corner.T @ corner).tolist(), caption + _abridged(names))


def _abridged(names: list[str]) -> str:
    return f", first {_COLUMNS_SHOWN} of {len(names)} columns" * (len(names) > _COLUMNS_SHOWN)
