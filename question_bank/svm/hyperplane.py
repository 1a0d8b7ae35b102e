"""A maximal margin classifier: its sides, support vectors and margin."""

import math
from collections.abc import Sequence
from itertools import combinations, product

from quizsmith import Draw, Plot, Problem, Working, equation, question
from quizsmith.methods import svm

from ..classification._settings import SETTINGS, Setting
from ._scatter import Point, is_uncrowded, scatter

_GRID = list(product(range(1, 10), range(1, 10)))
_SLOPES = ((1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2), (1, 1))
_NAMES = "PQRSTUV"


def _supports(near: list[Point], far: list[Point], b1: int, b2: int) -> list[list[Point]]:
    """Points from the band's two edges that hold it still, so that no wider band exists.

    They are one point facing another squarely, or one facing the gap between two.
    """
    along = {point: b2 * point[0] - b1 * point[1] for point in near + far}
    facing = [[p, q] for p, q in product(near, far) if along[p] == along[q]]
    between = [
        [p, q, r]
        for p, (q, r) in product(near, combinations(far, 2))
        if (along[q] - along[p]) * (along[r] - along[p]) < 0
    ]
    # Repeated, so that a draw is as likely to take either kind.
    return facing * len(between) + between * max(1, len(facing))


def _plot(setting: Setting, line: Sequence[int], points: dict[str, Point]) -> Plot:
    b0, b1, b2 = line
    cases = {
        name: ((x, y), 1 if b0 + b1 * x + b2 * y > 0 else -1) for name, (x, y) in points.items()
    }
    plot = scatter("Two classes, with a straight line between them.", setting, cases)
    return plot.rule(b1, b2, -b0)


@question("svm.hyperplane", title="Maximal margin classifier", minutes=6)
def hyperplane(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    measures = draw.pick(setting.measures, 2)
    b1, b2 = (
        b if measure.effect > 0 else -b
        for b, measure in zip(draw.choice(_SLOPES), measures, strict=True)
    )
    length = math.hypot(b1, b2)
    b0 = draw.integer(-2, 2) - 5 * (b1 + b2)
    draw.require(b0, "there is an intercept")
    edge = draw.integer(math.ceil(length), math.floor(2.3 * length))
    f = {(x, y): b0 + b1 * x + b2 * y for x, y in _GRID}
    edges = [
        [point for point in _GRID if f[point] == side] for side in draw.shuffled((edge, -edge))
    ]
    supports = _supports(edges[0], edges[1], b1, b2)
    draw.require(supports, "some points hold the band still")
    chosen = list(draw.choice(supports))
    for sign, count in zip(draw.shuffled((1, -1)), (3, 4), strict=True):
        beyond = [point for point in _GRID if sign * f[point] > edge + 0.6 * length]
        draw.require(len(beyond) >= count, "there is room beyond the band")
        chosen += draw.pick(beyond, count - sum(sign * f[point] > 0 for point in chosen))
    draw.require(is_uncrowded(chosen), "the labels have room")
    points = dict(zip(_NAMES, draw.shuffled(chosen), strict=True))
    new = draw.choice(p for p in _GRID if abs(f[p]) not in (0, edge) and p not in chosen)
    draw.require(f[new] != f[new[1], new[0]], "the order of the coordinates matters")
    problem = Problem(
        """
        {{ setting.task }} It uses the {{ measures[0].name }} ($x_1$) and the
        {{ measures[1].name }} ($x_2$), each scaled from 0 to 10. The figure shows seven
        training points and their maximal margin hyperplane, $f(x) = 0$, where

        $$f(x) = {{ terms }}$$

        {{ rule }} A new {{ setting.subject }} has $x_1 = {{ new[0] }}$ and $x_2 = {{ new[1] }}$.
        """,
        setting=setting,
        measures=measures,
        terms=equation([(b0, ""), (b1, "x_1"), (b2, "x_2")]),
        rule=setting.rule("$f(x)$", 0),
        new=new,
    )
    problem.figure(_plot(setting, (b0, b1, b2), points))

    def with_band() -> Plot:
        plot = _plot(setting, (b0, b1, b2), points)
        plot.rule(b1, b2, edge - b0, "dashed", legend="margin")
        return plot.rule(b1, b2, -edge - b0, "dashed")

    def classify(work: Working) -> None:
        svm.hyperplane(work, (b0, b1, b2), points, new, setting.classes)
        work.figure(with_band)

    work = problem.solve(classify)
    problem.ask("Find $f(x)$ for the new {{ setting.subject }}.", work["f"])
    problem.ask_which(
        "How is the new {{ setting.subject }} classed?", work.decision("class"), points=0.5
    )
    problem.ask_which(
        "Which training points are support vectors?",
        work.decision("support"),
        points=1.5,
        shuffle=False,
        meaning="They alone fix the hyperplane. Removing any other point would not move it.",
    )
    problem.ask(
        "Find the margin: the shortest distance from the hyperplane to a training point.",
        work["M"],
        decimals=2,
        points=2,
        bounds=(0, None),
        meaning="Every training {{ setting.subject }} lies at least this far from the boundary, "
        "and no other separating line leaves so much room.",
    )
    return problem
