"""What a crib sheet says of ridge regression and the lasso."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import shrinkage
from quizsmith.methods.regression_summary import SLOPE


def penalise(work: Working) -> None:
    for method, objective in shrinkage.OBJECTIVES.items():
        work.step(objective, of=method, RSS=50, lam=2, b=[3, -1])


def shrink(work: Working) -> None:
    for slope in (shrinkage.RIDGE_SLOPE, shrinkage.LASSO_SLOPE):
        work.step(slope, S_xy=30, S_xx=10, lam=10)


PENALTIES = Crib(
    "Penalised least squares",
    questions=["shrinkage.penalty", "shrinkage.path", "shrinkage.ridge-or-lasso"],
    formulas=list(shrinkage.OBJECTIVES.values()),
    use="ridge (squares) for many small effects; lasso (sizes) for few: it gives exact zeros.",
    trap="standardise first; never penalise the intercept.",
    facts=r"""
        $\lambda = 0$ is least squares. Larger $\lambda$: more bias and training RSS, less variance.
        Tune by cross-validation.
    """,
    example=Example(r"RSS 50, slopes 3 and −1, $\lambda = 2$: ridge, then lasso.", penalise),
    priority=1,
)
ONE_SLOPE = Crib(
    "Shrinking one slope",
    questions=["shrinkage.one-predictor"],
    formulas=[SLOPE, shrinkage.RIDGE_SLOPE, shrinkage.LASSO_SLOPE],
    use=r"with one predictor; $b_1$ is least squares.",
    facts=r"If $x$ was standardised, predict $\bar{y} + b(x - \bar{x})/s$, with $s$ its SD.",
    trap=r"the lasso stays at 0 once $\lambda \ge 2|S_{xy}|$.",
    example=Example(
        r"Hours and marks give $S_{xy} = 30$, $S_{xx} = 10$ (slope 3); penalty $\lambda = 10$.",
        shrink,
    ),
)
