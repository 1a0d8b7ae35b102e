"""Maximum likelihood for one parameter θ, from independent observations. Logarithms are natural.

The likelihood is the product over the observations, so it has no binomial coefficient.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from quizsmith.methods.calculus import derivative, solved, typeset
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

_HAT = r"\hat{\theta}"
_NO_FAILURES = "left out the term for 1 − θ"
_INVERTED = "gave the mean, not its reciprocal"

FACTORIALS = Formula("Product of the factorials", "F = prod(factorial(x))")
RATIO = Formula(
    "Likelihood ratio",
    "ratio = exp(top - bottom)",
    symbols={
        "ratio": rf"L({_HAT}) / L(\theta)",
        "top": rf"\ell({_HAT})",
        "bottom": r"\ell(\theta)",
    },
    where={
        "ratio": "likelihood ratio",
        "top": "log-likelihood at the estimate",
        "bottom": "that at another value",
    },
    mistakes=[
        Mistake("gave the difference of the log-likelihoods", "top - bottom"),
        Mistake("divided the log-likelihoods", "top / bottom"),
        Mistake("turned the ratio upside down", "exp(bottom - top)"),
    ],
)


@dataclass(frozen=True)
class Model:
    """`law` and `product` are LaTeX. `log` is a formula in θ, the count n and the total S."""

    law: str
    product: str
    log: str
    log_mistakes: tuple[Mistake, ...]
    estimate_mistakes: tuple[Mistake, ...]


BERNOULLI = Model(
    r"P(x) = \theta^x (1 - \theta)^{1 - x}",
    r"\theta^S (1 - \theta)^{n - S}",
    "S * ln(theta) + (n - S) * ln(1 - theta)",
    (
        Mistake(_NO_FAILURES, "S * ln(theta)"),
        Mistake("swapped θ and 1 − θ", "S * ln(1 - theta) + (n - S) * ln(theta)"),
    ),
    (Mistake("gave the odds, not the probability", "S / (n - S)"),),
)
GEOMETRIC = Model(
    r"P(x) = \theta (1 - \theta)^{x - 1}",
    r"\theta^n (1 - \theta)^{S - n}",
    "n * ln(theta) + (S - n) * ln(1 - theta)",
    (
        Mistake(_NO_FAILURES, "n * ln(theta)"),
        Mistake("used the power x, not x − 1", "n * ln(theta) + S * ln(1 - theta)"),
    ),
    (Mistake(_INVERTED, "S / n"), Mistake("used the power x, not x − 1", "n / (n + S)")),
)
EXPONENTIAL = Model(
    r"f(x) = \theta e^{-\theta x}",
    r"\theta^n e^{-\theta S}",
    "n * ln(theta) - theta * S",
    (Mistake("counted ln θ once, not n times", "ln(theta) - theta * S"),),
    (Mistake(_INVERTED, "S / n"), Mistake("counted ln θ once, not n times", "1 / S")),
)
POISSON = Model(
    r"P(x) = \frac{\theta^x e^{-\theta}}{x!}",
    r"\theta^S e^{-n\theta} / F",
    "S * ln(theta) - n * theta - ln(F)",
    (
        Mistake("left out the factorials", "S * ln(theta) - n * theta"),
        Mistake("subtracted θ once, not n times", "S * ln(theta) - theta - ln(F)"),
    ),
    (
        Mistake("gave the reciprocal of the mean", "n / S"),
        Mistake("subtracted θ once, not n times", "S"),
    ),
)


def fit(work: Working, model: Model, values: Sequence[Number], claimed: Number) -> None:
    """Steps `ell:claimed`, `estimate`, and the `ratio` of the likelihoods at the two."""
    log, score, estimator = _formulas(model)
    data: dict[str, Any] = {"n": len(values), "S": sum(values)}
    work.say(f"There are $n = {data['n']}$ observations, whose total is $S = {show(data['S'])}$.")
    if model is POISSON:
        data["F"] = work.step(FACTORIALS, x=values)
    work.say(rf"Multiplying over the observations gives $L(\theta) = {model.product}$.")

    def log_at(theta: Number, of: str, where: str, side: str) -> Number:
        label, symbols = f"Log-likelihood at {where}", {"ell": RATIO.symbols[side]}
        slips = model.log_mistakes
        return work.step(
            log, of=of, label=label, symbols=symbols, mistakes=slips, theta=theta, **data
        )

    at_claim = log_at(claimed, "claimed", rf"$\theta = {show(claimed)}$", "bottom")
    work.say(
        rf"At the maximum the derivative is 0: $\ell'(\theta) = {typeset(score)} = 0$. It falls as "
        r"$\theta$ rises, so this is a peak."
    )
    estimate = work.step(estimator, n=data["n"], S=data["S"])
    work.step(RATIO, top=log_at(estimate, "best", "the estimate", "top"), bottom=at_claim)


@cache
def _formulas(model: Model) -> tuple[Formula, str, Formula]:
    score = derivative(model.log, "theta")
    base_ten = Mistake("took log₁₀ in place of ln", model.log.replace("ln", "log10"))
    return (
        Formula("Log-likelihood", f"ell = {model.log}", mistakes=[base_ten]),
        score,
        Formula(
            "Maximum-likelihood estimate",
            f"estimate = {solved(score, 'theta')}",
            symbols={"estimate": _HAT},
            mistakes=model.estimate_mistakes,
        ),
    )
