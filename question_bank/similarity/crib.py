"""What a crib sheet says of similarity."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import similarity
from quizsmith.methods.similarity import documents, ratings


def baskets(work: Working) -> None:
    coefficient = work.step(similarity.JACCARD, both=2, either=5)
    work.step(similarity.JACCARD_DISTANCE, J=coefficient)


def two_notes(work: Working) -> None:
    dot = work.step(documents.DOT, x=[3, 4], y=[2, 0])
    work.step(documents.COSINE, dot=dot, first=5, second=2)


def one_word(work: Working) -> None:
    work.step(documents.TF_IDF, tf=3, idf=work.step(documents.IDF, N=500, df=5))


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
COSINE = Crib(
    "Cosine similarity",
    questions=["similarity.cosine"],
    formulas=[documents.DOT, documents.LENGTH, documents.COSINE],
    use="for word counts: it compares the mix, not the amount.",
    trap="larger is more alike. A length is not the sum of the counts.",
    example=Example("Counts (3, 4) and (2, 0) have lengths 5 and 2.", two_notes),
)
TF_IDF = Crib(
    "tf-idf",
    questions=["similarity.tf-idf"],
    formulas=[documents.IDF, documents.TF_IDF],
    use="to find the words that set a document apart.",
    trap="df counts documents, not uses. Check the base of the logarithm.",
    example=Example("A word is used 3 times here, and is in 5 of 500 documents.", one_word),
    priority=3,
)
RATINGS = Crib(
    "A rating from the nearest users",
    questions=["similarity.recommend"],
    formulas=[ratings.WEIGHTED, ratings.CENTRED],
    use="the most similar users who rated the item.",
    trap="divide by the sum of the similarities. A negative one is not near.",
    example=Example(
        "Neighbours with similarities 0.6 and 0.2 gave 5 and 1.",
        lambda work: work.step(ratings.WEIGHTED, s=[exact(0.6), exact(0.2)], r=[5, 1]),
    ),
    priority=3,
)
