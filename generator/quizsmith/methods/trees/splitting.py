"""The best first split of a table: by Gini index for classes, and by RSS for numbers.

Every midpoint between neighbouring values of a predictor is tried. A tie is not broken.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from quizsmith.methods import trees
from quizsmith.working.arrays import Array
from quizsmith.working.numbers import FIGURES, MINUS, Degenerate, Number, exact, fixed, places_for
from quizsmith.working.sheet import Tie, Working
from quizsmith.working.text import listed

Rows = NDArray[np.intp]
Columns = Mapping[str, Sequence[Number]]
Falls = Callable[[Rows], Array]
"""Given the rows in some order, the fall in impurity from a cut after each but the last."""

MOST_CLASSES = 40
_ALL_SHOWN = 15
_BEST_SHOWN = 8
_TIES_NAMED = 4
_NOISE = 1e-12
"""Falls that differ by less than this share of the node's impurity are equal."""


@dataclass(frozen=True)
class Best:
    variable: str
    threshold: Number
    before: Number
    after: Number
    sizes: tuple[int, int]


@dataclass(frozen=True)
class _Candidates:
    """The cuts of one predictor. Cut `i` sends the first `sizes[i]` rows of `order` left."""

    name: str
    values: Sequence[Number]
    order: Rows
    sizes: Rows
    falls: Array

    def threshold(self, cut: int) -> Number:
        below, above = self.order[self.sizes[cut] - 1 : self.sizes[cut] + 1]
        return (exact(self.values[below]) + exact(self.values[above])) / 2

    def rule(self, cut: int) -> str:
        """With every digit, since a rounded threshold may divide the rows differently."""
        digits = np.format_float_positional(float(self.threshold(cut)), trim="-")
        return f"{self.name} < {digits.replace('-', MINUS)}"

    def sides(self, cut: int) -> list[Rows]:
        return [np.sort(rows) for rows in np.split(self.order, [self.sizes[cut]])]


def split_classes(work: Working, name: str, classes: Sequence[str], columns: Columns) -> Best:
    totals = Counter(classes)
    if len(totals) > MOST_CLASSES:
        raise Degenerate(
            f'the response "{name}" has {len(totals):,} classes, over the limit of '
            f"{MOST_CLASSES}. Merge some, or choose another response"
        )
    _require_variation(name, len(totals) > 1)
    levels, n = sorted(totals), len(classes)
    code_of = {level: code for code, level in enumerate(levels)}
    codes = np.array([code_of[level] for level in classes])

    def falls(order: Rows) -> Array:
        # The Gini index is the sum of the variances of the classes' indicators.
        ordered = codes[order]
        return sum((_rss_falls(ordered == code) for code in code_of.values()), np.zeros(1)) / n

    work.say(f"The response {name} holds classes, so a split is scored by its weighted Gini index.")
    before = trees.gini(work, [totals[level] for level in levels], of="all rows")
    best, cut = _search(work, columns, falls, float(before), "weighted Gini index")
    left, right = (np.bincount(codes[rows], minlength=len(levels)) for rows in best.sides(cut))
    work.table(
        [name, "Left (yes)", "Right (no)"],
        zip(levels, left.tolist(), right.tolist(), strict=True),
        footer=["Total", int(left.sum()), int(right.sum())],
    )
    after = trees.weighted_gini(work, left.tolist(), right.tolist(), of="the split")
    yes, no = ([levels[i] for i in np.flatnonzero(side == side.max())] for side in (left, right))
    yes_text, no_text = (listed(top, "or") + " (tied)" * (len(top) > 1) for top in (yes, no))
    work.say(f"The tree predicts {yes_text} where {best.rule(cut)}, and otherwise {no_text}.")
    sizes = int(left.sum()), int(right.sum())
    return Best(best.name, best.threshold(cut), before, after, sizes)


def split_numbers(work: Working, name: str, values: Sequence[Number], columns: Columns) -> Best:
    _require_variation(name, min(values) < max(values))
    # Shifted before it becomes floating point, so that a large offset costs no digits.
    shifted = np.array([value - values[0] for value in values], dtype=float)
    if not 1e-100 < np.abs(shifted).max() < 1e100:
        raise Degenerate(f'the spread of "{name}" is too extreme to square. Rescale the column')
    work.say(f"The response {name} holds numbers, so a split is scored by its RSS.")
    _, before = trees.node_rss(work, values, of="all rows")
    best, cut = _search(work, columns, lambda rows: _rss_falls(shifted[rows]), float(before), "RSS")
    left, right = ([values[row] for row in rows.tolist()] for rows in best.sides(cut))
    after, means = trees.split_rss(work, left, right, of="the split")
    work.table(
        [best.rule(cut), "Rows", f"Predicted {name}"],
        [["Left (yes)", len(left), means[0]], ["Right (no)", len(right), means[1]]],
    )
    return Best(best.name, best.threshold(cut), before, after, (len(left), len(right)))


def _require_variation(name: str, varies: bool) -> None:
    if not varies:
        raise Degenerate(f'the response "{name}" is constant, so there is nothing to separate')


def _rss_falls(ordered: Array) -> Array:
    n = len(ordered)
    left = np.arange(1, n)
    running = np.cumsum(ordered - ordered.mean(), dtype=np.longdouble)
    # The second term takes out what rounding left in the mean.
    excess = running[:-1] - running[-1] * left / n
    return np.asarray(excess**2 * n / (left * (n - left)), dtype=float)


def _search(
    work: Working, columns: Columns, falls: Falls, before: float, score: str
) -> tuple[_Candidates, int]:
    """Shows the candidates, and gives the predictor and the cut that win."""
    found = []
    for name, values in columns.items():
        x = np.array(values, dtype=float)
        order = np.argsort(x, kind="stable")
        cuts = np.flatnonzero(x[order][1:] > x[order][:-1])
        if len(cuts):
            found.append(_Candidates(name, values, order, cuts + 1, falls(order)[cuts]))
        else:
            work.say(f'"{name}" is constant, so it offers no split.')
    names = listed((f'"{name}"' for name in columns), "or")
    if not found:
        raise Degenerate(f"no split can be made, because there is no variation in {names}")
    ranked = np.sort(np.concatenate([each.falls for each in found]))[::-1]
    if ranked[0] <= _NOISE * before:
        raise Degenerate(f"no single split on {names} lowers the {score}")
    least = ranked[0] - _NOISE * before
    winners = [(each, int(cut)) for each in found for cut in np.flatnonzero(each.falls >= least)]
    if len(winners) > 1:
        rules = [each.rule(cut) for each, cut in winners[:_TIES_NAMED]]
        rules += [f"{len(winners) - _TIES_NAMED:,} more"] * (len(winners) > _TIES_NAMED)
        are_several = len({each.name for each, _ in winners}) > 1
        advice = ". To see the working, keep only one of those predictors" * are_several
        raise Tie(
            f"there is a tie for the best split: {listed(rules)} give the same {score}, so each "
            f"is as good a first split{advice}"
        )

    # Enough places to tell the winner from the runner-up.
    lead = ranked[0] - ranked[1] if len(ranked) > 1 else before
    after = max(before - ranked[0], before / 1000)
    places = max(0, places_for(after, FIGURES), places_for(lead, 1))
    for each in found:
        _show(work, each, before, score, places)
    best, cut = winners[0]
    work.decide(
        "split",
        best.rule(cut),
        among=[each.rule(int(each.falls.argmax())) for each in found],
        label="Best split",
        because=f"its {score} is the smallest",
    )
    return best, cut


def _show(work: Working, each: _Candidates, before: float, score: str, places: int) -> None:
    count = len(each.falls)
    kept = count if count <= _ALL_SHOWN else _BEST_SHOWN
    cuts = np.sort(np.argsort(-each.falls, kind="stable")[:kept]).tolist()
    work.table(
        ["Split", "Rows left", "Rows right", score[0].upper() + score[1:]],
        (
            [
                each.rule(cut),
                int(each.sizes[cut]),
                len(each.order) - int(each.sizes[cut]),
                fixed(max(0.0, before - float(each.falls[cut])), places),
            ]
            for cut in cuts
        ),
        caption=f"Candidate splits on {each.name}"
        + (f": the best {kept} of {count:,}" if kept < count else ""),
    )
