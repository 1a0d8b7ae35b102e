"""What a crib sheet says of the foundations."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import error_sources


def one_fit(work: Working) -> None:
    gap = work.step(error_sources.REDUCIBLE, f=10, yhat=8)
    work.step(error_sources.ONE_FIT, r=gap, noise=9)


TERMS = Crib(
    "Terms and tasks",
    questions=[
        "foundations.terms",
        "foundations.n-and-p",
        "foundations.supervised",
        "foundations.task",
    ],
    facts="""
    $x_{ij}$: row $i$ of $n$ (case, instance; not the header), predictor $j$ of $p$ (feature,
    input; not the ID or response). **Supervised** has a response (target): regression if a
    quantity, classification if a category. **Unsupervised**: clustering, dimension reduction,
    pattern finding. Machine learning is AI that learns its rules from data. A **parameter** is
    fitted; a **hyperparameter** is set before fitting. Residual = actual − prediction.
    """,
)
MODELS = Crib(
    "Kinds of model",
    questions=[
        "foundations.prediction-or-inference",
        "foundations.parametric",
        "foundations.flexibility",
    ],
    facts="""
    **Prediction**: what is this case's $y$? **Inference**: how do $x$ and $y$ relate?
    **Parametric**: form fixed first, even if curved; kNN and trees are non-parametric
    (need more rows).
    **More flexible** (harder to read): more terms or splits, fewer neighbours, less penalty.
    """,
)
RANKING = Crib(
    "From rigid to flexible",
    questions=["foundations.rank-flexibility"],
    facts="""
    Mean < lasso, ridge < least squares < additive model < deep trees, large network, 1-NN.
    LDA, logistic < QDA. Go **less** flexible for few rows, overfitting or a need to explain;
    **more** for a missed pattern and many rows.
    """,
    priority=3,
)
ERROR = Crib(
    "Error of one fit",
    questions=["foundations.reducible-error"],
    formulas=[error_sources.ONE_FIT],
    use=r"to split error: a better fit cuts $r$, never the noise $\varepsilon = y - f(x)$.",
    trap=r"$\varepsilon$ is not the residual, $y - \hat{y}$.",
    example=Example("True mean 10, prediction 8, noise variance 9.", one_fit),
    priority=1,
)
