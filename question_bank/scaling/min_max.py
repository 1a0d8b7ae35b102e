"""Min-max scale one value, before and after a new maximum arrives."""

from collections.abc import Sequence

from quizsmith import Draw, Mistake, Option, Problem, Working, counted, given, question
from quizsmith.methods import scaling

from .._words import COUNTS, ORDINALS
from ._ranges import sample

OLD_MAXIMUM = Mistake("kept the old maximum", "(x - low) / (old - low)")


def before_and_after(work: Working, values: Sequence[int], x: int, extra: int) -> None:
    scaling.min_max(work, values, x)
    of = f"all {COUNTS[len(values) + 1]}"
    low, high = scaling.ends(work, [*values, extra], of=of)
    mistakes = [scaling.KEEPS_MINIMUM, OLD_MAXIMUM]
    work.step(scaling.MIN_MAX, of=of, mistakes=mistakes, x=x, low=low, high=high, old=max(values))


@question(
    "scaling.min-max",
    title="Min-max scaling",
    minutes=3,
    level="intro",
    options={"n": Option("how many values, before one is added", range(4, 10), default=5)},
)
def min_max(draw: Draw, n: int) -> Problem:
    story = draw.story()
    measure = draw.choice(story.measures)
    x, *_, low, high = values = sample(draw, measure, n)
    draw.require(4 * (x - low) >= high - low, "a new maximum moves the score clearly")
    values = draw.shuffled(values)
    extra = high + draw.integer(2, 4) + (high - low) // 6
    problem = story.problem(
        """
        {{ owner }} records the {{ measure.name }}, in {{ measure.units }}, of {{ count }}
        {{ subjects }}, and min-max scales the values to run from 0 to 1.

        {{ values | row }}
        """,
        measure=measure,
        values=values,
        count=COUNTS[n],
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
        f"{'An' if n + 1 == 8 else 'A'} {ORDINALS[n + 1]} {story.subject} is added, at "
        f"{counted(extra, measure.unit)}, and all {COUNTS[n + 1]} values "
        f"are rescaled. Find the new score of {x}.",
        work[f"scaled:all {COUNTS[n + 1]}"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"This {story.subject} has not changed, yet the score falls: a new maximum "
        "stretches the range and pushes the other scores towards 0.",
    )
    return problem
