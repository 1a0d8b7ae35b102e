"""Classify a point with a radial kernel, and work out a polynomial one."""

import math
from collections.abc import Sequence
from itertools import product

from quizsmith import Draw, Exact, Problem, given, question, rounded, size, table
from quizsmith.methods import svm

from ..classification._settings import SETTINGS

_GRID = list(product(range(-2, 3), range(-2, 3)))


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return first[0] * second[0] + first[1] * second[1]


def _fit(vectors: list[tuple[int, int]], signs: list[int], gamma: Exact) -> svm.Machine:
    """The machine that puts each of three points on its own edge of the margin."""
    import numpy as np

    points = np.array(vectors)
    system = np.ones((4, 4))
    system[:3, :3] = np.exp(-float(gamma) * ((points[:, None] - points) ** 2).sum(axis=2))
    system[3, 3] = 0
    first, second, _, intercept = (rounded(x, 2) for x in np.linalg.solve(system, [*signs, 0]))
    weights = [first, second, Exact(-first - second)]
    return svm.Machine(dict(zip("PQR", vectors, strict=True)), weights, intercept, gamma)


@question("svm.kernel", title="Classify with a kernel", minutes=7, level="hard")
def kernel(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    measures = draw.pick(setting.measures, 2)
    gamma, degree = draw.decimal(0.15, 0.4, 0.05), draw.once("degree", (2, 3))
    new = draw.choice(point for point in _GRID if 2 <= _dot(point, point) <= 5)
    around = [point for point in _GRID if 1.1 < math.dist(point, new) < 3.2]
    # Otherwise the polynomial kernel is 0 or ±1, whatever its degree.
    first = draw.choice(point for point in around if _dot(point, new) not in (0, -1, -2))
    vectors = [first, *draw.pick((point for point in around if point != first), 2)]
    direction = [1 if measure.effect > 0 else -1 for measure in measures]
    risks = [_dot(vector, direction) for vector in vectors]
    draw.require(min(risks) < max(risks), "both classes have a support vector")
    cut = draw.choice(risk for risk in risks if risk < max(risks))
    signs = [1 if risk > cut else -1 for risk in risks]
    machine = _fit(vectors, signs, gamma)
    alphas = [weight * sign for weight, sign in zip(machine.weights, signs, strict=True)]
    draw.require(all(0.1 <= alpha < 10 for alpha in alphas), "each point is a support vector")
    draw.require(size(machine.intercept) >= 0.03, "the intercept matters")
    problem = Problem(
        r"""
        {{ setting.task }} It uses the standardised {{ measures[0].name }} and
        {{ measures[1].name }} in a support vector machine:

        $$f(x) = {{ intercept }} + \sum_i \alpha_i y_i K(x, s_i)$$

        The kernel is radial: $K(x, s) = e^{-\gamma D}$, where $\gamma = {{ gamma }}$ and $D$ is
        the squared Euclidean distance from $x$ to $s$. The table gives each support vector $s_i$,
        its class $y_i$ (1 for {{ setting.positive }}) and its weight $\alpha_i$.

        {{ vectors }}

        {{ rule }} A new {{ setting.subject }} is at $x = {{ new }}$.
        """,
        setting=setting,
        measures=measures,
        intercept=given(machine.intercept).replace("−", "-"),
        gamma=gamma,
        vectors=table(
            ["Point", "$s_i$", "$y_i$", r"$\alpha_i$"],
            [
                (name, f"${vector}$", sign, alpha)
                for name, vector, sign, alpha in zip("PQR", vectors, signs, alphas, strict=True)
            ],
        ),
        rule=setting.rule("$f(x)$", 0),
        new=str(new),
    )
    work = problem.solve(svm.kernels, machine, new, setting.classes, degree)
    draw.require(size(work["f"]) > 0.1, "the new point is clear of the boundary")
    problem.ask(
        "Find the radial kernel between $x$ and P.",
        work["K:P"],
        decimals=3,
        bounds=(0, 1),
        meaning="The kernel is 1 for identical points, and falls towards 0 as they move apart.",
    )
    problem.ask(
        "Find $f(x)$.",
        work["f"],
        decimals=2,
        points=2.5,
    )
    problem.ask_which(
        "How is the new {{ setting.subject }} classed?",
        work.decision("class"),
        points=0.5,
        meaning="Each support vector pulls towards its own class, and pulls harder when near.",
    )
    problem.ask(
        f"Find the polynomial kernel $K(u, v) = (1 + u_1 v_1 + u_2 v_2)^{degree}$ between $x$ "
        "and P.",
        work["K:polynomial"],
        meaning="It is an inner product of the two points in a space of powers and products of "
        "their coordinates, found without building that space.",
    )
    return problem
