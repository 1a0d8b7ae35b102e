"""What a crib sheet says of similarity."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import similarity


def baskets(work: Working) -> None:
    coefficient = work.step(similarity.JACCARD, both=2, either=5)
    work.step(similarity.JACCARD_DISTANCE, J=coefficient)


MATCHING = Crib(
    "Simple matching",
    questions=[
        "similarity.matching",
        "similarity.mismatch",
        "similarity.matching-vs-jaccard",
        "similarity.which-measure",
    ],
    formulas=[similarity.MATCHING],
    use="for categories (even coded), or when a shared no counts.",
    trap=r"larger is more alike. Mismatches = $p(1 - \text{SMC})$.",
    example=Example(
        "Two people agree on 3 of 5 answers.", lambda work: work.step(similarity.MATCHING, m=3, p=5)
    ),
)
JACCARD = Crib(
    "Jaccard",
    questions=["similarity.jaccard", "similarity.matching-vs-jaccard", "similarity.which-measure"],
    formulas=[similarity.JACCARD, similarity.JACCARD_DISTANCE],
    use="for baskets and other mostly-0 data.",
    trap="items that neither has do not count.",
    example=Example(
        "Baskets {egg, jam, tea} and {jam, tea, ham, oil} share 2 of 5 items.", baskets
    ),
    priority=1,
)
