"""What a crib sheet says of hierarchical clustering."""

from quizsmith import Crib, Example
from quizsmith.methods import distance, hierarchical
from quizsmith.methods.hierarchical import ward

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
WARD = Crib(
    "Ward's method",
    questions=["hierarchical.ward"],
    formulas=[ward.CENTRES_APART, ward.RISE],
    facts="Merge the pair whose rise in $W$, the within-cluster sum of squares, is least.",
    use="for compact clusters of similar size: small ones cost less to merge.",
    trap="the nearest centres need not merge first. Do not take the root of $d^2$.",
    example=Example(
        "Clusters of 2 and 6 shops have centres (1, 2) and (3, 6), so $d^2 = 20$.",
        lambda work: work.step(ward.RISE, m=2, n=6, D=20),
    ),
)
