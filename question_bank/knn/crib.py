"""What a crib sheet says of nearest neighbours."""

from quizsmith import Crib, Example
from quizsmith.methods import neighbours

PREDICT = Crib(
    "Predicting from neighbours",
    questions=["knn.classify", "knn.regress"],
    formulas=[neighbours.SHARE, neighbours.AVERAGE],
    use="the $k$ nearest rows' vote for a class, their mean for a number.",
    trap="units and irrelevant predictors distort distance. It cannot extend a trend.",
    example=Example(
        "The three nearest rows have responses 4, 5 and 9.",
        lambda work: work.step(neighbours.AVERAGE, y=[4, 5, 9], k=3),
    ),
    priority=1,
)
CHOOSE_K = Crib(
    "Choosing k",
    questions=["knn.choose-k"],
    facts="""
        Go by validation error, not training error. Small $k$: flexible, low bias, high variance.
        $k = n$: one prediction for all. Odd $k$ prevents tied votes with two classes only.
    """,
)
