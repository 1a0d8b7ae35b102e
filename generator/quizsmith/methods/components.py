"""Principal components by hand. Loadings are eigenvectors of length 1, not correlations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quizsmith.methods.scaling import Z_SCORE
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, size
from quizsmith.working.sheet import Working
from quizsmith.working.text import equation, given

_SYMBOLS = {"variance": r"\lambda", "score": "t", "mean": r"\bar{x}"}
_MATRIX = {"a": "s_{11}", "b": "s_{12}", "d": "s_{22}"}
_ENTRIES = {"a": "variance 1", "d": "variance 2", "b": "covariance"}

VARIANCE = Formula("Variance", "variance = s^2", symbols=_SYMBOLS)
TOTAL = Formula("Total variance", "T = sum(variance)", symbols=_SYMBOLS)
SHARE = Formula(
    "Proportion of variance explained",
    "PVE = variance / T",
    symbols=_SYMBOLS,
    where={
        "PVE": "proportion of variance explained",
        "variance": "the component's eigenvalue",
        "T": "sum of all eigenvalues",
    },
)
CUMULATIVE = Formula("Cumulative proportion", "cumulative = sum(variance) / T", symbols=_SYMBOLS)
SCORE = Formula(
    "Score on a component",
    "score = sum(phi * z)",
    symbols=_SYMBOLS | {"phi": r"\phi_j", "z": "z_j"},
    where={"phi": "loading", "z": "z-score"},
)
REBUILT = Formula(
    "Value rebuilt from one component",
    "rebuilt = mean + s * phi * score",
    symbols=_SYMBOLS | {"rebuilt": r"\hat{x}"},
    where={"score": "score on the component", "phi": "the variable's loading"},
    mistakes=[
        Mistake("left the answer as a z-score", "phi * score"),
        Mistake("did not multiply by the SD", "mean + phi * score"),
        Mistake("left out the loading", "mean + s * score"),
    ],
)
TRACE = Formula("Trace, the total variance", "T = a + d", symbols=_MATRIX)
DETERMINANT = Formula(
    "Determinant",
    "D = a * d - b^2",
    symbols=_MATRIX,
    where=_ENTRIES,
    mistakes=[Mistake("did not square the covariance", "a * d - b")],
)
LARGER_ROOT = Formula(
    "Larger eigenvalue of a 2 × 2 matrix",
    "lambda1 = (T + sqrt(T^2 - 4 * D)) / 2",
    where={"T": "$s_{11} + s_{22}$"},
    mistakes=[
        Mistake("took the smaller eigenvalue", "(T - sqrt(T^2 - 4 * D)) / 2"),
        Mistake("took the larger variance as the eigenvalue", "max(a, d)"),
    ],
)
RATIO = Formula(
    "Ratio of the second loading to the first",
    "m = (lambda1 - a) / b",
    symbols=_MATRIX,
    mistakes=[
        Mistake("swapped the two variances", "(lambda1 - d) / b"),
        Mistake("lost a sign in solving for the eigenvector", "(a - lambda1) / b"),
    ],
)
SECOND_LOADING = Formula(
    "Scaled to length 1",
    "phi2 = m / sqrt(1 + m^2)",
    mistakes=[Mistake("made the sizes, not the squares, add up to 1", "m / (1 + abs(m))")],
)
MISSING_LOADING = Formula(
    "Size of the missing loading",
    "missing = sqrt(1 - sum(phi^2))",
    symbols={"missing": r"\left|\phi\right|", "phi": r"\phi_j"},
    mistakes=[
        Mistake("left out the square root", "1 - sum(phi^2)"),
        Mistake("did not subtract from 1", "sqrt(sum(phi^2))"),
    ],
)


@dataclass(frozen=True)
class Reading:
    """One variable of one observation, with the variable's mean, SD and loading."""

    name: str
    x: Number
    mean: Number
    sd: Number
    loading: Number


def names(count: int) -> list[str]:
    return [f"PC{number}" for number in range(1, count + 1)]


def explained(
    work: Working, shown: Sequence[Number], *, are_sds: bool, p: int, which: int, kept: int
) -> None:
    """Steps `T`, `PVE` of component `which`, and `cumulative`, for `p` standardised variables."""
    unsquared = Mistake("used the standard deviations, not their squares", "s")
    total = work.find(
        "T",
        p,
        label="Total variance",
        how="The components share out the total variance of the standardised variables. Each of "
        f"those {p} has variance 1",
        symbol="T",
        mistakes={
            Mistake("added up only the variances of the components shown"): sum(
                value * value if are_sds else value for value in shown
            )
        },
    )
    variances = list(shown)
    if are_sds:
        variances = work.column(VARIANCE, s=shown[:kept], mistakes=[unsquared])
        work.table(["", *names(kept)], [[r"Variance, $\lambda = \text{SD}^2$", *variances]])
    squared = [] if are_sds else [Mistake("squared a value that was a variance", "variance^2 / T")]
    work.step(SHARE, label=f"PC{which}", variance=variances[which - 1], T=total, mistakes=squared)
    work.step(
        CUMULATIVE,
        label=f"PC1 to PC{kept}",
        variance=variances[:kept],
        T=total,
        mistakes=[
            Mistake("gave the last component's share alone", "min(variance) / T"),
            Mistake("gave the share that is lost", "1 - sum(variance) / T"),
        ],
    )


def shares(work: Working, variances: Sequence[Number]) -> tuple[list[Number], list[Number]]:
    """Each component's proportion of the variance and the running total, with their table."""
    total = work.step(TOTAL, variance=variances)
    each = work.column(SHARE, variance=variances, T=total)
    running = [
        work.step(CUMULATIVE, of=str(count), variance=variances[:count], T=total, shown=False)
        for count in range(1, len(variances) + 1)
    ]
    work.table(
        ["", r"Eigenvalue, $\lambda$", r"Proportion, $\lambda / T$", "Cumulative"],
        zip(names(len(variances)), variances, each, running, strict=True),
    )
    return each, list(running)


def elbow(variances: Sequence[Number]) -> int | None:
    """How many components stand before the flat part, or None if readers could differ."""
    drops = [before - after for before, after in pairwise(variances)]
    for count, drop in enumerate(drops[:-2], start=1):
        if drop >= max(0.5, 4 * max(drops[count:])):
            return count if all(4 * early < 3 * drop for early in drops[: count - 1]) else None
    return None


def how_many(work: Working, variances: Sequence[Number], target: Number) -> None:
    """Steps `elbow`, `above_one` and `enough`: the components that each rule keeps."""
    steep = elbow(variances)
    if steep is None:
        raise Degenerate("the scree plot has a clear elbow")
    work.find(
        "elbow",
        steep,
        label="Elbow rule",
        how="Find where the plot levels off, and count the points to the left of that. "
        f"The steep fall ends at PC{steep + 1}, the elbow. Components kept",
        mistakes={Mistake("kept the component at the elbow too"): steep + 1},
    )
    large = sum(variance > 1 for variance in variances)
    work.find(
        "above_one",
        large,
        label="Eigenvalue rule",
        how="Count the components that hold more variance than a single standardised variable. "
        f"PC{large} has {given(variances[large - 1], 2)}, but PC{large + 1} has only "
        f"{given(variances[large], 2)}. Components kept",
        mistakes={Mistake("kept the first component that fails the rule too"): large + 1},
    )
    _, running = shares(work, variances)
    enough = 1 + sum(share < target for share in running)
    work.find(
        "enough",
        enough,
        label=f"{given(100 * target)}% rule",
        how="Add up the components' proportions of the variance, in order, until they reach the "
        f"target. The running total first reaches {given(target)} at PC{enough}. Components kept",
        mistakes={Mistake("stopped just short of the target"): enough - 1},
    )


def score(work: Working, readings: Sequence[Reading], rebuilt: Reading) -> None:
    """Steps `score`, on standardised values, and `rebuilt`: one variable, from the score alone."""
    zs = work.column(
        Z_SCORE,
        x=[reading.x for reading in readings],
        mean=[reading.mean for reading in readings],
        s=[reading.sd for reading in readings],
        mistakes=[Mistake("centred the values, but did not divide by the SDs", "x - mean")],
    )
    work.table(
        ["", r"$z = (x - \bar{x}) / s$", r"Loading, $\phi$"],
        (
            [r.name, rf"$({equation([(r.x, ''), (-r.mean, '')])}) / {r.sd} = {z}$", r.loading]
            for r, z in zip(readings, zs, strict=True)
        ),
    )
    total = work.step(
        SCORE,
        label="Score",
        phi=[reading.loading for reading in readings],
        z=zs,
        mistakes=[
            Mistake("ignored the signs of the loadings", "sum(abs(phi) * z)"),
            Mistake("squared the loadings", "sum(phi^2 * z)"),
        ],
    )
    work.say("Loading times score estimates the z-score. Then undo the standardising.")
    work.step(
        REBUILT, label="Rebuilt", mean=rebuilt.mean, s=rebuilt.sd, phi=rebuilt.loading, score=total
    )


def two_variables(work: Working, a: Number, b: Number, d: Number) -> None:
    """Steps `lambda1`, `PVE` and `phi2` for variances `a` and `d`. The first loading is above 0."""
    trace = work.step(TRACE, a=a, d=d)
    determinant = work.step(DETERMINANT, a=a, b=b, d=d)
    work.say(r"The eigenvalues solve $\det(S - \lambda I) = \lambda^2 - T\lambda + D = 0$.")
    larger = work.step(LARGER_ROOT, label="Larger root", T=trace, D=determinant, a=a, d=d)
    work.step(SHARE, symbols={"variance": r"\lambda_1"}, variance=larger, T=trace)
    work.say(r"The loadings satisfy $s_{11}\phi_1 + s_{12}\phi_2 = \lambda_1\phi_1$.")
    work.step(SECOND_LOADING, m=work.step(RATIO, lambda1=larger, a=a, b=b, d=d))


def read_loadings(work: Working, known: Sequence[Number], second: Mapping[str, Number]) -> None:
    """Step `missing`, from PC1's `known` loadings, and decision `heaviest`, from PC2's."""
    work.say("The squares of a component's loadings add up to 1.")
    work.step(MISSING_LOADING, phi=known)
    is_signed = work.makes(Mistake("took the highest loading, not the largest in size"))
    work.best(
        "heaviest",
        {name: loading if is_signed else size(loading) for name, loading in second.items()},
        max,
        label="Most weight in PC2",
        because="its loading is the furthest from zero",
    )
