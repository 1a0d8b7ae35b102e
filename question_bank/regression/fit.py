"""Measure how well a line fits: TSS, R² and the residual standard error."""

from quizsmith import Draw, Problem, fixed, question
from quizsmith.methods import line_fit

from ._lines import OPTIONS, small_sample

EFFECTS = {
    "It is multiplied by 10": "took it to be in the units of $y$",
    "It is multiplied by 100": "took it to be in squared units of $y$",
    "It stays the same": "took it not to depend on the units of $y$",
    "It is divided by 10": "took larger numbers to shrink it",
}
RESCALED = (
    ("the TSS", "It is multiplied by 100", "Each deviation is 10 times as large, and is squared."),
    (
        "the RSE",
        "It is multiplied by 10",
        "The RSS grows 100 times, and the RSE takes its root. The RSE is in the units of $y$.",
    ),
    (
        "$R^2$",
        "It stays the same",
        "The RSS and the TSS both grow 100 times, so their ratio is unchanged. $R^2$ has no units.",
    ),
)


@question("regression.fit", title="How well a line fits", minutes=6, options=OPTIONS)
def fit(draw: Draw, n: int) -> Problem:
    sample = small_sample(draw, n)
    story, response = sample.story, sample.story.response
    problem = story.problem(
        """
        {{ owner }} fits a least-squares line to data on {{ sample.count }} {{ subjects }}. Its
        residual sum of squares is {{ sample.rss }}.

        {{ sample.table }}
        """,
        sample=sample,
    )
    work = problem.solve(line_fit.goodness, sample.y, sample.rss, 1)
    problem.ask(
        "Find the total sum of squares, TSS.",
        work["TSS"],
        points=2,
        bounds=(0, None),
        meaning=f"This is the variation in the {response.name} about its mean.",
    )
    problem.ask(
        "Find $R^2$.",
        work["r2"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"The line accounts for {fixed(100 * work['r2'], 1)}% of the variation in the "
        f"{response.name} of these {story.subjects}.",
    )
    problem.ask(
        "Find the residual standard error, RSE.",
        work["RSE"],
        decimals=2,
        unit=response.unit,
        bounds=(0, None),
        meaning=f"The {response.name} typically lies about {fixed(work['RSE'], 2)} "
        f"{response.unit} from the line.",
    )
    statistic, effect, why = draw.choice(RESCALED)
    problem.choose(
        f"Every $y$ is multiplied by 10 and the line is refitted. What happens to {statistic}?",
        effect,
        {other: mistake for other, mistake in EFFECTS.items() if other != effect},
        why=why,
    )
    return problem
