"""What a crib sheet says of nearest neighbours."""

from quizsmith import Crib, Example
from quizsmith.methods import neighbours

PREDICT = Crib(
    "Predicting from neighbours",
    questions=["knn.classify", "knn.regress"],
    formulas=[neighbours.SHARE, neighbours.AVERAGE],
    use="the $k$ rows at least distance (Euclidean: root of summed squared gaps; Manhattan: "
    "summed gaps). The majority gives the class.",
    trap="units (scale first) and irrelevant predictors distort distance. It extends no trend.",
    example=Example(
        "The 3 nearest flats rent for 4, 5 and 9.",
        lambda work: work.step(neighbours.AVERAGE, y=[4, 5, 9], k=3),
    ),
    priority=1,
)
CHOOSE_K = Crib(
    "Choosing k",
    questions=["knn.choose-k"],
    facts="""
    Take the lowest validation error rate (wrong / validation rows), not training error. Small
    $k$: flexible, low bias, high variance. $k$ = all rows: one prediction for all. Odd $k$
    prevents tied votes with two classes only.
    """,
)
