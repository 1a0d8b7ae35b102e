"""The one-standard-error rule, with the standard error of the model whose error is lowest."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Drawing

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


class Estimate(NamedTuple):
    """A cross-validated error, and its standard error."""

    cv: Number
    se: Number


def choose(
    work: Working, models: Mapping[str, Estimate], plot: Callable[[Number], Drawing]
) -> None:
    """Step `cutoff` and decision `model`. The simplest model is first; `plot` draws a cut-off."""
    lowest = work.best(
        "lowest",
        {name: model.cv for name, model in models.items()},
        min,
        label="Starting point",
        because="its cross-validated error is the lowest",
    )
    cv, se = models[lowest]
    cutoff = work.step(CUT_OFF, CV=cv, SE=se)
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
    )
    work.figure(lambda: plot(cutoff))
