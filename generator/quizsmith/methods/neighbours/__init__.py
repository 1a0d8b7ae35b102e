"""k nearest neighbours: a vote for a class, or a mean for a number. All k count alike.

A tie for the k-th place, or in the vote, raises `Tie`. Other ties go in the order of the rows.
"""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from quizsmith.methods import distance, scaling
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, show
from quizsmith.working.sheet import Tie, Working
from quizsmith.working.steps import Cell, Scores
from quizsmith.working.text import counted, first_few, listed

Errors = Mapping[int, tuple[int, int]]
"""For each k, the training rows and the validation rows that are misclassified."""

_TIES_NAMED = 6
_COLUMNS_SHOWN = 5
_NOISE = 4 * sys.float_info.epsilon

SHARE = Formula(
    "Vote share",
    "p = v / k",
    symbols={"p": r"\hat{p}"},
    where={
        "p": "probability of a class",
        "v": "neighbours in that class",
        "k": "number of neighbours",
    },
)
AVERAGE = Formula(
    "Mean of the neighbours",
    "prediction = sum(y) / k",
    symbols={"prediction": r"\hat{y}", "y": "y_i"},
    where={
        "prediction": "predicted number",
        "y": "the neighbours' responses",
        "k": "number of neighbours",
    },
    mistakes=[Mistake("added the responses, but did not divide by k", "sum(y)")],
)
ERROR_RATE = Formula(
    "Validation error rate",
    "rate = wrong / n",
    symbols={"rate": r"\text{error}", "wrong": r"\text{wrong}"},
    mistakes=[
        Mistake("gave the accuracy", "1 - wrong / n"),
        Mistake("gave the training error rate", "trained_wrong / trained"),
        Mistake("divided by the size of the training set", "wrong / trained"),
        Mistake("divided by the size of both sets", "wrong / (n + trained)"),
    ],
)

BY_TRAINING = Mistake("chose by the training errors")
BY_BOTH = Mistake("chose by the training and validation errors added together")
MINORITY = Mistake("gave the class with fewer votes")


def nearest(
    distances: Sequence[Number], k: int, labels: Sequence[str], noise: float = 0
) -> list[int]:
    """The places of the `k` least distances, nearest first. Those within `noise` are equal."""
    order = sorted(range(len(distances)), key=distances.__getitem__)
    found: list[int] = []
    while len(found) < k:
        start = end = len(found)
        limit = distances[order[start]] * (1 + 1e-13) + noise
        while end < len(order) and distances[order[end]] <= limit:
            end += 1
        level = sorted(order[start:end])
        if end > k:
            names = first_few([labels[row] for row in level], _TIES_NAMED)
            raise Tie(
                f"rows {listed(names)} tie for neighbour {k}, at a distance of "
                f"{show(distances[level[0]])}. Use k = {listed(filter(None, [start, end]), 'or')}"
            )
        found += level
    return found


def vote(
    work: Working, classes: Sequence[str], among: Sequence[str], share: Number | None = None
) -> str:
    """The decision `class`: the commonest of the neighbours' `classes`.

    With two classes, `share` may be the step that gives the first one's share of the votes.
    """
    tally = Counter(classes)
    most = max(tally.values())
    winners = [name for name in among if tally[name] == most]
    if len(winners) > 1:
        tied = listed(f'"{name}"' for name in winners)
        raise Tie(f"the vote is tied: {tied} have {counted(most, 'votes')} each. Use another k")
    return work.decide(
        "class",
        winners[0],
        among=among,
        label="Prediction",
        because=f"it has {most} of the {counted(len(classes), 'votes')}",
        mistakes={MINORITY: min(among, key=tally.__getitem__)},
        compares=None if share is None else Scores("highest", {among[0]: share, among[1]: 0.5}),
    )


def shares(work: Working, classes: Sequence[str], among: Sequence[str]) -> list[Number]:
    """Each class's share of the neighbours' `classes`, which estimates its probability."""
    votes = [classes.count(name) for name in among]
    found = work.column(SHARE, v=votes, k=len(classes))
    work.table(["Class", "Votes", "Estimated probability"], zip(among, votes, found, strict=True))
    return found


def choose_k(work: Working, errors: Errors, trained: int, held_out: int) -> None:
    """The decision `k`, by the fewest validation errors, and its error `rate`."""
    options = {f"$k = {k}$": pair for k, pair in errors.items()}
    work.say(
        "Training errors flatter a small $k$: with $k = 1$, each training row is its own "
        "neighbour. So compare on the validation set."
    )
    weights = (1, 0) if work.makes(BY_TRAINING) else (1, 1) if work.makes(BY_BOTH) else (0, 1)
    scores = {name: weights[0] * a + weights[1] * b for name, (a, b) in options.items()}
    best = work.best(
        "k", scores, min, label="Choice", because="it has the fewest validation errors"
    )
    trained_wrong, wrong = options[best]
    work.step(ERROR_RATE, wrong=wrong, n=held_out, trained_wrong=trained_wrong, trained=trained)


def search(
    work: Working,
    labels: Sequence[str],
    columns: Mapping[str, Sequence[Number]],
    response: tuple[str, Sequence[Cell]],
    at: Sequence[Number],
    k: int,
    metric: distance.Metric,
    scale: scaling.Scale,
) -> list[int]:
    """The `k` rows nearest to `at`, counted from 0, with a table of them and their responses."""
    import numpy as np

    scales = [
        _scale(work, name, values, x, scale)
        for (name, values), x in zip(columns.items(), at, strict=True)
    ]
    # The centre cancels, and gaps taken from the raw values keep their digits and their ties.
    gaps = [[value - x for value in values] for values, x in zip(columns.values(), at, strict=True)]
    units = np.array([unit for _, unit in scales], dtype=float)
    with np.errstate(all="ignore"):
        scaled = np.array(gaps, dtype=float).T / units
    distances = distance.to_each(np.zeros(len(at)), scaled, metric).tolist()
    is_exact = not any(isinstance(column[0], float) for column in gaps)
    noise = 0 if is_exact else _NOISE * float((np.abs(np.array(at, dtype=float)) / units).sum())
    rows = nearest(distances, k, labels, noise)

    first, point = (
        [(x - centre) / unit for x, (centre, unit) in zip(values, scales, strict=True)]
        for values in ([column[rows[0]] for column in columns.values()], at)
    )
    label = f"{metric.formula.title} to row {labels[rows[0]]}"
    distances[rows[0]] = distance.between(work, first, point, metric, label=label)
    shown = list(columns)[:_COLUMNS_SHOWN]
    name, responses = response
    work.table(
        ["Row", *shown, "Distance", name],
        ([labels[r], *(columns[c][r] for c in shown), distances[r], responses[r]] for r in rows),
        caption=f"The nearest {k:,} of {len(labels):,} rows",
    )
    return rows


def _scale(
    work: Working, name: str, values: Sequence[Number], x: Number, scale: scaling.Scale
) -> tuple[Number, Number]:
    """The column's centre and unit, with the working that scales `x`."""
    if scale == "none":
        return 0, 1
    if min(values) == max(values):
        raise Degenerate(f'the column "{name}" is constant, so it cannot be scaled. Leave it out')
    point: dict[str, Any] = {"of": name, "label": f"The new point's scaled {name}", "x": x}
    if scale == "z":
        mean, sd = scaling.mean_and_sd(work, values, of=name)
        work.step(scaling.Z_SCORE, mean=mean, s=sd, **point)
        return mean, sd
    low, high = scaling.ends(work, values, of=name)
    work.step(scaling.MIN_MAX, low=low, high=high, **point)
    return low, high - low
