"""The most similar of three pairs, on which the two metrics may disagree."""

from collections.abc import Mapping
from itertools import combinations

from quizsmith import Draw, Problem, Working, question
from quizsmith.methods import distance

from ._profiles import setting, stem


def closest_pairs(work: Working, rows: Mapping[str, distance.Point]) -> None:
    for name, metric in distance.METRICS.items():
        distances = {
            f"{i} and {j}": distance.between(
                work, rows[i], rows[j], metric, of=f"{name}:{i}{j}", label=f"{name}, {i} to {j}"
            )
            for i, j in combinations(rows, 2)
        }
        distance.nearest(work, name, distances, label=f"Most similar by {name} distance")


def three_rows(draw: Draw, high: int) -> list[list[int]]:
    """The metrics seldom disagree by chance, so two pairs are built to be close rivals."""
    even = draw.integers(3, 2, 4)
    lopsided = draw.shuffled([sum(even) - draw.integer(1, 4), draw.integer(0, 1), 1])
    columns = []
    for first, second in zip(even, lopsided, strict=True):
        shifts = [0, first * draw.sign(), second * draw.sign()]
        low, top = 1 - min(shifts), high - max(shifts)
        draw.require(low <= top, "the values fit the scale")
        start = draw.integer(low, top)
        columns.append([start + shift for shift in shifts])
    return draw.shuffled(map(list, zip(*columns, strict=True)))


@question("distance.compare", title="The most similar pair", minutes=6)
def compare(draw: Draw) -> Problem:
    story, variables = setting(draw, 3)
    rows = dict(zip("PQR", three_rows(draw, story.high), strict=True))
    draw.require(len(set(map(tuple, rows.values()))) == 3, "the rows differ")
    problem = Problem(stem(story, variables, rows))
    work = problem.solve(closest_pairs, rows)
    straight, blocks = (work.decision(name).pick for name in distance.METRICS)
    meaning = (
        f"Both metrics find {story.subject}s {blocks} the most alike, though they need not agree."
        if straight == blocks
        else f"The metrics disagree. {story.subject.capitalize()}s {blocks} differ least in total, "
        f"but squaring weighs a large difference more, so Euclidean distance favours {straight}."
    )
    for name in distance.METRICS:
        problem.ask(
            f"Find the {name} distance between {story.subject}s P and Q.",
            work[f"d:{name}:PQ"],
            decimals=2 if name == "Euclidean" else None,
        )
        problem.ask_which(
            f"Which two {story.subject}s are most alike by {name} distance?",
            work.decision(name),
            points=1.5,
            shuffle=False,
            meaning=meaning if name == "Manhattan" else "",
        )
    return problem
