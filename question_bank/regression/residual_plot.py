"""Diagnose a fit from its plot of residuals against fitted values."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from quizsmith import (
    Draw,
    Formula,
    Mistake,
    Plot,
    Problem,
    Story,
    Working,
    axis,
    counted,
    fixed,
    listed,
    question,
)

from ._models import span

Point = tuple[float, float]

BANDS, PER_BAND = 8, 6
TOP = 6
"""The vertical axis runs this many grid lines each way."""

OBSERVED = Formula(
    "Observed value",
    "y = yhat + e",
    symbols={"yhat": r"\hat{y}"},
    mistakes=[
        Mistake("subtracted the residual", "yhat - e"),
        Mistake("gave the fitted value", "yhat"),
    ],
)


class Pattern(NamedTuple):
    finding: str
    remedy: str
    sign: str
    """What the plot would have to show."""
    reason: str


SOUND = Pattern(
    "No assumption is clearly broken",
    "Keep the model in its present form",
    "an even band about zero",
    "The plot gives no reason to change the model, though it cannot prove it right.",
)
CURVE = Pattern(
    "The relationship is not linear",
    "Add the square of the predictor",
    "a curve about the zero line",
    "A squared term lets the fit follow the bend that the line misses.",
)
FUNNEL = Pattern(
    "The error variance is not constant",
    "Model the logarithm of the response",
    "a funnel that widens to the right",
    "A logarithm shrinks large values most, which tends to even out the spread.",
)
OUTLIER = Pattern(
    "One observation is an outlier",
    "Check one record for a mistake",
    "one point far from all the rest",
    "It may have been recorded wrongly. Find out before deciding whether to remove it.",
)
PATTERNS = (SOUND, CURVE, FUNNEL, OUTLIER)
REWEIGHT = "Give less weight to high fitted values"
"""The step for a funnel that is offered beside a curve, which a logarithm might straighten."""


def observed(work: Working, fitted: int, residual: int) -> None:
    yhat = work.find("yhat", fitted, label="P's fitted value, from the plot", symbol=r"\hat{y}")
    e = work.find("e", residual, label="P's residual, from the plot", symbol="e")
    work.step(OBSERVED, yhat=yhat, e=e)


@question("regression.residual-plot", title="Read a residual plot", minutes=3, level="core")
def residual_plot(draw: Draw) -> Problem:
    story, pattern = draw.story(), draw.choice(PATTERNS)
    response = story.response
    across = next(step for step in (5, 10, 20, 50) if step >= span(response) / 14)
    up = next(step for step in (1, 2, 5, 10) if step >= span(response) / 60)
    first = math.ceil((response.low + span(response) / 8) / across)
    lines = math.floor((response.high - span(response) / 8) / across) - first
    (column, row), others = _scatter(draw, pattern, lines)
    marked = ((first + column) * across, row * up)
    points = [((first + x) * across, e * up) for x, e in others]
    problem = Problem(
        """
        {{ story.owner }} fits a straight line to predict the {{ y.name }} of {{ story.subjects }}
        from one numerical predictor. The plot shows the residuals, each observed minus fitted,
        against the fitted values. Both are in {{ y.units }}.
        """,
        story=story,
        y=response,
    )
    plot = Plot(
        _description(story, marked, points),
        axis("Fitted value", first * across, (first + lines) * across, across, grid=across),
        axis("Residual", -TOP * up, TOP * up, 2 * up, grid=up),
        width=22,
        height=13,
    )
    plot.rule(0, 1, 0, "dashed").points(points, "circle")
    problem.figure(plot.points([marked], "block", legend=f"{story.subject} P"))
    work = problem.solve(observed, *marked)
    problem.ask(
        f"The point for {story.subject} P lies where two grid lines cross. Find P's observed "
        f"{response.name}.",
        work["y"],
        unit=response.unit,
        meaning=f"P's {response.name} is {counted(abs(marked[1]), response.unit)} "
        f"{'above' if row > 0 else 'below'} what the line predicts.",
    )
    rest = [other for other in PATTERNS if other != pattern]
    problem.choose(
        "What does the plot suggest most clearly?",
        pattern.finding,
        {other.finding: f"took the plot to show {other.sign}" for other in rest},
        why=f"The residuals show {pattern.sign}.",
    )
    steps = {other: other.remedy for other in rest}
    if pattern == CURVE:
        steps[FUNNEL] = REWEIGHT
    problem.choose(
        "Which is the best next step?",
        pattern.remedy,
        {step: f"chose the step that suits {other.sign}" for other, step in steps.items()},
        why=pattern.reason,
    )
    return problem


def _scatter(draw: Draw, pattern: Pattern, lines: int) -> tuple[tuple[int, int], list[Point]]:
    """A point on the grid, and the rest, in grid units. They are true least-squares residuals."""
    import numpy as np

    n = BANDS * PER_BAND
    place = (np.arange(n) + draw.rng.uniform(0.1, 0.9, n)) / n
    # Each band gets the whole range of noise, so that chance makes no pattern of its own.
    ranks = np.concatenate([draw.rng.permutation(PER_BAND) for _ in range(BANDS)])
    noise = 2 * (ranks + draw.rng.random(n)) / PER_BAND - 1
    e = {
        SOUND: 3.5 * noise,
        CURVE: 1.2 * noise + draw.sign() * 6 * ((2 * place - 1) ** 2 - 1 / 3),
        FUNNEL: (0.3 + 5.2 * place) * noise,
        OUTLIER: 1.4 * noise,
    }[pattern]
    x = lines * (0.02 + 0.96 * place)
    column = draw.integer(1, lines - 1)
    nearest = int(np.argmin(abs(x - column)))
    row = round(float(e[nearest])) or draw.sign()
    if pattern == OUTLIER:
        stray = draw.choice(i for i in range(n // 4, 3 * n // 4) if i != nearest)
        e[stray] = draw.sign() * draw.rng.uniform(5, 5.7)
    is_clear = (abs(x - column) > lines / 25) | (abs(e - row) > 0.8)
    is_clear[nearest] = False
    x, e = x[is_clear], e[is_clear]
    # Tilt the others until all the residuals sum to 0 and are uncorrelated with the fit.
    design = np.array([np.ones(len(x)), x])
    e -= np.linalg.solve(design @ design.T, design @ e + [row, row * column]) @ design
    draw.require(abs(e).max() < TOP - 0.15, "every point is inside the plot")
    return (column, row), list(zip(x.tolist(), e.tolist(), strict=True))


def _description(story: Story, marked: tuple[int, int], points: Sequence[Point]) -> str:
    residuals = [e for _, e in points]
    count = math.ceil(len(residuals) / 5)
    fifths = [sorted(residuals[i : i + count]) for i in range(0, len(residuals), count)]
    spans = listed(f"{fixed(fifth[0], 0)} to {fixed(fifth[-1], 0)}" for fifth in fifths)
    ordered = sorted(map(abs, residuals))
    return (
        f"Residuals against fitted values. In five bands from left to right, the residuals run "
        f"from {spans}. The two largest in size are {fixed(ordered[-1], 0)} and "
        f"{fixed(ordered[-2], 0)}. {story.subject.capitalize()} P has a fitted value of "
        f"{marked[0]} and a residual of {fixed(marked[1], 0)}."
    )
