"""What a crib sheet says of k-means."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import kmeans, scaling, silhouette


def one_round(work: Working) -> None:
    work.step(kmeans.TO_CENTRE, x=[2, 5], c=[1, 3])
    work.step(kmeans.CENTRE, x=[2, 3, 7], m=3)


ROUNDS = Crib(
    "Rounds of k-means",
    questions=["kmeans.step", "kmeans.converge", "kmeans.pitfalls"],
    formulas=[kmeans.TO_CENTRE, kmeans.CENTRE],
    facts="""
    Assign rows to the nearest centre, update centres, repeat until no row moves. The minimum is
    local: try many starts.
    """,
    use="for compact groups, with no response. Standardise first.",
    trap="the old centre is not a member. Outliers drag centres.",
    example=Example(
        "A child aged 2 with 5 toys, to centre (1, 3). Then the centre of members aged 2, 3 and 7.",
        one_round,
    ),
    priority=1,
)
JUDGING = Crib(
    "Judging clusters",
    questions=["kmeans.within-ss", "kmeans.elbow", "kmeans.profile", "kmeans.pitfalls"],
    formulas=[kmeans.WITHIN, kmeans.EXPLAINED, scaling.Z_SCORE],
    facts="""
    TSS is $W$ at $k = 1$. Per cent fall in $W$: 100 × (old − new) / old. Profile centres by $z$,
    from the overall mean and SD.
    """,
    use="the elbow: the first $k$ from which the next fall in $W$ is small.",
    trap="the best $W$ keeps falling as $k$ grows, so never pick the least.",
    example=Example(
        "The within-cluster sum is 200 with 1 cluster and 50 with 3. In per cent:",
        lambda work: work.step(kmeans.EXPLAINED, W=50, T=200),
    ),
)
SILHOUETTE = Crib(
    "Silhouette",
    questions=["kmeans.silhouette"],
    formulas=[silhouette.MEAN_DISTANCE, silhouette.SILHOUETTE],
    facts="Near 1: well inside its cluster. Near 0: on a border. Below 0: nearer to another.",
    use="the $k$ with the highest mean $s$. Unlike $W$, it need not improve as $k$ grows.",
    trap="leave the row itself out of $a$. For $b$, average each other cluster separately.",
    example=Example(
        "A row is 1 and 3 from its fellows, and averages 8 and 11 from two other clusters.",
        lambda work: work.step(silhouette.SILHOUETTE, a=2, b=8),
    ),
)
