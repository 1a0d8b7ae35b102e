"""Compare three groups by a regression on dummies: one-way analysis of variance."""

from quizsmith import Draw, Exact, Problem, counted, fixed, question, size, table
from quizsmith.methods import group_means as anova
from quizsmith.methods.inference import critical_f

from ._claims import Claim, statements
from ._models import level_effects, middle, span

SIZES = (3, 3, 4)
CLAIMS = (
    Claim(
        "The null hypothesis of the $F$ test is that the population means are equal.",
        "The null hypothesis of the $F$ test is that the sample means are equal.",
        "A hypothesis is about parameters. The sample means are known, and need no test.",
    ),
    Claim(
        "Keeping all three one-hot columns and the intercept would make one redundant.",
        "Keeping all three one-hot columns and the intercept would lower the RSS.",
        "The three columns add up to the intercept's column of ones, so the third adds nothing.",
    ),
    Claim(
        "Another baseline would change the coefficients, but no prediction.",
        "Another baseline would change the predictions, and so the RSS.",
        "Each group is predicted by its own mean, whichever is the baseline.",
    ),
    Claim(
        "A significant $F$ is evidence that at least two of the groups differ.",
        "A significant $F$ is evidence that each group differs from both others.",
        "The test says only that the means are not all equal. It does not say which differ.",
    ),
    Claim(
        "A one-way analysis of variance gives the same $F$ as this regression.",
        "A one-way analysis of variance gives a larger $F$ than this regression.",
        "They are one model: the RSS is the sum of squares within groups.",
    ),
    Claim(
        "One column coded 1, 2, 3 would force equal steps between the groups.",
        "One column coded 1, 2, 3 would give the same model as the dummies.",
        "A single slope puts the three predictions on a straight line. Dummies leave them free.",
    ),
)


@question("regression.group-means", title="Group means as a regression", minutes=8, level="hard")
def group_means(draw: Draw) -> Problem:
    story = draw.story()
    response, category = story.response, draw.choice(story.categories)
    effects = level_effects(draw, story, category)
    levels = sorted(draw.pick(category.levels, len(SIZES)))
    centre = round(middle(response) - span(response) * draw.rng.uniform(0, 0.2))
    reach = round(span(response) / 25) + 2
    groups = {
        level: [centre + effects[level] + e for e in draw.offsets(n, reach, distinct=True)]
        for level, n in zip(levels, draw.shuffled(SIZES), strict=True)
    }
    baseline, level = draw.pick(levels, 2)
    everyone = [y for values in groups.values() for y in values]
    n, grand = len(everyone), Exact(sum(everyone), len(everyone))
    tss = sum((y - grand) ** 2 for y in everyone)
    draw.require(
        size(grand - centre - effects[baseline]) >= 1, "the baseline is off the overall mean"
    )
    problem = story.problem(
        """
        {{ owner }} records the {{ response.name }}, in {{ response.units }}, of ten {{ subjects }},
        grouped by {{ category.name }}. The {{ response.name }} is regressed on an intercept and 0/1
        dummies for the groups, with "{{ baseline }}" as the baseline.
        """,
        table(
            levels,
            [
                [values[i] if i < len(values) else "" for values in groups.values()]
                for i in range(4)
            ],
        ),
        category=category,
        baseline=baseline,
    )
    work = problem.solve(anova.one_way, groups, baseline, level, tss)
    b, f, df = work["b"], work["F"], n - len(groups)
    critical = critical_f(len(groups) - 1, df)
    draw.require(f > 0.5 and size(f - critical) > 0.1, "F is neither tiny nor on the edge")
    problem.ask("Find the intercept.", work["b0"], unit=response.unit)
    problem.ask(
        f'Find the coefficient of the dummy for "{level}".',
        b,
        unit=response.unit,
        meaning=f'The mean {response.name} for "{level}" is {counted(size(b), response.unit)} '
        f'{"above" if b > 0 else "below"} that for "{baseline}".',
    )
    problem.ask(
        f"The total sum of squares is {Exact(tss)}. Find the $F$ statistic of the regression.",
        f,
        decimals=2,
        points=3,
        bounds=(0, None),
        meaning=f"The 5% critical value on {len(groups) - 1} and {df} degrees of freedom is "
        f"{fixed(critical, 2)}, so these data give {'good' if f > critical else 'too little'} "
        f"evidence that the mean {response.name} differs by {category.name}.",
    )
    problem.select("Which are true?", statements(draw, CLAIMS), points=2)
    return problem
