"""What a crib sheet says of factor analysis."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import factors


def split(work: Working) -> None:
    shared = work.step(factors.COMMUNALITY, loading=[Exact("0.8"), Exact("0.3")])
    work.step(factors.UNIQUENESS, communality=shared)


COMMUNALITY = Crib(
    "Communality, uniqueness and share",
    questions=["factor.communality"],
    formulas=[factors.COMMUNALITY, factors.UNIQUENESS, factors.FACTOR_SHARE],
    use="with standardised variables and uncorrelated factors.",
    trap="square, then add: one variable's loadings for $h^2$, one factor's for its share.",
    example=Example("A maths test loads 0.8 on factor 1 and 0.3 on factor 2.", split),
    priority=1,
)
VERSUS_PCA = Crib(
    "Factors or components",
    questions=["factor.versus-pca"],
    facts="""
    PCA: most total variance, exact scores, earlier PCs stay as more are added. Factors: hidden,
    explain correlations, own noise per variable, estimated scores, can change as more are added;
    rotation keeps $h^2$. Both: linear, unsupervised, prove no cause.
    """,
)
