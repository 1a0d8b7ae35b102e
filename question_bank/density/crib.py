"""What a crib sheet says of density-based clustering."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import distance


def on_the_edge(work: Working) -> None:
    work.step(distance.EUCLIDEAN, x=[1, 2], y=[4, 6])


DBSCAN = Crib(
    "DBSCAN",
    questions=["density.dbscan"],
    facts=r"""
    A point's neighbourhood is itself and all at distance $d \le \varepsilon$. **Core**: it holds at
    least MinPts. **Border**: not core, but it holds a core point. **Noise**: the rest. Core points
    within $\varepsilon$ share a cluster.
    """,
    use=r"for odd shapes, with no preset $k$. Larger $\varepsilon$ or smaller MinPts: less noise.",
    trap="being near a border point does not save a point from being noise.",
    example=Example(
        r"With $\varepsilon = 5$ and MinPts = 3, a nest at (1, 2) with one neighbour needs another "
        "to be core. One at (4, 6) just counts:",
        on_the_edge,
    ),
)
