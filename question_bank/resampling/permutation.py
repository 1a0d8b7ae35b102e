"""An exact permutation test on two small groups."""

from quizsmith import Draw, Problem, fixed, question, table
from quizsmith.methods.permutation import permutation_test

from ..regression._models import level_effects

SIZES = ((2, 3), (2, 4), (3, 3), (2, 5), (2, 6), (3, 4))


@question("resampling.permutation", title="Exact permutation test", minutes=7, level="hard")
def permutation(draw: Draw) -> Problem:
    story, sizes = draw.story(), draw.shuffled(draw.once("sizes", SIZES))
    category, response = draw.choice(story.categories), story.response
    effects = level_effects(draw, story, category)
    lower, higher = sorted(draw.pick(category.levels, 2), key=effects.__getitem__)
    # Nearly in order, so that few splits are as extreme.
    values = sorted(draw.sample(response, sum(sizes)))
    values = [values[i] for i in (draw.rng.normal(range(len(values)), 1.2)).argsort()]
    groups = dict(draw.shuffled([(lower, values[: sizes[0]]), (higher, values[sizes[0] :])]))
    groups = {level: draw.shuffled(members) for level, members in groups.items()}
    first, second = groups
    problem = story.problem(
        """
        {{ owner }} compares the {{ response.name }}, in {{ response.units }}, of
        two small groups of {{ subjects }}.

        {{ data }}

        A permutation test splits these {{ n }} values between the two groups in every possible
        way, keeping each group's size. {{ mirror }}Its statistic is the difference in means.
        """,
        n=len(values),
        mirror="Swapping the two groups makes a different split. " * (sizes[0] == sizes[1]),
        data=table(
            [category.name.capitalize(), *(f"Value {i}" for i in range(1, max(sizes) + 1))],
            ([level, *row, *[""] * (max(sizes) - len(row))] for level, row in groups.items()),
        ),
    )
    work = problem.solve(permutation_test, response.name, groups)
    p = work["p"]
    draw.require(work["extreme"] <= 7 and p < 0.5, "few splits are as extreme")
    problem.ask(
        f'Find the observed difference: the mean for "{first}" minus the mean for "{second}".',
        work["d"],
        decimals=2,
        unit=response.unit,
    )
    problem.ask(
        "How many splits are there, counting the observed one?", work["N"], bounds=(2, None)
    )
    problem.ask(
        "Find the two-sided p-value: the share of all splits whose difference is at least as far "
        "from 0 as the observed one.",
        p,
        decimals=3,
        points=3,
        bounds=(0, 1),
        meaning=f"If the {response.name} were unrelated to the {category.name}, a gap at least "
        f"this large would arise {fixed(100 * p, 1)}% of the time. At the 5% level, it is "
        f"{'' if 20 * p <= 1 else 'not '}significant.",
    )
    return problem
