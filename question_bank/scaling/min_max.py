"""Min-max scale one value, before and after a new maximum arrives."""

from collections.abc import Sequence

from quizsmith import Draw, Mistake, Problem, Working, counted, given, question
from quizsmith.methods import scaling

from ._ranges import sample

OLD_MAXIMUM = Mistake("kept the old maximum")


def before_and_after(work: Working, values: Sequence[int], x: int, extra: int) -> None:
    scaling.min_max(work, values, x)
    joined = values if work.makes(OLD_MAXIMUM) else [*values, extra]
    scaling.min_max(work, joined, x, of="all six")


@question("scaling.min-max", title="Min-max scaling", minutes=3, level="intro")
def min_max(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice(story.measures)
    x, *_, low, high = values = sample(draw, measure, 5)
    draw.require(4 * (x - low) >= high - low, "a new maximum moves the score clearly")
    values = draw.shuffled(values)
    extra = high + draw.integer(2, 4) + (high - low) // 6
    problem = Problem(
        """
        {{ story.owner }} records the {{ measure.name }}, in {{ measure.units }}, of five
        {{ story.subjects }}, and min-max scales the values to run from 0 to 1.

        {{ values | row }}
        """,
        story=story,
        measure=measure,
        values=values,
    )
    work = problem.solve(before_and_after, values, x, extra)
    problem.ask(
        f"Find the min-max score of {x}.",
        work["scaled"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"At {counted(x, measure.unit)}, this {story.subject} lies "
        f"{given(100 * work['scaled'])}% of the way from the smallest value to the largest.",
    )
    problem.ask(
        f"A sixth {story.subject} is added, at {counted(extra, measure.unit)}, and all six values "
        f"are scaled afresh. Find the new score of {x}.",
        work["scaled:all six"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"This {story.subject} has not changed, yet the score falls: a new maximum "
        "stretches the range and pushes the other scores towards 0.",
    )
    return problem
