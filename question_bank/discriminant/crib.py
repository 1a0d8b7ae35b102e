"""What a crib sheet says of Bayes' rule and discriminant analysis."""

from quizsmith import Crib, Example, Working, exact
from quizsmith.methods import bayes, discriminant, naive_bayes


def posterior(work: Working) -> None:
    w = work.step(naive_bayes.WEIGHT, prior=exact(0.4), f=[exact(0.5), exact(0.3)])
    work.step(bayes.POSTERIOR, w=w, W=exact(0.24))


BAYES = Crib(
    "Bayes' rule, naive Bayes",
    questions=["discriminant.posterior", "discriminant.naive-bayes"],
    formulas=[naive_bayes.WEIGHT, bayes.POSTERIOR, naive_bayes.SMOOTHED],
    use="the class with the largest $p_k$. Naive: predictors independent within each class.",
    trap="unsmoothed, one zero count rules a class out.",
    example=Example(
        "Spam has prior 0.4; two words have likelihoods 0.5 and 0.3 in it. The other class "
        "has weight 0.18, so $W = 0.24$.",
        posterior,
    ),
    priority=1,
)
LDA = Crib(
    "Discriminant analysis",
    questions=["discriminant.lda-boundary", "discriminant.lda-or-qda"],
    formulas=[discriminant.BOUNDARY],
    facts="""
        LDA: normal classes, one covariance matrix, linear boundary.
        QDA: a matrix each, curved, more variance; each class needs more rows than predictors.
        Naive Bayes: predictors independent within a class; suits many, or categories.
    """,
    use="for LDA on one predictor.",
    trap="the boundary moves into the rarer class's side.",
    example=Example(
        "Class means 10 and 18 (midpoint 14), SD 2, priors 0.8 and 0.2.",
        lambda work: work.step(
            discriminant.BOUNDARY, m=14, sd=2, mu1=10, mu2=18, prior1=exact(0.8), prior2=exact(0.2)
        ),
    ),
)
