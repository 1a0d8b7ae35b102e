"""The straight-line distance between two observations."""

from quizsmith import ANSWER, Draw, Option, Problem, question
from quizsmith.methods import distance

from ._profiles import pair, setting, stem, widest


@question(
    "distance.euclidean",
    title="Euclidean distance",
    minutes=3,
    level="intro",
    options={"dimensions": Option("how many variables", range(2, 6), default=4)},
)
def euclidean(draw: Draw, dimensions: int) -> Problem:
    story, variables = setting(draw, dimensions)
    a, b = pair(draw, story.high, draw.integers(dimensions, 1, 8, distinct=True))
    name, gap = widest(variables, a, b)
    problem = Problem(stem(story, variables, {"A": a, "B": b}))
    work = problem.solve(distance.euclidean_in_steps, a, b)
    problem.ask(
        f"Find the sum of the squared differences between {story.subject}s A and B.", work["S"]
    )
    problem.ask(
        f"Find the Euclidean distance between {story.subject}s A and B.",
        work["d"],
        decimals=2,
        meaning=f"The two {story.subject}s are {ANSWER} apart in a straight line, where 0 "
        f"would mean the same values throughout. The difference in {name} counts most: it gives "
        f"{gap**2} of the {work['S']} under the root.",
    )
    return problem
