"""The standard error of a mean, and the sample that would shrink it."""

from quizsmith import Draw, Problem, fixed, question, rounded
from quizsmith.methods import inference

from ..regression._models import middle, span

SHARES = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth"}


@question("inference.standard-error", title="Standard error of a mean", minutes=3, level="intro")
def standard_error(draw: Draw) -> Problem:
    story, n, k = draw.story(), draw.integer(4, 10) ** 2, draw.choice(SHARES)
    measure = draw.choice([story.response, *story.measures])
    mean = rounded(middle(measure) + span(measure) * draw.rng.uniform(-0.1, 0.1), 1)
    s = rounded(span(measure) * draw.rng.uniform(0.14, 0.24), 1)
    problem = story.problem(
        """
        {{ owner }} records the {{ measure.name }}, in {{ measure.units }}, of a random sample
        of {{ n }} {{ subjects }}. The sample mean is {{ mean }} and the sample standard
        deviation is {{ s }}.
        """,
        measure=measure,
        n=n,
        mean=mean,
        s=s,
    )
    work = problem.solve(inference.mean_precision, s, n, k)
    problem.ask(
        "Find the standard error of the mean.",
        work["SE"],
        decimals=2,
        unit=measure.unit,
        bounds=(0, None),
        meaning=f"The mean of {n} {story.subjects} typically misses the population mean by about "
        f"{fixed(work['SE'], 2)}. A single {story.subject} typically misses it by about {s}.",
    )
    problem.ask(
        f"What total sample size would cut the standard error to {SHARES[k]} of this, if the "
        "standard deviation stayed the same?",
        work["needed"],
        unit=story.subjects,
        bounds=(n, None),
        meaning=f"Precision is costly: it takes {k**2} times as many {story.subjects}.",
    )
    return problem
