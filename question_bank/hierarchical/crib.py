"""What a crib sheet says of hierarchical clustering."""

from quizsmith import Crib, Example
from quizsmith.methods import distance, hierarchical

LINKAGE = Crib(
    "Linkage",
    questions=["hierarchical.linkage", "hierarchical.merge-order", "hierarchical.concepts"],
    formulas=[*hierarchical.BETWEEN.values(), distance.EUCLIDEAN],
    facts="Always merge the two clusters with least $D$, at height $D$.",
    use="single (min) for chains, complete (max) for compact groups.",
    trap="average linkage weights merged parts by their sizes.",
    example=Example(
        "Point S averages 6 from the 2 points of cluster PQ, and is 9 from R. Average "
        "linkage, S to PQR:",
        lambda work: work.step(hierarchical.AFTER_MERGE["average"], m=2, u=6, n=1, v=9),
    ),
    priority=1,
)
DENDROGRAM = Crib(
    "Dendrograms",
    questions=["hierarchical.dendrogram", "hierarchical.concepts"],
    facts="""
    A cut gives one cluster per branch crossed. $n$ rows: $n(n - 1)/2$ distances, $n - 1$ merges,
    never undone. No response, random start or preset $k$; scaling matters. Divisive clustering
    splits from the top down.
    """,
    trap="likeness is the height where leaves meet, not being side by side.",
)
