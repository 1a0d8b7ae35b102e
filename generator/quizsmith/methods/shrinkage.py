"""Ridge and lasso by hand. Each minimises RSS + λ × penalty, with no factor of ½ or 1/n.

Ridge's penalty is Σb², and the lasso's is Σ|b|. The intercept is never penalised.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from quizsmith.methods.regression_summary import SLOPE
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, fixed
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Drawing

Method = Literal["ridge", "lasso"]
Paths = Mapping[str, Mapping[int, float]]
"""Each predictor's coefficient at each λ."""

_SYMBOLS = {"lam": r"\lambda", "b": "b_j", "S_xy": "S_{xy}", "S_xx": "S_{xx}"}
_OBJECTIVE = _SYMBOLS | {"objective": r"\text{objective}"}
_TUNING = {"lam": "size of the penalty"}
_SLOPES = _TUNING | {"b": "slopes", "RSS": "residual sum of squares"}
_SUMS = {**SLOPE.where, **_TUNING}
_SWAPPED = "swapped the ridge and lasso penalties"
_INTERCEPT = "penalised the intercept too"
_WHOLE_LAMBDA = "used λ in place of λ/2"

OBJECTIVES: Mapping[Method, Formula] = {
    "ridge": Formula(
        "Ridge",
        "objective = RSS + lam * sum(b^2)",
        symbols=_OBJECTIVE,
        where=_SLOPES,
        mistakes=[
            Mistake(_SWAPPED, "RSS + lam * sum(abs(b))"),
            Mistake(_INTERCEPT, "RSS + lam * (b0^2 + sum(b^2))"),
            Mistake("added the slopes before squaring", "RSS + lam * sum(b)^2"),
        ],
    ),
    "lasso": Formula(
        "Lasso",
        "objective = RSS + lam * sum(abs(b))",
        symbols=_OBJECTIVE,
        where=_SLOPES,
        mistakes=[
            Mistake(_SWAPPED, "RSS + lam * sum(b^2)"),
            Mistake(_INTERCEPT, "RSS + lam * (abs(b0) + sum(abs(b)))"),
            Mistake("kept the signs of the slopes", "RSS + lam * sum(b)"),
        ],
    ),
}
RIDGE_SLOPE = Formula(
    "Ridge slope for one predictor",
    "ridge = S_xy / (S_xx + lam)",
    symbols=_SYMBOLS | {"ridge": r"b_{\text{ridge}}"},
    where=_SUMS,
    mistakes=[
        Mistake("gave the least-squares slope", "S_xy / S_xx"),
        Mistake("added λ after dividing", "S_xy / S_xx + lam"),
    ],
)
LASSO_SLOPE = Formula(
    "Lasso slope for one predictor",
    "lasso = sign(S_xy) * max(abs(S_xy) - lam / 2, 0) / S_xx",
    symbols=_SYMBOLS | {"lasso": r"b_{\text{lasso}}"},
    where=_SUMS,
    mistakes=[
        Mistake(_WHOLE_LAMBDA, "sign(S_xy) * max(abs(S_xy) - lam, 0) / S_xx"),
        Mistake("went on past zero", "sign(S_xy) * (abs(S_xy) - lam / 2) / S_xx"),
        Mistake("dropped the sign", "max(abs(S_xy) - lam / 2, 0) / S_xx"),
    ],
)
LASSO_CUTOFF = Formula(
    "Solve for the penalty",
    "cutoff = 2 * abs(S_xy)",
    symbols=_SYMBOLS | {"cutoff": r"\lambda"},
    mistakes=[
        Mistake(_WHOLE_LAMBDA, "abs(S_xy)"),
        Mistake("halved the sum in place of doubling it", "abs(S_xy) / 2"),
    ],
)
RIDGE_TUNING = Formula(
    "Solve for the penalty",
    "needed = S_xx * (1 / f - 1)",
    symbols=_SYMBOLS | {"needed": r"\lambda"},
    mistakes=[
        Mistake("gave the whole denominator, not λ", "S_xx / f"),
        Mistake("used the share lost in place of the share kept", "S_xx * (1 / (1 - f) - 1)"),
    ],
)
STANDARDISED_PREDICTION = Formula(
    "Prediction from a standardised predictor",
    "yhat = ybar + b * ((x - xbar) / s)",
    symbols={"yhat": r"\hat{y}", "ybar": r"\bar{y}", "xbar": r"\bar{x}"},
    mistakes=[
        Mistake("did not standardise the new value", "ybar + b * x"),
        Mistake("did not divide by the standard deviation", "ybar + b * (x - xbar)"),
        Mistake("did not add back the mean response", "b * (x - xbar) / s"),
    ],
)
_HIGHEST = Mistake("took the highest line, and overlooked negative coefficients")
_SMALLEST = Mistake("picked the coefficient nearest to zero")
_DROPPED = Mistake("picked the predictors that were dropped")
_ONLY_POSITIVE = Mistake("took a negative coefficient to mean that a predictor was dropped")
TOOK_LARGEST = Mistake("picked the largest objective")
IGNORED_PENALTY = Mistake("went by the RSS alone")


@dataclass(frozen=True)
class Candidate:
    """A set of coefficients, and its RSS on the training data."""

    intercept: Number
    slopes: Sequence[Number]
    rss: Number


def objective(work: Working, method: Method, name: str, fit: Candidate, lam: Number) -> Number:
    """Step `objective:ridge:P`, for the method and the fit's `name`."""
    formula = OBJECTIVES[method]
    return work.step(
        formula,
        of=f"{method}:{name}",
        label=f"{formula.title}, fit {name}",
        RSS=fit.rss,
        lam=lam,
        b=fit.slopes,
        b0=fit.intercept,
    )


def compare(
    work: Working, fits: Mapping[str, Candidate], lambdas: Mapping[Method, Number], judge: Method
) -> str:
    """Each method's objective for the first fit, then decision `best`: the fit `judge` prefers."""
    first, *rest = fits
    both = {m: objective(work, m, first, fits[first], lam) for m, lam in lambdas.items()}
    scores = {first: both[judge]}
    scores |= {name: objective(work, judge, name, fits[name], lambdas[judge]) for name in rest}
    if work.makes(IGNORED_PENALTY):
        scores = {name: fit.rss for name, fit in fits.items()}
    return work.best(
        "best",
        scores,
        min,
        label="Preferred",
        because=f"its {judge} objective is the smallest",
        reversed_by=TOOK_LARGEST,
    )


def one_predictor(
    work: Working, sxx: Number, sxy: Number, lambdas: Mapping[Method, Number], share: Number
) -> Number:
    """Steps `b1` (least squares), `ridge`, `lasso`, `cutoff` and `needed`. Gives `ridge`.

    `cutoff` is the least λ at which the lasso gives 0. At `needed`, ridge keeps `share` of `b1`.
    """
    work.step(SLOPE, label="Least squares, to compare", S_xy=sxy, S_xx=sxx)
    ridge = work.step(RIDGE_SLOPE, label="Ridge", S_xy=sxy, S_xx=sxx, lam=lambdas["ridge"])
    work.step(LASSO_SLOPE, label="Lasso", S_xy=sxy, S_xx=sxx, lam=lambdas["lasso"])
    work.say(r"The lasso slope is zero once $\lambda / 2$ reaches $|S_{xy}|$.")
    work.step(LASSO_CUTOFF, S_xy=sxy)
    work.say(r"Ridge keeps the share $f = S_{xx} / (S_{xx} + \lambda)$ of the least-squares slope.")
    work.step(RIDGE_TUNING, S_xx=sxx, f=share)
    return ridge


def read_paths(
    work: Working, lasso: Paths, title: str, at: int, plot: Callable[[], Drawing]
) -> None:
    """Decisions `largest`, at λ = 0, and `kept`, at λ = `at`. `plot` is drawn for the key."""
    start = {name: path[0] for name, path in lasso.items()}
    work.say(r"At $\lambda = 0$ there is no penalty, so both plots start from least squares.")
    work.table(list(start), [[fixed(b, 2) for b in start.values()]])
    work.decide(
        "largest",
        max(start, key=lambda name: abs(start[name])),
        among=start,
        label="Largest in size",
        because="its line starts furthest from zero",
        mistakes={
            _HIGHEST: max(start, key=lambda name: start[name]),
            _SMALLEST: min(start, key=lambda name: abs(start[name])),
        },
    )
    kept = frozenset(name for name, path in lasso.items() if path[at])
    positive = frozenset(name for name in kept if lasso[name][at] > 0)
    work.decide(
        "kept",
        kept,
        among=lasso,
        label="Kept",
        because="each line that is still off zero there, above or below, is a predictor in the "
        rf"model. In {title}, every other line has reached zero by $\lambda = {at}$",
        mistakes={_DROPPED: frozenset(lasso) - kept}
        | ({_ONLY_POSITIVE: positive} if positive else {}),
    )
    work.figure(plot)
