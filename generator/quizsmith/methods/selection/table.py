"""Selects predictors from a user's table: a search by RSS, then a criterion along its path."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from quizsmith.methods import criteria, selection
from quizsmith.methods.criteria import Candidate, Criterion, Yardstick
from quizsmith.methods.fitting import Column, least_squares
from quizsmith.methods.selection import Model, Search
from quizsmith.working.arrays import Array
from quizsmith.working.numbers import Degenerate, Number
from quizsmith.working.sheet import Working

Terms = Mapping[str, Mapping[str, Column]]

_MOST_COLUMNS_FOR_BEST = 60
_COLLINEAR = 1e-10
_EXACT = 1e-13
_LONGEST_MODEL = 12
_SEARCHES = {
    "forward": selection.forward,
    "backward": selection.backward,
    "best": selection.best_subsets,
}


@dataclass(frozen=True)
class Selection:
    """`path` and `rss` go by size, from one predictor."""

    path: list[Model]
    rss: list[float]
    chosen: Model


class SubsetFits:
    """The RSS of any subset of the terms, at a cost that does not grow with the rows.

    Each term has one column or several, which enter and leave together.

    One QR factorisation reduces the data to a triangle with the same sums of squares and
    products. A model must leave a residual degree of freedom, and have no collinear columns.
    """

    def __init__(self, y: Column, terms: Terms) -> None:
        self.n = len(y)
        self._places: dict[str, range] = {}
        columns: list[Column] = []
        for name, own in terms.items():
            self._places[name] = range(len(columns), len(columns) + len(own))
            columns += own.values()
        self.is_wide = len(columns) > self.n - 2
        # These fits name any column that is constant or collinear.
        named = {name: column for own in terms.values() for name, column in own.items()}
        for group in [{name: named[name]} for name in named] if self.is_wide else [named]:
            self.tss = least_squares(y, group).tss
        data = np.array([*columns, y], dtype=float).T
        if np.ptp(data[:, -1]) == 0:
            raise Degenerate("the response is constant, so there is nothing to explain")
        data -= data.mean(axis=0)
        self._triangle = _triangle(data / np.linalg.norm(data, axis=0))

    def slopes(self, model: Model) -> int:
        return sum(len(self._places[name]) for name in model)

    def __call__(self, models: Sequence[Model]) -> dict[Model, float]:
        # What all the models share is taken out once.
        shared = models[0].intersection(*models) if len(models) > 1 else selection.NULL
        basis = np.linalg.qr(self._triangle[:, self._columns(shared)])[0]
        rest = self._triangle - basis @ (basis.T @ self._triangle)
        room = self.n - 2 - self.slopes(shared)
        rss = {}
        for model in models:
            own = self._columns(model - shared)
            if len(own) <= room:
                lengths = np.abs(_triangle(rest[:, [*own, -1]]).diagonal())
                if lengths[:-1].min(initial=1) >= _COLLINEAR:
                    left = float(lengths[-1])
                    rss[model] = self.tss * left**2 if left > _EXACT else 0.0
        return rss

    def _columns(self, model: Model) -> list[int]:
        return sorted(place for name in model for place in self._places[name])


def _triangle(columns: Array) -> Array:
    return np.asarray(np.linalg.qr(columns, mode="r"))


def select(
    work: Working, y: Column, terms: Terms, search: Search, criterion: Criterion
) -> Selection:
    """The intercept-only model is not on the path, but the working says if it would win."""
    names, columns = list(terms), sum(map(len, terms.values()))
    selection.require_few(search, len(names))
    if search == "best" and columns > _MOST_COLUMNS_FOR_BEST:
        raise Degenerate(
            f"with their dummies the predictors make {columns} columns, over best subset "
            f"selection's limit of {_MOST_COLUMNS_FOR_BEST}. Name fewer, or use forward selection"
        )
    fits = SubsetFits(y, terms)
    if fits.is_wide and (search == "backward" or criterion == "cp"):
        what, remedy = (
            ("backward selection", "forward selection")
            if search == "backward"
            else ("Cp", "another criterion")
        )
        raise Degenerate(
            f"{what} needs the full model, whose {columns + 1} coefficients need at least "
            f"{columns + 2} rows, not {fits.n}. Use {remedy}, or fewer predictors"
        )
    if columns > len(names):
        work.say(
            "A predictor's dummies enter and leave together. The search goes by RSS alone; "
            "the criterion counts each dummy in $p$."
        )
    path = _SEARCHES[search](work, names, fits)
    if not path:
        raise Degenerate(f"{fits.n} rows are too few to fit any one of these predictors")
    if fits.is_wide:
        work.say(
            f"With {fits.n} rows, the search can go no further than size {len(path)}. Every "
            "criterion flatters a model with nearly as many coefficients as rows, so check the "
            "choice by cross-validation."
        )
    rss = [fits([model])[model] for model in path]
    if 0 in rss:
        chosen = path[rss.index(0)]
        work.say(
            f"**{selection.spelt(chosen, names)}** fits exactly. It is the smallest model found "
            "that does, so every criterion chooses it."
        )
        return Selection(path, rss, chosen)
    models = [
        Candidate(f"$M_{{{len(model)}}}$", _described(model, names), fits.slopes(model), own)
        for model, own in zip(path, rss, strict=True)
    ]
    variance: Number = 0
    if criterion == "cp":
        variance = work.step(criteria.ERROR_VARIANCE, RSS=rss[-1], n=fits.n, p=columns)
    yardstick = Yardstick(criterion, fits.n, fits.tss, variance)
    work.say(f"Here $n$ counts the rows and $p$ the slopes. {criteria.CONVENTIONS[criterion]}")
    best = criteria.choose(work, yardstick, models, models[0])
    chosen = path[models.index(best)]
    work.say(f"The chosen model uses **{selection.spelt(chosen, names)}**.")
    null = Candidate("$M_0$", "", 0, yardstick.tss)
    at_null, at_best = (yardstick.sign * yardstick.score(Working(), m) for m in (null, best))
    if at_null < at_best:
        work.say("The intercept-only model scores better still, so no predictor earns its place.")
    return Selection(path, rss, chosen)


def _described(model: Model, names: Sequence[str]) -> str:
    is_long = len(model) > _LONGEST_MODEL
    return f"{len(model)} predictors" if is_long else selection.spelt(model, names)
