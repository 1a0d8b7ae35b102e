"""What a crib sheet says of ensembles."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import adaboost, ensembles


def left_out(work: Working) -> None:
    work.step(ensembles.EXPECTED, B=256, q=work.step(ensembles.LEFT_OUT, n=4))


def one_round(work: Working) -> None:
    output = work.step(ensembles.LEAF, r=[4, 8], m=2, y=[24, 28])
    work.step(ensembles.UPDATE, f=20, rate=Exact(1, 10), h=output, own=4)


def raise_weight(work: Working) -> None:
    error = Exact(1, 5)
    alpha = work.step(adaboost.HALVED_SAY, error=error)
    total = work.step(adaboost.HALVED_TOTAL, Wwrong=error, Wright=1 - error, alpha=alpha)
    work.step(adaboost.HALVED_WRONG, w=Exact(1, 10), alpha=alpha, Z=total)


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
ADABOOST = Crib(
    "AdaBoost",
    questions=["ensembles.adaboost"],
    formulas=[adaboost.ERROR, adaboost.HALVED_SAY, adaboost.HALVED_WRONG, adaboost.HALVED_RIGHT],
    use="to make the next stump heed the rows that were missed, even mislabelled ones.",
    trap=r"AdaBoost.M1 has no half in $\alpha$ and leaves right rows alone; $w'$ is the same.",
    example=Example("A stump misses two rows, each of weight 0.1.", raise_weight),
)
