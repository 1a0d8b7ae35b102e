"""A soft-margin classifier: its slacks, its support vectors, and what the cost does."""

from collections.abc import Mapping, Sequence
from itertools import product

from quizsmith import Degenerate, Draw, Exact, Plot, Problem, equation, question
from quizsmith.methods import svm

from ..classification._settings import SETTINGS, Setting
from ._scatter import Case, is_uncrowded, scatter

_GRID = list(product(range(1, 10), range(1, 10)))
# Two slopes, and what divides them: each gives short decimals and a band with room inside.
_SLOPES = ((1, 2, 5), (2, 1, 5), (1, 2, 4), (2, 1, 4), (2, 3, 10), (3, 2, 10))
_NAMES = "PQRSTUVW"
_ATTEMPTS = 150


def _is_best_fit(slopes: Sequence[Exact], cost: Exact, edge: list[Case], short: list[Case]) -> bool:
    """Whether the line is the optimum, with each of the three points on an edge needed to hold it.

    At the optimum, Σαy = 0 and the slopes are Σαyx. Here α is the cost for a point with slack, and
    lies between 0 and the cost for a point on an edge.
    """
    import numpy as np

    on_edge, with_slack = (
        np.array([[y, y * x1, y * x2] for (x1, x2), y in cases]) for cases in (edge, short)
    )
    wanted = np.array([0, *(float(b / cost) for b in slopes)]) - with_slack.sum(axis=0)
    shares = np.linalg.solve(on_edge.T, wanted)
    return bool(shares.min() > 0.03 and shares.max() < 0.97)


def _cases(draw: Draw, line: Sequence[int], edge: int, cost: Exact) -> list[Case]:
    """One point misclassified, two more inside the band, three on its edges, and two beyond."""
    b0, b1, b2 = line
    margins = {((x1, x2), y): y * (b0 + b1 * x1 + b2 * x2) for x1, x2 in _GRID for y in (1, -1)}

    def between(low: int, high: int, classes: Sequence[int] = (1, -1)) -> list[Case]:
        return [case for case, m in margins.items() if low <= m <= high and case[1] in classes]

    wrong, inside = between(-2 * edge, -2), between(1, edge - 1)
    wrong = [case for case in wrong if margins[case] != -edge]
    edges = [between(edge, edge, [y]) for y in (1, -1)]
    beyond = [between(edge + 3, 4 * edge, [y]) for y in (1, -1)]
    draw.require(all(len(each) > 1 for each in (*edges, *beyond)), "both sides have room")
    slopes = [Exact(b1, edge), Exact(b2, edge)]
    for _attempt in range(_ATTEMPTS):
        pair, lone = draw.shuffled(edges)
        on_edge = [*draw.pick(pair, 2), draw.choice(lone)]
        short = [draw.choice(wrong), *draw.pick(inside, 2)]
        cases = [*short, *on_edge, *map(draw.choice, beyond)]
        spots = dict(cases)
        is_clear = len(spots) == len(cases) and is_uncrowded(spots)
        if is_clear and _is_best_fit(slopes, cost, on_edge, short):
            return cases
    raise Degenerate("the line is the best fit to the points")


def _plot(setting: Setting, line: Sequence[int], edge: int, cases: Mapping[str, Case]) -> Plot:
    b0, b1, b2 = line
    plot = scatter("Two classes, a solid line, and a dashed line on each side.", setting, cases)
    plot.rule(b1, b2, edge - b0, "dashed").rule(b1, b2, -edge - b0, "dashed")
    return plot.rule(b1, b2, -b0)


@question("svm.soft-margin", title="Soft margins: slack and cost", minutes=9, level="hard")
def soft_margin(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    measures = draw.pick(setting.measures, 2)
    *sizes, edge = draw.choice(_SLOPES)
    b1, b2 = (b if m.effect > 0 else -b for b, m in zip(sizes, measures, strict=True))
    line = (draw.integer(-2, 2) - 5 * (b1 + b2), b1, b2)
    draw.require(line[0], "there is an intercept")
    cost = draw.decimal(0.1, 0.4)
    cases = _cases(draw, line, edge, cost)
    training = dict(zip(_NAMES, draw.shuffled(cases), strict=True))
    asked = next(name for name, case in training.items() if case == cases[0])
    coefficients = [Exact(b, edge) for b in line]
    problem = Problem(
        r"""
        {{ setting.task }} It uses the {{ measures[0].name }} ($x_1$) and the
        {{ measures[1].name }} ($x_2$), each scaled from 0 to 10, and codes {{ setting.positive }}
        as $y = 1$ and {{ setting.negative }} as $y = -1$. A soft-margin classifier minimises
        $(b_1^2 + b_2^2) / 2 + C \sum \xi_i$. The slack $\xi_i$ is how far $y_i f(x_i)$ falls short
        of 1, if it does. With the cost $C = {{ cost }}$, the fit is

        $$f(x) = b_0 + b_1 x_1 + b_2 x_2 = {{ terms }}$$

        The figure shows the training points, the boundary $f(x) = 0$ (solid), and the band's
        edges $f(x) = \pm 1$ (dashed).
        """,
        setting=setting,
        measures=measures,
        cost=cost,
        terms=equation(list(zip(coefficients, ("", "x_1", "x_2"), strict=True))),
    )
    problem.figure(_plot(setting, line, edge, training))
    work = problem.solve(svm.soft_margin, coefficients, training, asked, cost)
    problem.ask(
        f"Find the slack of {asked}.",
        work[f"xi:{asked}"],
        decimals=2,
        points=1.5,
        bounds=(0, None),
        meaning=f"A slack above 1 means that {asked} is misclassified.",
    )
    problem.ask_which(
        "Which training points are support vectors?",
        work.decision("support"),
        points=1.5,
        shuffle=False,
        meaning="Removing any other point would not change the fit.",
    )
    problem.ask(
        "Find the value of the objective that the classifier minimises.",
        work["objective"],
        decimals=3,
        points=2,
        bounds=(0, None),
        meaning="The first term is small when the band is wide, and the second when there is "
        "little slack. No other line gives a smaller total.",
    )
    change, price, trade, band = draw.choice(
        [
            ("larger", "more", "accepts larger slopes to get less slack", "narrower"),
            ("smaller", "less", "accepts more slack to get smaller slopes", "wider"),
        ]
    )
    problem.explain(
        f"As a rule, what does a much {change} $C$ do to the width of the band? Explain from the "
        "objective.",
        f"The band gets {band}. Slack now costs {price}, so the fit {trade}, and the band's width "
        r"is $2 / \sqrt{b_1^2 + b_2^2}$.",
        marking=[
            f"Says that the band gets {band}",
            f"Gives the reason: slack costs {price}, so the fit allows "
            f"{'less' if price == 'more' else 'more'} of it",
        ],
        points=2,
    )
    return problem
