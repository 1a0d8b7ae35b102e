"""The one-standard-error rule, with the standard error of the model whose error is lowest."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Drawing, Scores

CUT_OFF = Formula(
    "One-standard-error cut-off",
    "cutoff = CV + SE",
    symbols={"CV": r"\text{CV}_{\text{min}}"},
    where={"CV": "lowest cross-validated error", "SE": "its standard error"},
    mistakes=[
        Mistake("subtracted the standard error", "CV - SE"),
        Mistake("added two standard errors, as for a 95% interval", "CV + 2 * SE"),
    ],
)
# 0 for a model over the cut-off. As a stored step, it lets the choice follow a student's cut-off.
_MERIT = Formula("Merit", "merit = simplicity * sign(1 + sign(cutoff - CV))")


class Estimate(NamedTuple):
    """A cross-validated error, and its standard error."""

    cv: Number
    se: Number


def choose(
    work: Working, models: Mapping[str, Estimate], plot: Callable[[Number], Drawing]
) -> None:
    """Step `cutoff` and decision `model`. The simplest model is first; `plot` draws a cut-off."""
    lowest = min(models, key=lambda name: models[name].cv)
    cv = work.find(
        "CV",
        models[lowest].cv,
        label="Lowest CV error",
        how=f"Start from the model that does best in cross-validation. That is {lowest}",
    )
    cutoff = work.step(CUT_OFF, CV=cv, SE=models[lowest].se)
    merits = work.column(
        _MERIT,
        simplicity=list(range(len(models), 0, -1)),
        cutoff=cutoff,
        CV=[model.cv for model in models.values()],
    )
    within = [name for name, model in models.items() if model.cv <= cutoff] or [lowest]
    work.decide(
        "model",
        within[0],
        among=models,
        label="Choice",
        because="it is the simplest model whose error is not over the cut-off",
        mistakes={
            Mistake("kept the model with the lowest error"): lowest,
            Mistake("took the most flexible model under the cut-off"): within[-1],
            Mistake("took the simplest model whose bar reaches down to the cut-off"): next(
                (name for name, model in models.items() if model.cv - model.se <= cutoff), lowest
            ),
        },
        compares=Scores("highest", dict(zip(models, merits, strict=True))),
    )
    work.figure(lambda: plot(cutoff))
