"""Standardise two columns, then find the nearest row."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from quizsmith import Draw, Measure, Mistake, Number, Problem, Working, question, stated, table
from quizsmith.methods import distance, scaling

LABELS = "PQRST"
REACH = 12
UNSCALED = Mistake("used the raw values, not the z-scores")

# The owner, the subject, and two variables. Each has another unit, and whether that unit makes
# its numbers larger.
SETTINGS = (
    (
        "An estate agent",
        "flat",
        (Measure("floor area", "area", "m²", 40, 120, 2), "square feet", True),
        (Measure("walk to the station", "walk", "minutes", 2, 32), "hours", False),
    ),
    (
        "A clinic",
        "patient",
        (Measure("daily exercise", "exercise", "minutes", 5, 135, 5), "hours", False),
        (Measure("age", "age", "years", 30, 80), "months", True),
    ),
    (
        "An online grocer",
        "customer",
        (Measure("monthly spending", "spend", "dollars", 90, 480, 10), "cents", True),
        (Measure("time as a member", "tenure", "months", 2, 48), "years", False),
    ),
    (
        "A running club",
        "runner",
        (Measure("weekly training", "training", "minutes", 120, 480, 10), "hours", False),
        (Measure("weight", "weight", "kg", 52, 90), "pounds", True),
    ),
    (
        "A freight firm",
        "truck",
        (Measure("daily distance", "distance", "km", 180, 620, 10), "miles", False),
        (Measure("usual load", "load", "tonnes", 2, 28), "kilograms", True),
    ),
)


@cache
def easy_offsets() -> list[tuple[int, ...]]:
    """Different whole numbers with a mean of 0 and a whole sample SD."""
    squares = {(len(LABELS) - 1) * sd**2 for sd in range(2, REACH)}
    every = combinations(range(-REACH, REACH + 1), len(LABELS))
    return [each for each in every if not sum(each) and sum(x * x for x in each) in squares]


def column(draw: Draw, measure: Measure) -> list[int]:
    offsets, step = draw.shuffled(draw.choice(easy_offsets())), int(measure.step)
    low, high = int(measure.low) - min(offsets) * step, int(measure.high) - max(offsets) * step
    mean = draw.integer(low, high, step)
    return [mean + offset * step for offset in offsets]


def nearest_to_first(work: Working, columns: Mapping[str, Sequence[Number]]) -> None:
    scaled = scaling.standardize_table(work, LABELS, columns, "z")
    first, *others = zip(*columns.values(), strict=True) if work.makes(UNSCALED) else scaled
    distances = {
        label: distance.between(work, first, row, of=label, label=f"Distance from P to {label}")
        for label, row in zip(LABELS[1:], others, strict=True)
    }
    distance.nearest(work, "nearest", distances, label="Nearest to P")


@question("scaling.z-then-distance", title="Standardise, then find the nearest", minutes=10)
def z_then_distance(draw: Draw) -> Problem:
    owner, subject, *variables = draw.choice(SETTINGS)
    measures = [measure for measure, _, _ in draw.shuffled(variables)]
    columns = {measure.name: column(draw, measure) for measure in measures}
    problem = stated(
        f"""
        {owner} compares five {subject}s. It turns each variable into z-scores, using the mean
        and the sample standard deviation (which divides by $n - 1$) of these five. It then
        measures Euclidean distance.
        """,
        table(
            [subject.capitalize(), *LABELS],
            [[measure.heading, *columns[measure.name]] for measure in measures],
        ),
    )
    work = problem.solve(nearest_to_first, columns)
    least, next_least, *_ = sorted(work[f"d:{label}"] for label in LABELS[1:])
    draw.require(next_least - least > 0.15, "one is clearly the nearest")
    raw = dict(zip(LABELS, zip(*columns.values(), strict=True), strict=True))
    unscaled = min(LABELS[1:], key=lambda label: math.dist(raw["P"], raw[label]))
    does_matter = unscaled != work.decision("nearest").pick
    draw.require(does_matter or draw.chance(0.3), "the raw values are a poor guide to the nearest")
    first = measures[0]
    z = work[f"z:{first.name}, row P"]
    draw.require(z != 0, "P is not at the mean")
    problem.ask(
        f"Find the standard deviation of the {first.name}.",
        work[f"s:{first.name}"],
        decimals=1,
        unit=first.unit,
        bounds=(0, None),
    )
    problem.ask(f"Find {subject} P's z-score for {first.name}.", z, decimals=2)
    problem.ask(
        "Find the distance from P to Q on the z-scores.",
        work["d:Q"],
        decimals=2,
        points=2,
        bounds=(0, None),
    )
    problem.ask_which(
        f"Which {subject} is nearest to P on the z-scores?",
        work.decision("nearest"),
        shuffle=False,
        meaning=f"This {subject} is the most like P when each gap is measured in its own "
        "variable's standard deviations.",
    )
    measure, unit, is_larger = draw.choice(variables)
    sway, numbers = ("more", "larger") if is_larger else ("less", "smaller")
    problem.explain(
        f"Suppose that the {measure.name} were recorded in {unit}. Would it count for more, less "
        "or the same in a distance on the raw values? And on the z-scores? Say why.",
        f"On the raw values it would count for {sway}, as its differences become {numbers} "
        "numbers. On the z-scores it would count the same: its deviations and its standard "
        "deviation change by the same factor, which cancels.",
        marking=[
            f"Raw values: {sway}, as its differences become {numbers} numbers.",
            "Z-scores: the same, as dividing by the standard deviation cancels the unit.",
        ],
        points=2,
    )
    return problem
