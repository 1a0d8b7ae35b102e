"""Turn scaled values back into raw units."""

from quizsmith import ANSWER, Draw, Problem, given, question, size, table
from quizsmith.methods import scaling

from ._ranges import ends, summary


@question("scaling.reverse", title="Back to raw units", minutes=3)
def reverse(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice(story.measures)
    figures = summary(draw, *ends(draw, measure))
    z = draw.sign() * draw.choice([draw.decimal(0.3, 0.9), draw.decimal(1.1, 1.5)])
    scaled = draw.decimal(0.12, 0.88, 0.01)
    problem = story.problem(
        f"""
        {story.owner} scales the {measure.name} of its {story.subjects} using these
        figures, in {measure.units}, and then forms groups.
        """,
        table(
            ["Mean", "Standard deviation", "Minimum", "Maximum"],
            [[figures.mean, figures.sd, figures.low, figures.high]],
        ),
    )
    work = problem.solve(scaling.raw_values, figures, z, scaled)
    wanted = f"Find its mean in {measure.units}."
    problem.ask(
        f"One group has a mean z-score of {given(z)}. {wanted}",
        work["raw:z"],
        decimals=2,
        unit=measure.unit,
        meaning=f"The group averages {ANSWER} {measure.unit}, which is {given(size(z))} "
        f"standard deviations {'above' if z > 0 else 'below'} the overall mean.",
    )
    problem.ask(
        f"On the min-max scale from 0 to 1, a group has a mean score of {scaled}. {wanted}",
        work["raw:minmax"],
        decimals=2,
        unit=measure.unit,
        meaning=f"The group averages {ANSWER} {measure.unit}, which is "
        f"{given(100 * scaled)}% of the way from the minimum to the maximum.",
    )
    return problem
