"""A Minkowski distance, and its limit as the order grows."""

from quizsmith import Draw, Option, Problem, question
from quizsmith.methods import distance

from ._profiles import pair, setting, stem, widest

ORDERS = (3, 4)
DEFINITION = r"The Minkowski distance of order $p$ is $\sqrt[p]{\sum |x_i - y_i|^p}$."


@question(
    "distance.minkowski",
    title="Minkowski distance",
    minutes=4,
    options={
        "dimensions": Option("how many variables", range(2, 6), default=3),
        "p": Option("the order", ORDERS),
    },
)
def minkowski(draw: Draw, dimensions: int, p: int | None) -> Problem:
    story, variables = setting(draw, dimensions)
    a, b = pair(
        draw, story.high, draw.integers(dimensions, 2, min(story.high - 1, 15), distinct=True)
    )
    p = p or draw.once("p", ORDERS)
    name, _ = widest(variables, a, b)
    problem = Problem(f"{stem(story, variables, {'A': a, 'B': b})}\n\n{DEFINITION}")
    work = problem.solve(distance.minkowski_in_steps, a, b, p)
    both = f"{story.subject}s A and B"
    problem.ask(rf"Find $\sum |x_i - y_i|^{p}$ for {both}.", work["S"])
    problem.ask(f"Find the Minkowski distance of order {p} between {both}.", work["d"], decimals=2)
    problem.ask(
        "What does this distance approach as $p$ grows without limit?",
        work["limit"],
        meaning="The higher the order, the more the largest difference dominates. In the limit, "
        f"the two {story.subject}s are compared on {name} alone.",
    )
    return problem
