"""Standardise one value of a small sample."""

from quizsmith import Draw, Problem, counted, fixed, question, size
from quizsmith.methods import scaling


@question("scaling.z-score", title="Standard deviation and z-score", minutes=4, level="intro")
def z_score(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice(story.measures)
    values = draw.sample(measure, n=5)
    x = draw.choice(values)
    problem = Problem(
        """
        {{ story.owner }} records the {{ measure.name }}, in {{ measure.units }}, of five
        {{ story.subjects }}.

        {{ values | row }}
        """,
        story=story,
        measure=measure,
        values=values,
    )
    work = problem.solve(scaling.z_score, values, x)
    z = work["z"]
    draw.require(z != 0, "the value is not the mean")
    problem.ask(
        "Find the sample standard deviation, which divides by $n - 1$.",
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
