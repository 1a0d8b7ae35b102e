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

from ._surveys import SURVEYS, decomposed, to_hundredths

TRIES = 60


def clear_scree(draw: Draw) -> list[Exact]:
    """Eigenvalues whose elbow nobody would dispute. In a small sample, noise can pass 1."""
    p, is_noisy = draw.once("variables", (10, 11)), draw.chance(0.25)
    steep = draw.choice((2, 3, 3) if is_noisy else (2, 2, 3, 3, 4, 4, 4, 5, 5, 5))
    for _ in range(TRIES):
        overlap = draw.rng.uniform(0, 0.25 if steep < 4 else 0.1)
        found = decomposed(draw, p, steep, overlap, n=30 if is_noisy else 200)
        values = to_hundredths(found.eigenvalues.tolist())
        is_clear = values == sorted(values, reverse=True) and 1 not in values
        if is_clear and components.elbow(values) == steep and (values[steep] > 1) == is_noisy:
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
        bounds=(1, p),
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
