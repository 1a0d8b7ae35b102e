"""Make a polynomial a density, then find a probability and the mean."""

from quizsmith import Draw, Problem, fixed, question
from quizsmith.methods import density
from quizsmith.methods.calculus import typeset

# The quantity, its unit, what there are many of, their verb, and the range of the largest value.
SETTINGS = (
    ("The wait for a tram", "minutes", "waits", "last", (8, 20)),
    ("The time that a repair takes", "hours", "repairs", "take", (5, 12)),
    ("The weight of a parcel", "kg", "parcels", "weigh", (6, 20)),
    ("The length of a taxi ride", "km", "rides", "cover", (8, 20)),
    ("The duration of a headache", "hours", "headaches", "last", (5, 12)),
    ("The length of a call to a help desk", "minutes", "calls", "last", (8, 18)),
    ("The time that a visitor spends in a museum", "hours", "visits", "last", (4, 6)),
    ("The weight of a trout from a lake", "kg", "trout", "weigh", (4, 7)),
)
# The shapes in one group take the same work to integrate.
SHAPES = (
    ("{end} - x", "{beyond} - x", "x + {shift}"),
    ("{end_squared} - x^2", "{beyond_squared} - x^2", "x^2 + {shift}"),
    ("x * ({beyond} - x)", "x^2 * ({end} - x)", "x^2 * ({beyond} - x)"),
)


@question("numerical.density", title="A probability density", minutes=8)
def polynomial_density(draw: Draw) -> Problem:
    quantity, unit, things, verb, ends = draw.choice(SETTINGS)
    end, shift = draw.integer(*ends), draw.integer(1, 6)
    shape = draw.choice(draw.once("shapes", SHAPES)).format(
        end=end,
        beyond=end + shift,
        shift=shift,
        end_squared=end**2,
        beyond_squared=(end + shift) ** 2,
    )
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
    point = draw.integer(2, end - 1)
    problem.explain(
        f"A colleague says that $f({point})$ is the probability that $X$ is exactly {point}. "
        f"Say why that is wrong, and what $f({point})$ does measure.",
        f"$X$ is continuous, so its probabilities are areas under $f$, and any one exact value has "
        f"probability 0. The height $f({point})$ is probability per unit of $X$: times the width "
        f"of a short interval about {point}, it gives roughly the chance of that interval.",
        marking=[
            "Probabilities are areas, so an exact value has probability 0",
            f"$f({point})$ is probability per unit, or shows how likely values near {point} are",
        ],
        points=2,
    )
    return problem
