"""Predict a number from the nearest rows, inside the data and beyond it."""

from collections.abc import Mapping, Sequence

from quizsmith import (
    Draw,
    Mistake,
    Option,
    Problem,
    Working,
    counted,
    given,
    listed,
    question,
    span,
    table,
)
from quizsmith.methods import neighbours

NAMES = "PQRSTUV"
REACH = 9
MISTAKES = (
    Mistake("averaged the neighbours' predictor values", "mean(x)"),
    Mistake("averaged all the rows", "mean(every)"),
    Mistake("used only the nearest row", "nearest"),
)


def predict(
    work: Working, xs: Sequence[int], ys: Sequence[int], asked: Mapping[str, tuple[int, int]]
) -> None:
    tabled = set()
    for name, (at, k) in asked.items():
        gaps = [abs(x - at) for x in xs]
        if at not in tabled:
            tabled.add(at)
            work.table(["", *NAMES], [[f"Distance from {at}", *gaps]])
        rows = neighbours.nearest(gaps, k, NAMES)
        work.say(f"The {k} nearest are {listed(NAMES[row] for row in rows)}.")
        work.step(
            neighbours.AVERAGE,
            of=name,
            label="Mean of their responses",
            mistakes=MISTAKES,
            y=[ys[row] for row in rows],
            k=k,
            x=[xs[row] for row in rows],
            every=ys,
            nearest=ys[rows[0]],
        )


@question(
    "knn.regress",
    title="Nearest-neighbour regression",
    minutes=7,
    options={"k": Option("how many neighbours in parts a and c; part b takes more", range(2, 6))},
)
def regress(draw: Draw, k: int | None) -> Problem:
    story = draw.story()
    response = story.response
    measure = draw.choice(m for m in story.measures if m.high - m.low >= 2 * REACH + 6)
    low, high, step = int(measure.low), int(measure.high), int(response.step)
    stride = max(1, (high - low) // (2 * REACH + 6))
    at = draw.integer(low + REACH * stride, high - (REACH + 5) * stride)
    sides = draw.shuffled([1, 1, 1, -1, -1, -1, draw.sign()])
    gaps = draw.integers(len(NAMES), 1, REACH, distinct=True)
    xs = [at + side * gap * stride for side, gap in zip(sides, gaps, strict=True)]
    centre = (response.low + response.high) / 2 + step * draw.integer(-8, 8)
    ys = [
        step * (round((centre + measure.effect * (x - at)) / step) + draw.integer(-3, 3))
        for x in xs
    ]
    beyond = draw.integer(max(xs) + 4 * stride, high)
    if k is None:
        few, many = draw.once("k", ((2, 4), (2, 5), (3, 4), (3, 5)))
    else:
        few, many = k, min(k + draw.once("more", (1, 2)), len(NAMES) - 1)
    problem = story.problem(
        f"""
        {story.owner} predicts {story.response.name} from {measure.name} by $k$ nearest
        neighbours, equally weighted. Here are the training data.
        """,
        table(
            [story.subject.capitalize(), *NAMES], [[measure.heading, *xs], [response.heading, *ys]]
        ),
    )
    asked = {"few": (at, few), "many": (at, many), "beyond": (beyond, few)}
    work = problem.solve(predict, xs, ys, asked)
    answers = [work[f"prediction:{name}"] for name in asked]
    draw.require(len(set(answers)) == len(answers), "the predictions differ")
    for (x, _), answer in zip(asked.values(), answers, strict=True):
        _, nearest = min((abs(known - x), y) for known, y in zip(xs, ys, strict=True))
        draw.require(
            all(abs(answer - shortcut) > 0.1 for shortcut in (nearest, sum(ys) / len(ys))),
            "neither the nearest row nor the mean of all gives the answer",
        )
    meanings = (
        f"The prediction is the mean {response.name} of the {few} most similar {story.subjects}.",
        f"A larger $k$ takes in less similar {story.subjects}, and gives a smoother fit.",
        f"Every value above {counted(max(xs), measure.unit)} has these same neighbours, so the "
        "prediction stays flat. The method cannot carry a trend beyond its data.",
    )
    parts = zip(asked.values(), answers, meanings, (1.5, 1, 1.5), strict=True)
    for (x, count), answer, meaning, points in parts:
        problem.ask(
            f"With $k = {count}$, predict the {response.name} when {measure.at(x)}.",
            answer,
            decimals=1,
            points=points,
            unit=response.unit,
            meaning=meaning,
        )
    other = max(
        (m for m in story.measures if m != measure),
        key=lambda m: max(span(m) / span(measure), span(measure) / span(m)),
    )
    problem.explain(
        f"The {other.name}, which runs from {given(other.low)} to "
        f"{counted(other.high, other.unit)}, is added as a second predictor. What should be done "
        "before distances are found, and why?",
        "Scale both predictors, say to z-scores. Otherwise the distance depends on their units, "
        "and one predictor counts for more just because its numbers are more spread out.",
        marking=[
            "Says to scale or standardise the predictors",
            "Says that otherwise the one with the wider spread dominates the distance",
        ],
        points=2,
    )
    return problem
