"""Naive Bayes: the predictors are taken to be independent within each class.

Priors are the classes' shares of the rows, and are never smoothed. A category's likelihood is its
share of the class; a measurement's is a normal density, with the class's mean and sample SD.
"""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.methods import bayes
from quizsmith.runtime.errors import setting
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

Members = Mapping[str, Sequence[int]]
"""Each class's rows, counted from 0."""

_CLASSES_SHOWN = 4
_LEVELS_NAMED = 8
_SYMBOLS = {"size": "n_k", "prior": r"\pi_k", "f": "f_j"}

SHARE = Formula("Likelihood", "f = c / size", symbols=_SYMBOLS)
SMOOTHED = Formula(
    "Likelihood with Laplace smoothing",
    "f = (c + a) / (size + a * L)",
    symbols={"size": "n_k"},
    where={
        "c": "the level's count in the class",
        "a": "the count added",
        "size": "the class size",
        "L": "the number of levels",
    },
    mistakes=[
        Mistake("added to the count but not to the class total", "(c + a) / size"),
        Mistake("added to the class total once, not once for each level", "(c + a) / (size + a)"),
        Mistake("did not smooth", "c / size"),
    ],
)
WEIGHT = Formula(
    "Naive Bayes weight",
    "w = prior * prod(f)",
    symbols=_SYMBOLS | {"w": "w_k"},
    where={
        "w": "weight of class $k$",
        "prior": "its prior (share of the rows)",
        "f": "predictor $j$'s likelihood in it",
    },
    mistakes=[
        Mistake(bayes.NO_PRIOR, "prod(f)"),
        Mistake("added the likelihoods in place of multiplying them", "prior * sum(f)"),
    ],
)
LOG = Formula("Log likelihood", "l = ln(f)")
LOG_DENSITY = Formula("Log density", "l = -((x - mean) / s)^2 / 2 - ln(s * sqrt(tau))")
SCORE = Formula(
    "Score", "score = ln(prior) + sum(l)", symbols=_SYMBOLS | {"score": r"\delta_k", "l": "l_j"}
)

OF_ALL_ROWS = Mistake("divided the counts by all the rows, not by those of the class", "c / n")


@dataclass(frozen=True)
class Categories:
    """A column of levels, and the new case's level."""

    values: Sequence[str]
    at: str


@dataclass(frozen=True)
class Measurements:
    """A column of numbers, and the new case's value."""

    values: Sequence[Number]
    at: Number


def from_counts(
    work: Working, sizes: Mapping[str, int], counts: Mapping[str, Mapping[str, int]], asked: str
) -> None:
    """Steps `w:CLASS`, and `p` for `asked`. `counts` is by the new case's level, then by class."""
    n = sum(sizes.values())
    weights = {}
    for name in sorted(sizes, key=lambda name: name != asked):
        size = sizes[name]
        prior = work.step(bayes.PRIOR, of=name, count=size, n=n)
        shares = [
            work.step(
                SHARE,
                of=f"{level}:{name}",
                label=f"Likelihood of {level}, {name}",
                mistakes=[OF_ALL_ROWS],
                c=by_class[name],
                size=size,
                n=n,
            )
            for level, by_class in counts.items()
        ]
        weights[name] = work.step(WEIGHT, of=name, label=f"Weight, {name}", prior=prior, f=shares)
    total = work.step(bayes.TOTAL, w=list(weights.values()))
    work.step(bayes.POSTERIOR, w=weights[asked], W=total)


def classify(
    work: Working,
    predictors: Mapping[str, Categories | Measurements],
    members: Members,
    laplace: Number = 0,
) -> bayes.Posteriors:
    """The posteriors of a new case. `laplace` is added to the count of every level."""
    sizes = list(map(len, members.values()))
    priors = work.column(bayes.PRIOR, count=sizes, n=sum(sizes))
    work.table(
        ["Class $k$", "Rows, $n_k$", r"Prior, $\pi_k$"], zip(members, sizes, priors, strict=True)
    )
    logs = {
        name: _log_shares(work, name, column, members, laplace)
        if isinstance(column, Categories)
        else _log_densities(work, name, column, members)
        for name, column in predictors.items()
    }
    scores: dict[str, Number] = {}
    zeros = []
    for group, prior in zip(members, priors, strict=True):
        absent = [f'{name} = "{predictors[name].at}"' for name in logs if group not in logs[name]]
        if absent:
            zeros.append(f'class "{group}" has no row with {listed(absent, "or")}')
        else:
            own = [by_class[group] for by_class in logs.values()]
            shown = len(scores) < _CLASSES_SHOWN
            scores[group] = work.step(SCORE, of=group, shown=shown, prior=prior, l=own)
    causes = "; ".join(zeros[:_CLASSES_SHOWN]) + "; and so on" * (len(zeros) > _CLASSES_SHOWN)
    if not scores:
        raise Degenerate(
            f"every class gets a weight of 0, so there are no posteriors: {causes}. "
            f"Smooth the counts with {setting('laplace', 1)}"
        )
    if zeros:
        work.say(f"One count of 0 makes a posterior 0: {causes}. Laplace smoothing avoids this.")
    return bayes.from_logs(work, list(members), scores)


def _log_shares(
    work: Working, name: str, column: Categories, members: Members, laplace: Number
) -> dict[str, Number]:
    """Leaves out a class whose likelihood is 0."""
    levels = sorted(set(column.values), key=str.casefold)
    if column.at not in levels:
        known = ", ".join(f'"{level}"' for level in levels[:_LEVELS_NAMED])
        raise Degenerate(
            f'the level "{column.at}" never occurs in "{name}", so it has no likelihood. Use one '
            f"of {known}{' and so on' * (len(levels) > _LEVELS_NAMED)}, or leave the column out"
        )
    counts = [sum(column.values[row] == column.at for row in rows) for rows in members.values()]
    sizes = list(map(len, members.values()))
    formula = SMOOTHED if laplace else SHARE
    shares = work.column(formula, of=name, c=counts, size=sizes, a=laplace, L=len(levels))
    logs: dict[str, Number] = {
        group: work.step(LOG, of=f"{name}:{group}", shown=False, f=share)
        for group, share in zip(members, shares, strict=True)
        if share
    }
    rule = f"(c + {laplace}) / (n_k + {laplace} \\times {len(levels)})" if laplace else "c / n_k"
    work.table(
        ["Class $k$", "Count, $c$", f"$f = {rule}$", r"$l = \ln f$"],
        zip(members, counts, shares, [logs.get(group, "−∞") for group in members], strict=True),
        caption=f"Likelihood of {name} = {column.at}",
    )
    return logs


def _log_densities(
    work: Working, name: str, column: Measurements, members: Members
) -> dict[str, Number]:
    means, sds = [], []
    for group, rows in members.items():
        values = [float(column.values[row]) for row in rows]
        if min(values) == max(values):
            raise Degenerate(
                f'"{name}" does not vary in class "{group}", so no normal density fits it. '
                f"Leave it out, or add {setting('numbers', 'categories')}"
            )
        means.append(statistics.mean(values))
        sds.append(statistics.stdev(values))
    logs = work.column(LOG_DENSITY, of=name, x=column.at, mean=means, s=sds, tau=math.tau)
    work.table(
        ["Class $k$", "Mean", "SD", "Log density, $l$"],
        zip(members, means, sds, logs, strict=True),
        caption=f"Normal density at {name} = {column.at}",
    )
    return dict(zip(members, logs, strict=True))
