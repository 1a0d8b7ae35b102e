"""Standardise one value of a small sample."""

from quizsmith import Draw, Option, Problem, counted, exact, fixed, question, size
from quizsmith.methods import scaling

from .._words import COUNTS

DIVISORS = {"sample": "n - 1", "population": "n"}


@question(
    "scaling.z-score",
    title="Standard deviation and z-score",
    minutes=4,
    level="intro",
    options={
        "n": Option("how many values", range(4, 11), default=5),
        "sd": Option("which standard deviation", tuple(DIVISORS), default="sample"),
    },
)
def z_score(draw: Draw, n: int, sd: scaling.Convention) -> Problem:
    story = draw.story()
    measure = draw.choice(story.measures)
    reach = (exact(measure.high) - exact(measure.low)) // exact(measure.step) // 2
    draw.require(n <= 2 * reach + 1, "the measure has enough different values")
    values = draw.sample(measure, n=n)
    x = draw.choice(values)
    problem = story.problem(
        """
        {{ owner }} records the {{ measure.name }}, in {{ measure.units }}, of {{ count }}
        {{ subjects }}.

        {{ values | row }}
        """,
        measure=measure,
        values=values,
        count=COUNTS[n],
    )
    work = problem.solve(scaling.z_score, values, x, sd)
    z = work["z"]
    draw.require(z != 0, "the value is not the mean")
    problem.ask(
        f"Find the {sd} standard deviation, which divides by ${DIVISORS[sd]}$.",
        work["s"],
        decimals=2,
        points=2,
        unit=measure.unit,
    )
    problem.ask(
        f"Find the z-score of {x}.",
        z,
        decimals=2,
        meaning=f"At {counted(x, measure.unit)}, this {story.subject} lies {fixed(size(z), 2)} "
        f"standard deviations {'above' if z > 0 else 'below'} the mean.",
    )
    return problem
