"""Three rules for how many components to keep."""

from collections.abc import Sequence

from quizsmith import (
    Degenerate,
    Draw,
    Exact,
    Plot,
    Problem,
    axis,
    given,
    named_axis,
    question,
    stated,
    table,
)
from quizsmith.methods import components

from ._surveys import SURVEYS, to_hundredths

TRIES = 200
# How many components stand before the elbow, and how many later ones have an eigenvalue above 1.
# After four or five large ones, too little variance is left for that.
# The weights even out the answers, allowing for the draws that are rejected.
SHAPES = (
    [(1, 1)] * 3
    + [(1, 2), (2, 0), (2, 1), (3, 0), (4, 0)] * 2
    + [(2, 2)]
    + [(3, 1)] * 3
    + [(5, 0)] * 7
)


def clear_scree(draw: Draw) -> list[Exact]:
    """Eigenvalues whose elbow nobody would dispute.

    Any positive numbers that sum to p are the eigenvalues of some correlation matrix.
    """
    p, (steep, extra) = draw.once("variables", (10, 11)), draw.choice(SHAPES)
    rng = draw.rng
    for _ in range(TRIES):
        top = rng.uniform(1, 1 + 0.17 * extra) if extra else rng.uniform(0.3, 0.95)
        rises = rng.uniform(0.7, 1.3, p - steep).cumsum()
        flat = top * rises[::-1] / rises[-1]
        weights = 1 + rng.uniform(0.03, 0.2, steep).cumsum()[::-1]
        large = (p - flat.sum()) * weights / weights.sum()
        values = to_hundredths([*large.tolist(), *flat.tolist()])
        is_clear = values == sorted(values, reverse=True) and 1 not in values
        above_one = sum(value > 1 for value in values)
        if is_clear and components.elbow(values) == steep and above_one == steep + extra:
            return values
    raise Degenerate("the scree plot has a clear elbow")


def scree_plot(values: Sequence[Exact]) -> Plot:
    points = list(enumerate(values, start=1))
    plot = Plot(
        "A scree plot of the eigenvalues in the table.",
        named_axis("Component", [str(number) for number, _ in points]),
        axis("Eigenvalue", 0, int(values[0] + 1.2), 1),
    )
    return plot.line(points).points(points)


@question("pca.how-many", title="How many components to keep", minutes=4)
def how_many(draw: Draw) -> Problem:
    survey, values = draw.choice(SURVEYS), clear_scree(draw)
    p, target = len(values), draw.choice((75, 80, 80, 85, 90))
    problem = stated(
        f"""
        {survey.opening} {p} {survey.items}. It standardises these variables and finds
        their principal components. Here are the eigenvalues and their scree plot.
        """,
        table(components.names(p), [[given(value, 2) for value in values]]),
    )
    problem.figure(scree_plot(values))
    work = problem.solve(components.how_many, values, Exact(target, 100))
    enough = int(work["enough"])
    draw.require(enough != work["above_one"], "the rules do not all agree")
    draw.require(100 * sum(values[: enough - 1]) / p < target - 0.5, "rounding reaches no target")
    problem.ask(
        "The elbow is the point where the steep fall ends. How many components come before it, "
        "not counting the one at the elbow?",
        work["elbow"],
        bounds=(0, p),
    )
    problem.ask(
        "How many components does the rule “eigenvalue above 1” keep?",
        work["above_one"],
        bounds=(1, p),
        meaning="A component that passes this rule holds more variance than one standardised "
        "variable.",
    )
    problem.ask(
        f"How many components are needed to explain at least {target}% of the variance?",
        work["enough"],
        bounds=(1, p),
        meaning=f"To keep {target}% of the variance, each {survey.subject} needs {enough} scores "
        f"in place of {p} variables. The rules are only guides, and here they disagree.",
    )
    return problem
