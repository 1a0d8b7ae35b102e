"""One observation's score on the first component, and a value rebuilt from it."""

from dataclasses import replace

from quizsmith import Draw, Measure, Problem, counted, question, rounded, size, stated, table
from quizsmith.methods import components
from quizsmith.methods.components import Reading
from quizsmith.methods.decomposition import decompose

from ._surveys import simulate

# The third measure falls as the other two rise. Last come the two extremes, in words.
SETTINGS = (
    (
        "A car magazine",
        "car",
        Measure("length", "length", "cm", 370, 510),
        Measure("power", "power", "kW", 50, 190),
        Measure("fuel economy", "economy", "miles a gallon", 24, 66),
        ("long, powerful and thirsty", "short, low-powered and economical"),
    ),
    (
        "A running club",
        "runner",
        Measure("weekly distance", "distance", "km", 30, 100),
        Measure("usual long run", "longest", "km", 8, 29),
        Measure("half-marathon time", "time", "minutes", 80, 150),
        ("well trained and fast", "lightly trained and slow"),
    ),
    (
        "A heart clinic",
        "patient",
        Measure("weight", "weight", "kg", 50, 120),
        Measure("resting pulse", "pulse", "beats a minute", 52, 96),
        Measure("daily walking", "walking", "minutes", 5, 75),
        ("heavy and unfit", "light and fit"),
    ),
    (
        "A coffee chain",
        "café",
        Measure("seating", "seats", "seats", 12, 82),
        Measure("daily sales", "sales", "cups", 150, 570),
        Measure("walk from the station", "walk", "minutes", 1, 29),
        ("large, busy and near the station", "small, quiet and far from the station"),
    ),
)


def reading(draw: Draw, measure: Measure, loading: float) -> Reading:
    """A plausible value, a whole number of half SDs from the mean."""
    span = int(measure.high - measure.low)
    half_sd = draw.integer(span // 14, span // 9)
    mean = draw.integer(int(measure.low) + 4 * half_sd, int(measure.high) - 4 * half_sd)
    halves = draw.integer(1, 4) * (1 if (loading > 0) == draw.chance(0.8) else -1)
    return Reading(measure.heading, mean + halves * half_sd, mean, 2 * half_sd, rounded(loading, 2))


@question("pca.score", title="A score on a component", minutes=6)
def score(draw: Draw) -> Problem:
    owner, subject, first, second, third, ends = draw.choice(SETTINGS)
    measures = [first, second, third]
    loadings = decompose(simulate(draw, [0, 0, 0], strength=(0.45, 0.95)) * [1, 1, -1]).loadings[0]
    readings = [reading(draw, *pair) for pair in zip(measures, loadings, strict=True)]
    if draw.chance():
        readings = [replace(one, x=2 * one.mean - one.x) for one in readings]
    smallest, second_smallest, _ = sorted(one.sd for one in readings)
    draw.require(smallest < second_smallest, "one SD is the smallest")
    measure, rebuilt = draw.choice(zip(measures, readings, strict=True))
    problem = stated(
        f"""
        {owner} standardises three variables and finds their first principal component, PC1.
        The table gives their means, standard deviations (SD) and loadings, and their values for
        one {subject}. Apart from rounding, the loadings form a unit vector.
        """,
        table(
            ["", "Mean", "SD", "Loading", f"This {subject}"],
            ([r.name, r.mean, r.sd, r.loading, r.x] for r in readings),
        ),
    )
    work = problem.solve(components.score, readings, rebuilt)
    draw.require(size(work["score"]) > 0.4, "the score is clearly to one side")
    draw.require(work["rebuilt"] > 1, "the rebuilt value makes sense")
    draw.require(size(work["rebuilt"] - rebuilt.x) > 0.2, "the true value is not the answer")
    problem.ask(
        f"Find this {subject}'s score on PC1.",
        work["score"],
        decimals=2,
        points=2.5,
        meaning=f"A {subject} that is {ends[readings[0].loading < 0]} scores high, and one that is "
        f"{ends[readings[0].loading > 0]} scores low. On balance, this one is nearer the "
        f"{'first' if work['score'] > 0 else 'second'} kind.",
    )
    problem.ask(
        f"From that score alone, reconstruct the value for {measure.name}, in its original units.",
        work["rebuilt"],
        decimals=1,
        points=1.5,
        unit=measure.unit,
        bounds=(0, None),
        meaning=f"The true value is {counted(rebuilt.x, measure.unit)}. The gap is what the other "
        "two components hold.",
    )
    least = min(zip(readings, measures, strict=True), key=lambda pair: pair[0].sd)[1].name
    problem.explain(
        "Why were the variables standardised first? Name the one that would otherwise be most at "
        "risk of being drowned out.",
        "PCA seeks the direction of greatest variance, and a variance depends on the units, which "
        f"differ here. Unscaled, the {least} would be most at risk, as its SD is the smallest "
        "number.",
        marking=[
            "PCA follows variance, so without scaling the units would decide the weights",
            f"Names the {least}, which has the smallest SD",
        ],
        points=2,
    )
    return problem
