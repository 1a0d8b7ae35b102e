"""Studies of several related variables, and simulated data to decompose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from quizsmith import Draw, Exact, exact, rounded
from quizsmith.methods.decomposition import Decomposition, decompose

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Survey:
    """`opening` is followed by a number of `items`. Each theme has three of them."""

    opening: str
    items: str
    subject: str
    themes: dict[str, tuple[str, str, str]]


SURVEYS = (
    Survey(
        "A school marks its pupils in",
        "subjects",
        "pupil",
        {
            "the sciences": ("Physics", "Chemistry", "Biology"),
            "languages": ("French", "Spanish", "German"),
        },
    ),
    Survey(
        "A travel site rates hotels on",
        "features",
        "hotel",
        {
            "the rooms": ("Bed comfort", "Room size", "Bathroom"),
            "the service": ("Reception", "Table service", "Staff courtesy"),
        },
    ),
    Survey(
        "A sports academy scores its athletes in",
        "events",
        "athlete",
        {
            "running": ("Sprint", "Hurdles", "One-lap race"),
            "throwing": ("Shot put", "Discus", "Javelin"),
        },
    ),
    Survey(
        "A clinic scores older patients on",
        "tests",
        "patient",
        {
            "movement": ("Balance", "Walking", "Stair climbing"),
            "memory": ("Word recall", "Face recall", "Story recall"),
        },
    ),
    Survey(
        "A supermarket records its customers' spending on",
        "kinds of goods",
        "customer",
        {
            "fresh food": ("Fruit", "Vegetables", "Fish"),
            "household goods": ("Detergent", "Paper towels", "Sponges"),
        },
    ),
)


def simulate(
    draw: Draw,
    themes: Sequence[int],
    *,
    strength: tuple[float, float] = (0.6, 0.9),
    overlap: float = 0,
    n: int = 200,
) -> "NDArray[np.float64]":
    """Standardised data. Variable j follows `themes[j]`, and themes correlate by `overlap`."""
    rng = draw.rng
    hidden = (1 - overlap) ** 0.5 * rng.normal(size=(n, max(themes) + 1))
    hidden += overlap**0.5 * rng.normal(size=(n, 1))
    weights = rng.uniform(*strength, len(themes))
    data = hidden[:, themes] * weights + rng.normal(size=(n, len(themes))) * (1 - weights**2) ** 0.5
    scaled: NDArray[np.float64] = (data - data.mean(axis=0)) / data.std(axis=0, ddof=1)
    return scaled


def decomposed(draw: Draw, p: int, themes: int, overlap: float, n: int = 200) -> Decomposition:
    """The components of `p` variables that take turns to follow a number of hidden `themes`."""
    weakest = draw.rng.uniform(0.55, 0.85)
    followed = [j % themes for j in range(p)]
    return decompose(
        simulate(draw, followed, strength=(weakest, weakest + 0.12), overlap=overlap, n=n)
    )


def to_hundredths(eigenvalues: Sequence[float]) -> list[Exact]:
    """Rounded so that they still add up to the number of variables: the largest takes the slack."""
    rest = [rounded(value, 2) for value in eigenvalues[1:]]
    return [exact(len(eigenvalues) - sum(rest)), *rest]
