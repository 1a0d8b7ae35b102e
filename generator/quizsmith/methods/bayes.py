"""Bayes' rule: each class's prior times its likelihood, as a share of the total."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, fixed
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Cell
from quizsmith.working.text import listed

_TIED_GAP = 1e-10
_LEAST_SCORE = -1e9
"""Below this, a small gap between two scores is mostly rounding."""
_LEAST_LOG = -700
"""Below about this logarithm, a float loses digits and then becomes 0."""

NO_PRIOR = "left out the priors"
PRIOR = Formula("Prior", "prior = count / n", symbols={"prior": r"\pi_k", "count": "n_k"})
WEIGHT = Formula(
    "Prior times likelihood",
    "w = prior * f",
    symbols={"w": "w_k", "prior": r"\pi_k", "f": "f_k"},
    mistakes=[Mistake(NO_PRIOR, "f")],
)
TOTAL = Formula("Total over the classes", "W = sum(w)", symbols={"w": "w_k"})
POSTERIOR = Formula(
    "Posterior probability",
    "p = w / W",
    symbols={"p": "p_k", "w": "w_k"},
    where={"w": "weight of class $k$", "W": "sum of prior × likelihood over the classes"},
    mistakes=[Mistake("did not divide by the total", "w")],
)
GAP = Formula("Score less the largest", "g = score - top")
TOTAL_FROM_LOGS = Formula("Total weight", "W = sum(exp(g))", symbols={"g": "g_k"})
POSTERIOR_FROM_LOGS = Formula("Posterior", "p = exp(g) / W", symbols={"p": "p_k", "g": "g_k"})

REVERSED = Mistake("gave the probability of the evidence given the class", "f")
UNWEIGHTED = Mistake("took the plain mean of the likelihoods as the total", "mean(f)")
BY_PRIOR = Mistake("went by the priors alone")


@dataclass(frozen=True)
class Posteriors:
    """A posterior of exactly 0 has no logarithm, and a tie gives no prediction."""

    classes: list[str]
    posterior: list[float]
    log_posterior: list[float | None]
    prediction: str | None


def posterior(
    work: Working, priors: Mapping[str, Number], likelihoods: Mapping[str, Number], asked: str
) -> None:
    """Steps `W` and `p`, the posterior of `asked`, and the decision `class`."""
    weights = work.column(WEIGHT, prior=list(priors.values()), f=list(likelihoods.values()))
    work.table(
        ["Class $k$", r"Prior, $\pi_k$", "Likelihood, $f_k$", r"$w_k = \pi_k f_k$"],
        zip(priors, priors.values(), likelihoods.values(), weights, strict=True),
    )
    by_class = dict(zip(priors, weights, strict=True))
    total = work.step(TOTAL, w=weights, f=list(likelihoods.values()), mistakes=[UNWEIGHTED])
    work.step(POSTERIOR, w=by_class[asked], W=total, f=likelihoods[asked], mistakes=[REVERSED])
    work.best(
        "class",
        priors if work.makes(BY_PRIOR) else by_class,
        max,
        label="Most probable class",
        because="it has the largest $w_k$, and so the largest posterior",
    )


def from_logs(work: Working, classes: Sequence[str], scores: Mapping[str, Number]) -> Posteriors:
    """Posteriors from the logarithms of the weights. A class with no score has a weight of 0."""
    work.say(
        r"Each score $\delta_k$ is the logarithm of a weight. Take the largest from each, to give "
        "$g_k$: the posteriors stay the same, and tiny ones keep their digits."
    )
    top = max(scores.values())
    found = work.column(GAP, score=list(scores.values()), top=top)
    if top < _LEAST_SCORE and sum(gap > top / -_LEAST_SCORE for gap in found) > 1:
        raise Degenerate("the point is too far from every class to tell them apart. Check it")
    gaps = dict(zip(scores, found, strict=True))
    total = work.step(TOTAL_FROM_LOGS, g=found)
    best = [name for name, gap in gaps.items() if gap > -_TIED_GAP]
    shares = {
        name: work.step(POSTERIOR_FROM_LOGS, of=name, shown=name == best[0], g=gap, W=total)
        for name, gap in gaps.items()
    }
    logs = {name: float(gap) - math.log(total) for name, gap in gaps.items()}
    work.table(
        ["Class $k$", r"$\delta_k$", "$g_k$", "Posterior"],
        (
            [name, scores[name], gaps[name], _printable(shares[name], logs[name])]
            if name in scores
            else [name, "−∞", "−∞", 0]
            for name in classes
        ),
    )
    if len(best) > 1:
        work.say(f"No class is predicted: {listed(best)} tie for the largest posterior.")
    else:
        work.decide(
            "class", best[0], among=classes, label="Prediction", because="its posterior is largest"
        )
    return Posteriors(
        list(classes),
        [float(shares.get(name, 0)) for name in classes],
        [logs.get(name) for name in classes],
        None if len(best) > 1 else best[0],
    )


def _printable(share: Number, log: float) -> Cell:
    if log > _LEAST_LOG:
        return share
    return f"$10^{{-{fixed(-log / math.log(10), 2)}}}$"
