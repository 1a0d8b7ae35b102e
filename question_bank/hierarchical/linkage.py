"""The distance between two clusters, under each linkage."""

import math
from collections.abc import Mapping
from itertools import combinations, product

from quizsmith import Draw, Mistake, Problem, Working, question
from quizsmith.methods import distance, hierarchical

from ..distance._profiles import setting, stem

FIRST, SECOND = "PQ", "RST"
BY_CENTRES = Mistake("measured between the clusters' centres", "centres")


def linkages(work: Working, rows: Mapping[str, distance.Point]) -> None:
    work.say("Only the pairs with one member in each cluster count.")
    across = [
        distance.between(work, rows[i], rows[j], of=i + j, label=f"{i} to {j}")
        for i, j in product(FIRST, SECOND)
    ]
    clusters = [[rows[name] for name in names] for names in (FIRST, SECOND)]
    inside = min(math.dist(*pair) for members in clusters for pair in combinations(members, 2))
    centres = [[sum(x) / len(x) for x in zip(*members, strict=True)] for members in clusters]
    for linkage, formula in hierarchical.BETWEEN.items():
        work.step(
            formula,
            of=linkage,
            label=formula.title,
            mistakes=[BY_CENTRES] if linkage == "average" else [],
            x=across,
            m=len(across),
            n=len(rows),
            inside=inside,
            centres=math.dist(*centres),
        )


@question("hierarchical.linkage", title="Three kinds of linkage", minutes=6)
def linkage(draw: Draw) -> Problem:
    story, variables = setting(draw, 2)
    top = min(story.high, 16)
    low, high = draw.shuffled([range(1, 5), range(top - 3, top + 1)])
    points = [
        point
        for names, band in ((FIRST, low), (SECOND, high))
        for point in draw.pick(list(product(band, range(2, 10))), len(names))
    ]
    clusters = points[: len(FIRST)], points[len(FIRST) :]
    gap = min(math.dist(*pair) for pair in product(*clusters))
    is_tight = all(math.dist(*pair) < gap for c in clusters for pair in combinations(c, 2))
    draw.require(is_tight, "every linkage would form these two clusters")
    way = draw.sign()
    rows = {name: point[::way] for name, point in zip(FIRST + SECOND, points, strict=True)}
    problem = Problem(
        stem(story, variables, rows)
        + "\n\nOne cluster holds P and Q, and another holds R, S and T. Use Euclidean distance, "
        "without scaling."
    )
    work = problem.solve(linkages, rows)
    meanings = {
        "single": f"The nearest two {story.subject}s across the gap decide it.",
        "complete": f"No {story.subject} is farther than this from any in the other cluster.",
        "average": "Every pair counts, so it lies between the other two. If these clusters merged "
        "next, the linkage distance would be the height of that merge.",
    }
    for name in hierarchical.LINKAGES:
        problem.ask(
            f"Find the {name}-linkage distance between the clusters.",
            work[f"D:{name}"],
            decimals=2,
            points=2 if name == "average" else 1.5,
            meaning=meanings[name],
        )
    return problem
