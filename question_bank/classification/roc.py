"""Read an ROC curve, and find the area under it."""

from functools import cache
from itertools import combinations, pairwise

from quizsmith import Draw, Exact, Plot, Problem, axis, listed, question
from quizsmith.methods import classification

from ._settings import SETTINGS


@cache
def _curves() -> list[list[tuple[int, int]]]:
    """Three corners, in tenths, at each of which the curve bends to the right."""
    curves = []
    for across in combinations(range(1, 9), 3):
        for up in combinations(range(3, 10), 3):
            corners = list(zip(across, up, strict=True))
            path = [(0, 0), *corners, (10, 10)]
            slopes = [(y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in pairwise(path)]
            if all(before > after for before, after in pairwise(slopes)):
                curves.append(corners)
    return curves


@question("classification.roc", title="Read an ROC curve", minutes=6)
def roc(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    # Drawn first, since most curves have a corner at 0.1.
    across = draw.choice((1, 2, 3, 4, 6))
    curve = draw.choice(curve for curve in _curves() if across in dict(curve))
    corners = dict(zip(draw.shuffled("PQR"), curve, strict=True))
    first = next(name for name, (x, _) in corners.items() if x == across)
    second = draw.choice(name for name in corners if name != first)
    draw.require(
        corners[second][1] != 5 and sum(corners[first]) != 10 != sum(corners[second]),
        "a rate read from the wrong axis, or the wrong end of it, is wrong",
    )
    points = {name: (Exact(x, 10), Exact(y, 10)) for name, (x, y) in corners.items()}
    positives = draw.integer(30, 480, 10)
    rule = setting.rule("the model's score", "the threshold")
    problem = Problem(f"""
        {setting.task} {rule} The figure shows the ROC curve on a test set with
        {positives} {setting.positive} {setting.subjects}. Straight lines join its
        points, and P, Q and R mark three thresholds.
        """)
    places = listed(f"{name} at ({x}, {y})" for name, (x, y) in points.items())
    plot = Plot(
        f"An ROC curve from (0, 0) to (1, 1), through {places}.",
        axis("False positive rate", 0, 1, 0.2, grid=0.1),
        axis("True positive rate", 0, 1, 0.2, grid=0.1),
        width=13,
        height=None,
    )
    plot.line([(0, 0), *points.values(), (1, 1)]).rule(1, -1, 0, "dotted")
    problem.figure(plot.points(points.values(), labels=list(points)))
    work = problem.solve(classification.read_roc, points, first, second, positives)
    problem.ask(
        f"Find the specificity at {first}, as a proportion.",
        work["specificity"],
        decimals=1,
        bounds=(0, 1),
        meaning=f"This is the share of {setting.negative} {setting.subjects} that are "
        f"rightly called {setting.negative}.",
    )
    problem.ask(
        f"How many of the {setting.positive} {setting.subjects} are missed at {second}?",
        work["FN"],
        bounds=(0, positives),
    )
    problem.ask(
        "Find the area under the curve (AUC).",
        work["AUC"],
        decimals=3,
        points=2,
        bounds=(0, 1),
        meaning=f"This is the chance that a random {setting.positive} {setting.subject} "
        f"outscores a random {setting.negative} one, with a tie as a half. Guessing gives 0.5.",
    )
    strict, middle, lax = points
    end, right, opposite = draw.choice([("highest", strict, lax), ("lowest", lax, strict)])
    problem.choose(
        f"Which point has the {end} threshold?",
        right,
        {opposite: "took the threshold to rise along the curve", middle: ""},
        why=f"Lowering the threshold calls more {setting.subjects} {setting.positive}, so "
        "both rates rise. The threshold falls from the bottom left to the top right.",
        order="PQR",
    )
    return problem
