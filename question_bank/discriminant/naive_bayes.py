"""Naive Bayes from a table of counts, and one smoothed likelihood."""

from collections.abc import Mapping
from itertools import pairwise

from quizsmith import Cell, Draw, Problem, Working, question, table
from quizsmith.methods import naive_bayes

# The owner, the subject, the classes, and two predictors. Levels go from the one that speaks
# most for the first class to the one that speaks least.
SETTINGS = (
    (
        "A phone company",
        "customer",
        ("Left", "Stayed"),
        {"Contract": ("monthly", "yearly", "two-year"), "Payment": ("manual", "automatic")},
    ),
    (
        "A mail service",
        "message",
        ("Spam", "Genuine"),
        {"Links": ("many", "few", "none"), "Sender": ("unknown", "known")},
    ),
    (
        "A heart clinic",
        "patient",
        ("Relapsed", "Stayed well"),
        {"Smoking": ("current", "former", "never"), "Exercise": ("rare", "regular")},
    ),
    (
        "An airline",
        "flight",
        ("Late", "On time"),
        {"Weather": ("stormy", "wet", "dry"), "Departure": ("evening", "morning")},
    ),
    (
        "A football club",
        "game",
        ("Won", "Did not win"),
        {"Opponent": ("weak", "average", "strong"), "Venue": ("home", "away")},
    ),
)


def predict_and_smooth(
    work: Working,
    sizes: Mapping[str, int],
    counts: Mapping[str, Mapping[str, int]],
    asked: str,
    scarce: tuple[int, int, int],
) -> None:
    naive_bayes.from_counts(work, sizes, counts, asked)
    count, size, levels = scarce
    work.step(naive_bayes.SMOOTHED, c=count, a=1, size=size, L=levels)


def _tallies(draw: Draw, sizes: Mapping[str, int], levels: int) -> list[dict[str, int]]:
    """Each level's count by class, those that speak most for the first class first."""
    columns = []
    for size in sizes.values():
        cuts = sorted(draw.pick(range(size // 5, size - size // 5 + 1, 2), levels - 1))
        columns.append([high - low for low, high in pairwise([0, *cuts, size])])
    rows = sorted(zip(*columns, strict=True), key=lambda row: row[1] / row[0])
    return [dict(zip(sizes, row, strict=True)) for row in rows]


@question("discriminant.naive-bayes", title="Naive Bayes", minutes=6)
def naive(draw: Draw) -> Problem:
    owner, subject, classes, predictors = draw.choice(SETTINGS)
    sizes = dict(zip(classes, sorted(draw.pick((20, 25, 40, 50, 60, 80), 2)), strict=True))
    counts = {
        (name, level): tally
        for name, levels in predictors.items()
        for level, tally in zip(levels, _tallies(draw, sizes, len(levels)), strict=True)
    }
    case = [(name, draw.choice(levels)) for name, levels in predictors.items()]
    asked = draw.choice(classes)
    wide = next(iter(predictors))
    group, scarce = classes[0], predictors[wide][-1]
    rows: list[list[Cell]] = [[*key, *tally.values()] for key, tally in counts.items()]
    problem = Problem(
        """
        {{ owner }} fits a naive Bayes classifier to {{ n }} {{ subject }}s. The table counts them
        by class. Take each class's share as its prior.

        {{ data }}

        A new {{ subject }} has {{ case | listed }}.
        """,
        owner=owner,
        subject=subject,
        n=sum(sizes.values()),
        data=table(["Predictor", "Level", *classes], [*rows, ["Class total", "", *sizes.values()]]),
        case=[f"{name.lower()} = “{level}”" for name, level in case],
    )
    work = problem.solve(
        predict_and_smooth,
        sizes,
        {f"“{level}”": counts[name, level] for name, level in case},
        asked,
        (counts[wide, scarce][group], sizes[group], len(predictors[wide])),
    )
    p = work["p"]
    draw.require(0.03 < abs(p - 0.5) < 0.47, "the posterior is clear, but not certain")
    draw.require(work[f"w:{asked}"] > 0.015, "the weight has three figures")
    problem.ask(
        f"With no smoothing, find the prior times the likelihoods for this {subject} and the class "
        f"“{asked}”.",
        work[f"w:{asked}"],
        decimals=4,
        points=2,
        bounds=(0, 1),
    )
    problem.ask(
        f"With no smoothing, find this {subject}'s posterior probability of “{asked}”.",
        p,
        decimals=2,
        points=2,
        bounds=(0, 1),
        meaning=f"This is {'above' if p > 0.5 else 'below'} 0.5, so the {subject} is classed as "
        f"“{asked if p > 0.5 else classes[asked == classes[0]]}”. It rests on the two predictors "
        "being independent within each class.",
    )
    problem.ask(
        "Laplace smoothing adds 1 to the count of each level in each class. Find the smoothed "
        f"likelihood of {wide.lower()} = “{scarce}” in the class “{group}”.",
        work["f"],
        decimals=3,
        bounds=(0, 1),
        meaning="Smoothing keeps every likelihood above 0, so one level cannot rule a class out.",
    )
    return problem
