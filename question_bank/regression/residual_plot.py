"""Diagnose a fit from its plot of residuals against fitted values."""

import math
from typing import NamedTuple

from quizsmith import Draw, Plot, Problem, axis, compared, fixed, listed, question, residual_cloud
from quizsmith.methods import regression

from ._models import span

TOP = 6
"""The vertical axis runs this many grid lines each way."""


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
PATTERNS = {"even": SOUND, "curve": CURVE, "funnel": FUNNEL, "outlier": OUTLIER}
REWEIGHT = "Give less weight to high fitted values"
"""The step for a funnel that is offered beside a curve, which a logarithm might straighten."""


@question("regression.residual-plot", title="Read a residual plot", minutes=3)
def residual_plot(draw: Draw) -> Problem:
    story, (shape, pattern) = draw.story(), draw.choice(PATTERNS.items())
    response = story.response
    across = next(step for step in (5, 10, 20, 50) if step >= span(response) / 14)
    up = next(step for step in (1, 2, 5, 10) if step >= span(response) / 60)
    first = math.ceil((response.low + span(response) / 8) / across)
    lines = math.floor((response.high - span(response) / 8) / across) - first
    (column, row), others = residual_cloud(draw, shape, lines)
    draw.require(all(abs(e) < TOP - 0.15 for _, e in others), "every point is inside the plot")
    marked = ((first + column) * across, row * up)
    points = [((first + x) * across, e * up) for x, e in others]
    problem = story.problem(
        """
        {{ owner }} fits a straight line to predict the {{ response.name }} of {{ subjects }}
        from one numerical predictor. The plot shows the residuals (observed minus fitted)
        against the fitted values, both in {{ response.units }}.
        """,
    )
    plot = Plot(
        _description(story.subject, marked, points),
        axis("Fitted value", first * across, (first + lines) * across, across, grid=across),
        axis("Residual", -TOP * up, TOP * up, 2 * up, grid=up),
        width=22,
        height=13,
    )
    plot.rule(0, 1, 0, "dashed").points(points, "circle")
    problem.figure(plot.points([marked], "block", legend=f"{story.subject} P"))
    work = problem.solve(regression.observed, *marked)
    problem.ask(
        f"{story.subject.capitalize()} P lies where two grid lines cross. Find P's observed "
        f"{response.name}.",
        work["y"],
        unit=response.unit,
        meaning=f"P's {response.name} is "
        f"{compared(marked[1], response.unit, 'above', 'below')} what the line predicts.",
    )
    rest = [other for other in PATTERNS.values() if other != pattern]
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


def _description(subject: str, marked: tuple[int, int], points: list[tuple[float, float]]) -> str:
    residuals = [e for _, e in points]
    count = math.ceil(len(residuals) / 5)
    fifths = [sorted(residuals[i : i + count]) for i in range(0, len(residuals), count)]
    spans = listed(f"{fixed(fifth[0], 0)} to {fixed(fifth[-1], 0)}" for fifth in fifths)
    ordered = sorted(map(abs, residuals))
    return (
        f"Residuals against fitted values. In five bands from left to right, the residuals run "
        f"from {spans}. The two largest in size are {fixed(ordered[-1], 0)} and "
        f"{fixed(ordered[-2], 0)}. {subject.capitalize()} P has a fitted value of "
        f"{marked[0]} and a residual of {fixed(marked[1], 0)}."
    )
