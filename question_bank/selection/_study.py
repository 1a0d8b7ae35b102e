"""Least-squares fits of every subset of four predictors, on simulated data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from quizsmith import Cell, Draw, Exact, Measure, Story, listed, rounded, table
from quizsmith.methods.selection import Model, spelt

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from quizsmith.methods.fitting import Fit


@dataclass(frozen=True)
class Study:
    story: Story
    measures: Sequence[Measure]
    n: int
    unrounded: Mapping[Model, "Fit"]
    rss: Mapping[Model, Exact]
    """As printed."""

    @property
    def names(self) -> list[str]:
        return [measure.column for measure in self.measures]

    @property
    def setting(self) -> str:
        story = self.story
        predictors = listed(
            m.name if m.column in m.name.lower().split() else f"{m.name} ({m.column})"
            for m in self.measures
        )
        return (
            f"{story.owner} uses data on {self.n} {story.subjects} to predict "
            f"{story.response.name}, in {story.response.units}, by linear regression. "
            f"The candidate predictors are {predictors}."
        )

    @property
    def stem(self) -> str:
        """The setting, and the RSS of every model in two pairs of columns with a gutter between."""
        cells: list[list[Cell]] = [[self.spelt(model), rss] for model, rss in self.rss.items()]
        half = len(cells) // 2
        rows = ([*left, "", *right] for left, right in zip(cells[:half], cells[half:], strict=True))
        return (
            f"{self.setting} The table gives the residual sum of squares (RSS) of every model."
            f"\n\n{table(['Predictors', 'RSS', '', 'Predictors', 'RSS'], rows)}"
        )

    def spelt(self, model: Model) -> str:
        return spelt(model, self.names)

    def listed(self, model: Model) -> str:
        return listed(name for name in self.names if name in model)

    def fits(self, models: Sequence[Model]) -> dict[Model, Exact]:
        return {model: self.rss[model] for model in models}


def overlapping(draw: Draw, *, own_effect: float = 0.25, last_effect: float = 0.4) -> Study:
    """One predictor is a blend of two that matter, so it is strong alone and weak beside them."""
    n = draw.integer(40, 90, 5)
    blend, first, second, last, noise = draw.rng.normal(size=(5, n))
    blend = (first + second + draw.rng.uniform(0.5, 0.8) * blend) / 1.6
    y = first + draw.rng.uniform(0.8, 1.2) * second + own_effect * blend + last_effect * last
    return _study(draw, y + 0.8 * noise, [blend, first, second, last])


def misleading(draw: Draw, *, last_helps: bool) -> Study:
    """As `overlapping`, but the full model's p-values are no guide to where a search ends.

    If `last_helps`, the blend holds the last predictor too, and in the full model each masks the
    other. If not, the last is of use only beside the blend, and the search stops short of both.
    """
    import numpy as np

    n, between = draw.integer(40, 90, 5), draw.rng.uniform
    # Uncorrelated and of length 1, so that each weight in y is roughly a t statistic.
    sources = draw.rng.normal(size=(n, 5))
    first, second, last, own, noise = np.linalg.qr(sources - sources.mean(axis=0))[0].T
    y = between(9, 12) * first + between(12, 15) * second + (n - 5) ** 0.5 * noise
    if last_helps:
        y += between(2.2, 3.4) * last + between(0.6, 1.6) * own
        blend = first + second + between(0.9, 1.2) * last + between(0.35, 0.5) * own
    else:
        y += between(3.5, 6.5) * last - between(0.8, 1.7) * own
        blend = first + second + between(0.45, 0.9) * own
        last = last + between(1.4, 2.2) * own
    return _study(draw, y, [blend, first, second, last])


def sparse(draw: Draw) -> Study:
    """From one to three of the four predictors matter: those that the story makes strongest."""
    n, useful = draw.integer(30, 80, 5), draw.integer(1, 3)
    columns = draw.rng.normal(size=(4, n))
    y = draw.rng.uniform(0.5, 1.1, useful) @ columns[:useful] + draw.rng.normal(size=n)
    return _study(draw, y, list(columns), strongest_first=True)


def _study(
    draw: Draw,
    y: "NDArray[np.float64]",
    columns: Sequence["NDArray[np.float64]"],
    *,
    strongest_first: bool = False,
) -> Study:
    from quizsmith.methods.fitting import least_squares

    story = draw.story()
    measures = draw.pick(story.measures, len(columns))
    if strongest_first:
        ranked = sorted(measures, key=lambda m: -abs(m.effect) * (m.high - m.low))
        columns = [columns[ranked.index(m)] for m in measures]
    else:
        columns = draw.shuffled(columns)
    data = dict(zip((m.column for m in measures), columns, strict=True))
    # The predictors' units change no RSS or p-value, so only the response is put in its own.
    spread = (story.response.high - story.response.low) / draw.rng.uniform(4, 6)
    response = y * spread / y.std()
    fits = {
        frozenset(some): least_squares(response, {name: data[name] for name in some})
        for size in range(len(data) + 1)
        for some in combinations(data, size)
    }
    rss = {model: rounded(fit.rss, 0) for model, fit in fits.items()}
    draw.require(len(set(rss.values())) == len(rss), "no two models have the same RSS")
    return Study(story, measures, len(y), fits, rss)
