"""Criteria that trade fit against size, for least squares with an intercept and p slopes.

AIC and BIC are those of R's `extractAIC` and `step`; R's `AIC` and `BIC` add a constant, which
changes no choice. Cp is that of *An Introduction to Statistical Learning*, which ranks models as
Mallows' form does. A tie goes to the smaller model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from quizsmith.methods.regression import ADJUSTED_R_SQUARED
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, fixed, places_for
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Scores

Criterion = Literal["aic", "bic", "cp", "adjr2"]

_SCORE = "scores of a model"
_SIZES = {"RSS": "residual sum of squares", "n": "rows", "p": "number of slopes"}
_BASE_TEN = "used logarithms to base 10"
_NO_INTERCEPT = "left the intercept out of the penalty"
_BY_RSS = Mistake("chose the model with the lowest RSS")
_REVERSED = Mistake("mixed up whether high or low is better")

AIC = Formula(
    "AIC",
    "AIC = n * ln(RSS / n) + 2 * (p + 1)",
    where=_SIZES | {"AIC": _SCORE},
    mistakes=[
        Mistake(_BASE_TEN, "n * log10(RSS / n) + 2 * (p + 1)"),
        Mistake(_NO_INTERCEPT, "n * ln(RSS / n) + 2 * p"),
    ],
)
BIC = Formula(
    "BIC",
    "BIC = n * ln(RSS / n) + (p + 1) * ln(n)",
    where=_SIZES | {"BIC": _SCORE},
    mistakes=[
        Mistake(_BASE_TEN, "n * log10(RSS / n) + (p + 1) * log10(n)"),
        Mistake(_NO_INTERCEPT, "n * ln(RSS / n) + p * ln(n)"),
    ],
)
CP = Formula(
    "Cp",
    "Cp = (RSS + 2 * p * variance) / n",
    symbols={"Cp": "C_p", "variance": r"\hat{\sigma}^2"},
    where={
        "RSS": "residual sum of squares",
        "n": "rows",
        "p": "number of slopes",
        "Cp": "scores of a model",
        "variance": "the full model's RSS / $(n - p - 1)$",
    },
    mistakes=[
        Mistake("counted the intercept in p", "(RSS + 2 * (p + 1) * variance) / n"),
        Mistake("divided only the RSS by n", "RSS / n + 2 * p * variance"),
    ],
)
ERROR_VARIANCE = Formula(
    "Error variance, from the full model", "variance = RSS / (n - p - 1)", symbols=CP.symbols
)
FORMULAS: dict[Criterion, Formula] = {
    "aic": AIC,
    "bic": BIC,
    "cp": CP,
    "adjr2": ADJUSTED_R_SQUARED,
}
NAMES: dict[Criterion, str] = {"aic": "AIC", "bic": "BIC", "cp": "$C_p$", "adjr2": "adjusted $R^2$"}
CONVENTIONS: dict[Criterion, str] = {
    "aic": "This AIC is that of R's `step`. R's `AIC` adds a constant, which changes no choice.",
    "bic": "This BIC is that of R's `step`. R's `BIC` adds a constant, which changes no choice.",
    "cp": "This $C_p$ is on the scale of a squared error, and ranks models as Mallows' form does.",
    "adjr2": "The TSS is the RSS of the intercept-only model.",
}


@dataclass(frozen=True)
class Candidate:
    label: str
    predictors: str
    slopes: int
    rss: Number


@dataclass(frozen=True)
class Yardstick:
    """A criterion, with what it needs to know of the data. Only Cp needs `variance`."""

    criterion: Criterion
    n: int
    tss: Number
    variance: Number = 0

    @property
    def sign(self) -> int:
        """Times this, a lower score is better."""
        return -1 if self.criterion == "adjr2" else 1

    def score(self, work: Working, model: Candidate, *, shown: bool = False) -> Number:
        extra: dict[str, Any] = {"variance": self.variance} if self.criterion == "cp" else {}
        extra |= {"TSS": self.tss} if self.criterion == "adjr2" else {}
        inputs = {"RSS": model.rss, "n": self.n, "p": model.slopes, **extra}
        formula, label = FORMULAS[self.criterion], f"Score of {model.label}"
        return work.step(formula, of=model.label, label=label, shown=shown, **inputs)


def choose(
    work: Working, yardstick: Yardstick, models: Sequence[Candidate], example: Candidate
) -> Candidate:
    """The best of `models`, which go by size. The score of `example` is worked in full."""
    worked = yardstick.score(work, example, shown=True)
    scores = {m.label: worked if m is example else yardstick.score(work, m) for m in models}
    ranked = sorted(scores, key=lambda label: yardstick.sign * scores[label])
    places = _places([scores[label] for label in ranked[:2]])
    name = NAMES[yardstick.criterion]
    work.table(
        ["Model", "Predictors", "$p$", "RSS", name[0].upper() + name[1:]],
        ([m.label, m.predictors, m.slopes, m.rss, fixed(scores[m.label], places)] for m in models),
    )
    label = work.decide(
        "chosen",
        ranked[0],
        among=scores,
        label="Chosen model",
        because=f"its {name} is the {'lowest' if yardstick.sign > 0 else 'highest'}",
        mistakes={_BY_RSS: min(models, key=lambda m: m.rss).label, _REVERSED: ranked[-1]},
        compares=Scores("lowest" if yardstick.sign > 0 else "highest", scores),
    )
    return next(model for model in models if model.label == label)


def _places(leaders: Sequence[Number]) -> int:
    """Enough decimal places to tell the winner from the runner-up."""
    gap = leaders[-1] - leaders[0]
    usual = max(2, places_for(leaders[0], 4))
    return min(max(usual, places_for(gap, 1)), usual + 6)
