"""What a crib sheet says of variable selection."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import criteria, regression, selection


def count(work: Working) -> None:
    work.step(selection.ALL_SUBSETS, p=4)
    work.step(selection.STEPWISE_FITS, p=4)


def score(work: Working) -> None:
    work.step(regression.ADJUSTED_R_SQUARED, RSS=40, TSS=200, n=11, p=2)
    work.step(criteria.AIC, RSS=40, n=11, p=2)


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
    facts="""
    - Best subset: lowest RSS of each size. $p$ predictors give $p$ choose $k$ of size $k$, $2^p$
      in all.
    - Forward: from none, keep those in and add the one giving lowest RSS; works if $p$ > rows.
    - Backward: from all, drop the one leaving lowest RSS (it may help alone); needs rows > $p$.
    - Mixed: add, then drop any with a large p-value.
    """,
    trap="stepwise can miss the best subset. After selection, p-values run too small.",
    example=Example("4 predictors: best subset, then forward (or backward).", count),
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
    use="the highest adjusted $R^2$ or lowest score; BIC favours smaller models. TSS = RSS of"
    " the intercept-only model.",
    trap="RSS and $R^2$ always favour the full model.",
    example=Example("11 rows, 2 slopes, RSS 40, TSS 200.", score),
    priority=1,
)
