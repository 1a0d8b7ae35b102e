"""What a crib sheet says of numerical methods."""

from quizsmith import Crib, Exact, Example
from quizsmith.methods import bisection, likelihood, minimum

BISECTION = Crib(
    "Bisection",
    questions=["numerical.bisection"],
    formulas=[bisection.HALVINGS],
    use="for a root: find $f$ at the midpoint, and keep the half whose ends differ in sign.",
    trap="round the halvings, $k$, up. Report the midpoint of what is left.",
    example=Example(
        "A root lies between 1 and 5; the width allowed is 0.25.",
        lambda work: work.step(bisection.HALVINGS, a=1, b=5, epsilon=Exact("0.25")),
    ),
)
DESCENT = Crib(
    "Gradient descent",
    questions=["numerical.minimize"],
    formulas=[minimum.DESCENT],
    use="to near a minimum. Exactly: solve $f' = 0$; $f'' > 0$ confirms it.",
    trap="$x^n$ has slope $n x^{n-1}$, so $1/x$ has $-1/x^2$.",
    example=Example(
        "Minimise $x^2$ from guess 3, where the slope is 6; learning rate 0.1.",
        lambda work: work.step(minimum.DESCENT, x=3, eta=Exact("0.1"), slope=6),
    ),
    priority=1,
)
LIKELIHOOD = Crib(
    "Maximum likelihood",
    questions=["numerical.likelihood"],
    formulas=[likelihood.RATIO],
    use=r"$\ell = \sum \ln f(x_i)$; solve $\ell' = 0$. Bernoulli, Poisson: "
    r"$\hat{\theta} = \bar{x}$. Geometric, exponential: $1 / \bar{x}$.",
    trap=r"use ln; Poisson's $\ell$ keeps $-\sum \ln x_i!$.",
    example=Example(
        "The log-likelihood is −5 at the estimate and −6 at a claim.",
        lambda work: work.step(likelihood.RATIO, top=-5, bottom=-6),
    ),
    priority=3,
)
DENSITY = Crib(
    "Densities",
    questions=["numerical.density"],
    facts=r"""
    $\int f \, dx = 1$ fixes $c$. $P(a < X < b) = \int_a^b f \, dx$. $E(X) = \int x f \, dx$.
    $\int x^n dx = x^{n+1} / (n + 1)$. A height is not a probability: $P(X = a) = 0$.
    """,
)
