"""Choosing a threshold by expected cost. A right call costs nothing."""

from collections.abc import Mapping

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

_SYMBOLS = {"miss": r"c_{\text{FN}}", "alarm": r"c_{\text{FP}}"}
_COSTS = {"miss": "cost of a false negative", "alarm": "cost of a false positive"}

EXPECTED_COST = Formula(
    "Expected cost of a case",
    "cost = miss * p * (1 - sens) + alarm * (1 - p) * (1 - spec)",
    symbols=_SYMBOLS,
    where={**_COSTS, "p": "share of positives", "sens": "sensitivity", "spec": "specificity"},
    mistakes=[
        Mistake("left out how common each class is", "miss * (1 - sens) + alarm * (1 - spec)"),
        Mistake("swapped the two costs", "alarm * p * (1 - sens) + miss * (1 - p) * (1 - spec)"),
        Mistake("charged for the right calls", "miss * p * sens + alarm * (1 - p) * spec"),
    ],
)
BREAK_EVEN = Formula(
    "Probability at which the two calls cost the same",
    "t = alarm / (alarm + miss)",
    symbols=_SYMBOLS,
    where={"t": "best threshold for a true probability", **_COSTS},
    mistakes=[
        Mistake("put the cost of a miss on top", "miss / (alarm + miss)"),
        Mistake("gave the odds, not the probability", "alarm / miss"),
    ],
)


def cheapest_threshold(
    work: Working,
    rates: Mapping[Number, tuple[Number, Number]],
    prevalence: Number,
    miss: Number,
    alarm: Number,
) -> None:
    """Steps `cost:threshold` for each, `cheapest` and `t`. Rates are (sensitivity, specificity)."""
    costs = {
        show(threshold): work.step(
            EXPECTED_COST,
            of=show(threshold),
            label=f"At {show(threshold)}",
            miss=miss,
            alarm=alarm,
            p=prevalence,
            sens=sensitivity,
            spec=specificity,
        )
        for threshold, (sensitivity, specificity) in rates.items()
    }
    work.best("cheapest", costs, min, label="Threshold", because="its expected cost is the lowest")
    work.say(
        r"At a probability of $t$, a negative call is expected to cost $t \, c_{\text{FN}}$, and a "
        r"positive call $(1 - t) \, c_{\text{FP}}$. Set these equal."
    )
    work.step(BREAK_EVEN, miss=miss, alarm=alarm)
