"""What a crib sheet says of ensembles."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import ensembles


def left_out(work: Working) -> None:
    work.step(ensembles.EXPECTED, B=256, q=work.step(ensembles.LEFT_OUT, n=4))


def one_round(work: Working) -> None:
    output = work.step(ensembles.LEAF, r=[4, 8], m=2, y=[24, 28])
    work.step(ensembles.UPDATE, f=20, rate=Exact(1, 10), h=output, own=4)


BAGGING = Crib(
    "Bagging and forests",
    questions=["ensembles.vote", "ensembles.out-of-bag", "ensembles.which"],
    formulas=[ensembles.MEAN_PROBABILITY, ensembles.OUT_OF_BAG, ensembles.LEFT_OUT],
    facts="""
    Bagging: a deep tree per bootstrap sample. Forest: also a random subset of predictors per
    split, to decorrelate. Out of bag: not in the tree's sample ($q$ nears 0.37).
    """,
    use="to cut variance, not bias. More trees: the error levels off.",
    trap="the majority vote and the mean probability can disagree.",
    example=Example("Of 256 trees on 4 rows, expect $E$ to omit a given row.", left_out),
)
BOOSTING = Crib(
    "Boosting",
    questions=["ensembles.boosting-step", "ensembles.which"],
    formulas=[ensembles.UPDATE],
    use=r"small trees in turn; $h$ is the leaf's mean residual, $y - \hat{f}_0$. The next tree"
    r" fits $y - \hat{f}_1$.",
    trap=r"too many trees can overfit. A smaller $\lambda$ needs more trees.",
    example=Example(
        "Prediction so far 20, learning rate 0.1. A leaf holds prices 24 and 28: residuals 4 "
        "and 8.",
        one_round,
    ),
    priority=1,
)
