"""Standard errors by the bootstrap and by the jackknife."""

from statistics import mean, median
from typing import Literal

from quizsmith import ANSWER, Draw, Exact, Measure, Option, Problem, question, span, table
from quizsmith.methods import resampling

from .._words import COUNTS

Jackknifed = Literal["mean", "median", "variance"]

STATISTICS: tuple[Literal["mean", "median"], ...] = ("mean", "median")
JACKKNIFED: tuple[Jackknifed, ...] = ("mean", "median", "variance")
REMARKS = {
    "mean": r"For a mean, the jackknife gives the same as $s / \sqrt{n}$, where $s$ is the sample "
    "standard deviation.",
    "median": "This rests on the two middle values alone, so for a median the bootstrap is the "
    "more reliable method.",
    "variance": "With so few rows, a variance is known only roughly.",
}


@question("resampling.bootstrap", title="Bootstrap standard error", minutes=6)
def bootstrap(draw: Draw) -> Problem:
    story, statistic, count = draw.story(), draw.once("statistic", STATISTICS), 4
    measure, of = draw.choice(story.measures), mean if statistic == "mean" else median
    values = draw.sample(measure, n=5)
    pool = ([values[index] for index in rows] for rows in draw.rng.integers(5, size=(60, 5)))
    # A whole mean keeps the deviations short, and a repeat shows the replacement.
    resamples = [r for r in pool if of(r).denominator == 1 and 2 < len(set(r)) < 5][:count]
    draw.require(len(resamples) == count, "there are enough friendly resamples")
    draw.require(len(set(map(of, resamples))) > 2, "the estimates vary")
    telling = [i for i, r in enumerate(resamples) if of(r) not in (of(set(r)), of(values), r[2])]
    draw.require(telling, "the repeats and the order matter in some resample")
    first = draw.choice(telling)
    problem = story.problem(
        """
        {{ owner }} records the {{ measure.name }}, in {{ measure.units }}, of five
        {{ subjects }}: {{ values | listed }}. To judge the precision of the {{ statistic }},
        an analyst draws $B = {{ count }}$ bootstrap resamples. (A real study would draw hundreds.)
        """,
        table(
            ["Resample", *(f"Draw {number}" for number in range(1, 6))],
            ([str(number), *rows] for number, rows in enumerate(resamples, start=1)),
        ),
        measure=measure,
        values=values,
        statistic=statistic,
        count=count,
    )
    work = problem.solve(resampling.bootstrap, resamples, statistic, first)
    problem.ask(f"Find the {statistic} of resample {first + 1}.", work["T"], unit=measure.unit)
    problem.ask(
        f"Find the bootstrap standard error of the {statistic}. Use $B - 1$ as the divisor.",
        work["SE"],
        decimals=2,
        points=3,
        unit=measure.unit,
        bounds=(0, None),
        meaning=f"This estimates how much the {statistic} {measure.name} varies from one sample of "
        f"five {story.subjects} to another. With so few resamples, it is very rough.",
    )
    return problem


def jackknife_sample(draw: Draw, measure: Measure, statistic: str) -> list[Exact]:
    if statistic != "variance":
        return draw.sample(measure, 6)
    # In steps of 3, the mean of any three values is whole.
    steps = draw.integers(4, 0, min(6, int(span(measure)) // 3), distinct=True)
    start = draw.integer(int(measure.low), int(measure.high) - 3 * max(steps))
    return [Exact(start + 3 * step) for step in steps]


@question(
    "resampling.jackknife",
    title="Jackknife standard error",
    minutes=7,
    options={"statistic": Option("what is estimated", JACKKNIFED)},
)
def jackknife(draw: Draw, statistic: Jackknifed | None) -> Problem:
    story, statistic = draw.story(), statistic or draw.once("statistic", JACKKNIFED)
    measure = draw.choice(story.measures)
    values = jackknife_sample(draw, measure, statistic)
    labels = [str(number) for number in range(1, len(values) + 1)]
    first = draw.choice(row for row, value in enumerate(values) if value != mean(values))
    problem = story.problem(
        r"""
        {{ owner }} records the {{ measure.name }}, in {{ measure.units }}, of {{ n }}
        {{ subjects }}.

        {{ data }}

        The jackknife recomputes a statistic $T$ with each of the $n$ rows left out in turn.
        If $\bar{T}$ is the mean of the results,
        $\text{SE} = \sqrt{\frac{n - 1}{n} \sum (T - \bar{T})^2}$.{{ convention }}
        """,
        measure=measure,
        n=COUNTS[len(values)],
        data=table(["Row", *labels], [[measure.heading, *values]]),
        convention=" A variance divides by one less than the number of values that it uses."
        * (statistic == "variance"),
    )
    if statistic == "mean":
        work = problem.solve(resampling.jackknife, measure.name, labels, values, "mean", first)
    else:
        work = problem.solve(resampling.jackknife_in_full, values, statistic, first)
    unit = "" if statistic == "variance" else measure.unit
    problem.ask(
        f"Find the {statistic} with row {labels[first]} left out.",
        work["T"],
        decimals=1,
        unit=unit,
        bounds=(0, None),
    )
    problem.ask(
        f"Find the jackknife standard error of the {statistic}.",
        work["SE"],
        decimals=2,
        points=3,
        unit=unit,
        bounds=(0, None),
        meaning=f"From sample to sample, the {statistic} varies by about {ANSWER}. "
        + REMARKS[statistic],
    )
    return problem
