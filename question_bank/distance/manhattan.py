"""Rank the neighbours of one observation by Manhattan distance."""

from quizsmith import Draw, Option, Problem, question
from quizsmith.methods import distance

from ._profiles import setting, stem


@question(
    "distance.manhattan",
    title="Manhattan distance",
    minutes=4,
    level="intro",
    options={"dimensions": Option("how many variables", range(2, 6), default=4)},
)
def manhattan(draw: Draw, dimensions: int) -> Problem:
    story, variables = setting(draw, dimensions)
    rows = [draw.integers(dimensions, 3, story.high - 2)]
    rows += [draw.integers(dimensions, 1, story.high) for _ in range(3)]
    draw.require(rows[0] not in rows[1:], "no other row is the same as the first")
    # Numbered, since the order is answered with the letters of its choices.
    one, *names = (f"{story.subject} {number}" for number in "1234")
    problem = Problem(stem(story, variables, dict(zip("1234", rows, strict=True))))
    work = problem.solve(
        distance.rank_by_manhattan, rows[0], dict(zip(names, rows[1:], strict=True))
    )
    for name in names[:2]:
        problem.ask(f"Find the Manhattan distance from {one} to {name}.", work[f"d:{name}"])
    order = work.decision("order")
    first, _, last = tuple(order.pick)
    problem.ask_which(
        f"Rank the other {story.subject}s from most to least like {one}, by Manhattan distance.",
        order,
        meaning=f"The nearest neighbour of {one} is {first}: their differences add up to "
        f"{work[f'd:{first}']}, against {work[f'd:{last}']} for {last}.",
    )
    return problem
