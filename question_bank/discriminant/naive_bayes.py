"""Naive Bayes from a table of counts, and one smoothed likelihood."""

from collections.abc import Mapping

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


def _ratio(tally: Mapping[str, int]) -> float:
    """How strongly a level speaks for the first class."""
    first, second = tally.values()
    return first / second


def _tallies(draw: Draw, sizes: Mapping[str, int]) -> list[dict[str, int]]:
    """Two levels' counts by class, the one that speaks more for the first class first."""
    columns = []
    for size in sizes.values():
        cut = draw.integer(size // 5, size - size // 5)
        columns.append([cut, size - cut])
    tallies = [dict(zip(sizes, row, strict=True)) for row in zip(*columns, strict=True)]
    return sorted(tallies, key=_ratio, reverse=True)


def _with_a_scarce_level(draw: Draw, sizes: Mapping[str, int]) -> list[dict[str, int]]:
    """Three levels. The first class seldom has the last, so that smoothing makes a difference."""
    first, second = sizes
    scarce = {
        first: draw.integer(0, 2),
        second: draw.integer(sizes[second] // 4, 2 * sizes[second] // 5),
    }
    return [*_tallies(draw, {name: sizes[name] - scarce[name] for name in sizes}), scarce]


@question("discriminant.naive-bayes", title="Naive Bayes", minutes=8)
def naive(draw: Draw) -> Problem:
    owner, subject, classes, predictors = draw.choice(SETTINGS)
    fewer = draw.choice((20, 25, 30, 40))
    more = draw.choice(size for size in (25, 40, 50, 60, 80) if size > fewer)
    sizes = dict(zip(classes, (fewer, more), strict=True))
    wide, narrow = predictors
    keys = [(name, level) for name, levels in predictors.items() for level in levels]
    tallies = [*_with_a_scarce_level(draw, sizes), *_tallies(draw, sizes)]
    draw.require(_ratio(tallies[1]) > _ratio(tallies[2]), "the levels are in order")
    counts = dict(zip(keys, tallies, strict=True))
    *common, scarce = predictors[wide]
    case = [(wide, draw.choice(common)), (narrow, draw.choice(predictors[narrow]))]
    asked, group = draw.choice(classes), classes[0]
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
        f"“{asked if p > 0.5 else classes[asked == classes[0]]}”.",
    )
    problem.ask(
        "Laplace smoothing adds 1 to the count of each level in each class. Find the smoothed "
        f"likelihood of {wide.lower()} = “{scarce}” in the class “{group}”.",
        work["f"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"Unsmoothed, it is {counts[wide, scarce][group]} out of {fewer}. Smoothing "
        "keeps every likelihood above 0, so one level cannot rule a class out.",
    )
    problem.explain(
        f"What does naive Bayes assume about the predictors “{wide}” and “{narrow}”?",
        f"That they are independent within each class. Among the {subject}s in “{classes[0]}”, one "
        f"predictor's level tells nothing about the other's; and likewise in “{classes[1]}”.",
        marking=[
            "Says that the two predictors are independent, or tell nothing about each other",
            "Says that this holds within each class, that is, once the class is known",
        ],
        points=2,
    )
    return problem
