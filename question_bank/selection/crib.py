"""What a crib sheet says of variable selection."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import criteria, regression, selection


def count(work: Working) -> None:
    work.step(selection.ALL_SUBSETS, p=4)
    work.step(selection.STEPWISE_FITS, p=4)


SEARCHES = Crib(
    "Subset searches",
    questions=[
        "selection.forward",
        "selection.backward",
        "selection.best-subset",
        "selection.mixed",
        "selection.when",
        "selection.count-models",
    ],
    facts=r"""
        - Best subset: all $2^p$ models, $p$ choose $k$ of size $k$.
        - Forward: add for lowest RSS; works if $p > n$.
        - Backward: drop for lowest RSS; needs $n > p$.
        - Mixed: add, then drop any with a large p-value.

        Forward and backward each fit $1 + p(p + 1)/2$.
    """,
    trap="stepwise can miss the best subset. After selection, p-values run too small.",
    example=Example("4 predictors: best subset, then forward.", count),
)
SIZE = Crib(
    "Comparing models",
    questions=["selection.criteria", "selection.forward", "selection.when"],
    formulas=[
        regression.R_SQUARED,
        regression.ADJUSTED_R_SQUARED,
        criteria.CP,
        criteria.AIC,
        criteria.BIC,
    ],
    use="the highest adjusted $R^2$, or lowest $C_p$, AIC or BIC. BIC favours smaller models.",
    trap="RSS and $R^2$ always favour the full model.",
    example=Example(
        "RSS 40, TSS 200, 11 cases, 2 slopes.",
        lambda work: work.step(regression.ADJUSTED_R_SQUARED, RSS=40, TSS=200, n=11, p=2),
    ),
    priority=1,
)
