"""Make a polynomial a density, then find a probability and the mean."""

from quizsmith import Draw, Problem, fixed, question
from quizsmith.methods import density
from quizsmith.methods.calculus import typeset

# The quantity, its unit, what there are many of, and their verb.
SETTINGS = (
    ("The wait for a tram", "minutes", "waits", "last"),
    ("The time that a repair takes", "hours", "repairs", "take"),
    ("The weight of a parcel", "kg", "parcels", "weigh"),
    ("The length of a taxi ride", "km", "rides", "cover"),
    ("The duration of a headache", "hours", "headaches", "last"),
)
# The shapes in one group take the same work to integrate.
SHAPES = (
    ("x", "x^2"),
    ("{end} - x", "{beyond} - x", "x + {shift}"),
    ("{square} - x^2",),
    ("x^2 * ({end} - x)",),
)


@question("numerical.density", title="A probability density", minutes=7)
def polynomial_density(draw: Draw) -> Problem:
    quantity, unit, things, verb = draw.choice(SETTINGS)
    end, shift = draw.integer(6, 15), draw.integer(1, 6)
    shape = draw.choice(draw.once("shapes", SHAPES))
    shape = shape.format(end=end, beyond=end + shift, shift=shift, square=end**2)
    low, high = sorted(draw.integers(2, 1, end - 1, distinct=True))
    draw.require(low + high != end, "a flat density gives another probability")
    formula = f"$$f(x) = {typeset(f'c * ({shape})' if '*' not in shape else f'c * {shape}')}$$"
    problem = Problem(rf"""
        {quantity}, in {unit}, is a random variable $X$. For a constant $c$, its density is

        {formula}

        for $0 \le x \le {end}$, and 0 elsewhere.
        """)
    work = problem.solve(density.describe, shape, end, low, high)
    draw.require(work["P"] > 0.05, "the probability is not tiny")
    problem.ask("Find $c$.", work["c"], figures=3, points=2, bounds=(0, None))
    problem.ask(
        f"Find the probability that $X$ lies between {low} and {high}.",
        work["P"],
        decimals=2,
        points=2,
        bounds=(0, 1),
        meaning=f"About {fixed(100 * work['P'], 0)}% of {things} {verb} between {low} and {high} "
        f"{unit}.",
    )
    problem.ask(
        "Find the mean of $X$.",
        work["mean"],
        decimals=2,
        points=2,
        unit=unit,
        bounds=(0, end),
        meaning=f"Over many {things}, the average is about {fixed(work['mean'], 2)} {unit}.",
    )
    return problem
