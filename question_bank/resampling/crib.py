"""What a crib sheet says of resampling."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import cross_validation as cv
from quizsmith.methods import errors, permutation, resampling, scaling
from quizsmith.methods.cross_validation import one_se
from quizsmith.methods.resampling import percentile


def permute(work: Working) -> None:
    work.step(permutation.P_VALUE, extreme=2, N=work.step(permutation.SPLITS, n=5, m=2))


CROSS_VALIDATION = Crib(
    "Cross-validation",
    questions=[
        "resampling.k-fold",
        "resampling.leave-one-out",
        "resampling.leverage",
        "resampling.which-method",
    ],
    formulas=[cv.K_FOLD, errors.MSE],
    facts="""
    **Leave-one-out** ($k = n$): predict each row from the fit without it; average the squared
    errors. Shortcut: error = residual / (1 − leverage).
    """,
    use="to estimate test error.",
    trap="split once; refit each round, on $n - n/k$ rows.",
    example=Example(
        "Three folds have MSEs of 4, 6 and 11.",
        lambda work: work.step(cv.K_FOLD, MSE=[4, 6, 11], k=3),
    ),
    priority=1,
)
ONE_SE = Crib(
    "One-standard-error rule",
    questions=["resampling.one-se"],
    formulas=[one_se.CUT_OFF],
    use="the simplest model under the cut-off: smaller gaps may be noise.",
    trap="a larger penalty is simpler.",
    example=Example(
        "With 1, 2, 3 predictors, errors are 30, 22, 20 (SE 3). Keep 2.",
        lambda work: work.step(one_se.CUT_OFF, CV=20, SE=3),
    ),
    priority=3,
)
STANDARD_ERRORS = Crib(
    "Bootstrap, jackknife",
    questions=["resampling.bootstrap", "resampling.jackknife", "resampling.which-method"],
    formulas=[resampling.BOOTSTRAP_ERROR, resampling.JACKKNIFE_ERROR, scaling.MEAN],
    facts="""
    Bootstrap: draw $n$, with replacement. Jackknife: omit each row in turn. Subsampling: draw
    fewer, no repeats. Median: sort, keeping repeats; take the middle. Variance: SS / (count − 1).
    """,
    use="for a statistic's standard error.",
    trap="more resamples do not shrink the SE, or mend a biased sample.",
    example=Example(
        "Three bootstrap medians, 3, 5, 7: mean 5, SS = 4 + 0 + 4.",
        lambda work: work.step(resampling.BOOTSTRAP_ERROR, SS=8, B=3),
    ),
    priority=1,
)
PERCENTILE = Crib(
    "Percentile interval",
    questions=["resampling.percentile-interval"],
    formulas=[percentile.LOWER_RANK, percentile.UPPER_RANK],
    use="the sorted bootstrap estimates at these ranks; reject a claim outside them.",
    trap="a 90% interval cuts 5% from each tail.",
    example=Example(
        "199 resamples, 90% confidence.",
        lambda work: work.step(percentile.LOWER_RANK, B=199, level=Exact("0.9")),
    ),
    priority=3,
)
PERMUTATION = Crib(
    "Permutation test",
    questions=["resampling.permutation", "resampling.which-method"],
    formulas=[permutation.SPLITS, permutation.P_VALUE],
    use="to test a gap by shuffling labels.",
    trap="count both tails, and the observed split.",
    example=Example(
        "Scores 1, 2 against 3, 4, 5: the means are 2.5 apart. Only pairs 1, 2 and 4, 5 give "
        "so wide a gap.",
        permute,
    ),
)
