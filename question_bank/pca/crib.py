"""What a crib sheet says of principal components."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import components, scaling


def eigenvalue(work: Working) -> None:
    determinant = work.step(components.DETERMINANT, a=5, b=2, d=2)
    work.step(components.LARGER_ROOT, T=7, D=determinant, a=5, d=2)


VARIANCE = Crib(
    "Variance explained",
    questions=["pca.variance-explained", "pca.how-many"],
    formulas=[components.SHARE],
    use=r"to keep PCs: before the elbow, $\lambda > 1$, or until summed PVE reaches a target.",
    trap=r"$\lambda = \text{SD}^2$. With $p$ standardised variables, $T = p$.",
    example=Example(
        "Eigenvalue 3, from 5 standardised variables.",
        lambda work: work.step(components.SHARE, variance=3, T=5),
    ),
    priority=1,
)
SCORES = Crib(
    "Scores and loadings",
    questions=["pca.score", "pca.loadings"],
    formulas=[scaling.Z_SCORE, components.SCORE, components.REBUILT],
    use=r"$\sum \phi_j^2 = 1$ to find a missing loading.",
    trap=r"weight is $|\phi|$. If $\phi$ and $t$ share a sign, expect above average.",
    example=Example(
        "Height and weight have loadings 0.6 and −0.8; a person's z-scores are 2 and 1.",
        lambda work: work.step(components.SCORE, phi=[Exact("0.6"), Exact("-0.8")], z=[2, 1]),
    ),
)
TWO_VARIABLES = Crib(
    "PCA of two variables",
    questions=["pca.two-variables"],
    formulas=[components.DETERMINANT, components.LARGER_ROOT],
    use=r"$m = (\lambda_1 - s_{11}) / s_{12}$; the loadings are $\phi_1 = 1 / \sqrt{1 + m^2}$ "
    r"and $\phi_2 = m \phi_1$.",
    trap=r"with $\phi_1 > 0$, $\phi_2$ has the covariance's sign.",
    example=Example("Variances 5 and 2, so $T = 7$; covariance 2.", eigenvalue),
    priority=3,
)
PCR_OR_PLS = Crib(
    "PCR and PLS",
    questions=["pca.pcr-or-pls"],
    facts="""
    Only PLS's directions use $y$; PCR's maximise variance, uncorrelated. Both: linear, keep every
    predictor, allow $p > n$, need scaling; $M = p$ is least squares. Small $M$: more bias, less
    variance; tune by CV. Neither always wins.
    """,
)
