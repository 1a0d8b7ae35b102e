"""Rank the neighbours of one observation by Manhattan distance."""

from collections.abc import Mapping

from quizsmith import Draw, Problem, Working, question
from quizsmith.methods import distance

from ._profiles import setting, stem


def neighbours(work: Working, target: distance.Point, others: Mapping[str, distance.Point]) -> None:
    distances = {
        name: distance.between(work, target, row, distance.BY_MANHATTAN, of=f"P to {name}")
        for name, row in others.items()
    }
    distance.rank(work, "order", distances, label="From most to least like P")


@question("distance.manhattan", title="Manhattan distance", minutes=4, level="intro")
def manhattan(draw: Draw) -> Problem:
    story, variables = setting(draw, 4)
    target = draw.integers(4, 3, story.high - 2)
    others = {name: draw.integers(4, 1, story.high) for name in "QRS"}
    draw.require(target not in others.values(), "no other row is the same as P")
    problem = Problem(stem(story, variables, {"P": target} | others))
    work = problem.solve(neighbours, target, others)
    for name in "QR":
        problem.ask(
            f"Find the Manhattan distance between {story.subject}s P and {name}.",
            work[f"d:P to {name}"],
        )
    order = work.decision("order")
    first, _, last = tuple(order.pick)
    problem.ask_which(
        f"Put the other {story.subject}s in order from most to least like P by Manhattan distance.",
        order,
        meaning=f"{story.subject.capitalize()} {first} is P's nearest neighbour: their differences "
        f"add up to {work[f'd:P to {first}']}, against {work[f'd:P to {last}']} for {last}.",
    )
    return problem
