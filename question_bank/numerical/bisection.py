"""Three halvings by hand, and how many a tolerance needs."""

from quizsmith import Draw, Exact, Problem, exact, question, show
from quizsmith.methods import bisection
from quizsmith.methods.calculus import polynomial, typeset

# The story, what the root is, its unit, the sign of f's slope, and the power that `a` multiplies.
SETTINGS = (
    (
        "A water tank has a square base of side $x$ metres, and is {{ a }} m taller than it is "
        "wide. It must hold {{ c }} m³, so $x$ is a root of",
        "The side of the base",
        "metres",
        1,
        2,
    ),
    (
        "A new app has $x^3 + {{ a }}x$ thousand users after $x$ months. The time at which it "
        "reaches {{ c }} thousand is a root of",
        "The time to reach the target",
        "months",
        1,
        1,
    ),
    (
        "A start-up wants to know when its money will run out. Its forecast balance after $x$ "
        "years, in thousands of dollars, is",
        "The time until the money runs out",
        "years",
        -1,
        1,
    ),
    (
        "A warehouse wants to know when it will run out of a toy. Its forecast stock after $x$ "
        "weeks, in crates, is",
        "The time until the stock runs out",
        "weeks",
        -1,
        2,
    ),
)
TOLERANCES = ("0.05", "0.02", "0.01", "0.005", "0.001", "0.0005", "0.0001", "0.00001", "0.000001")


@question("numerical.bisection", title="Bisection", minutes=6)
def bisect(draw: Draw) -> Problem:
    story, quantity, unit, sign, power = draw.choice(SETTINGS)
    a, low, width = draw.integer(2, 6), draw.integer(1, 4), draw.choice((2, 4))
    near = low + width * draw.decimal(0.05, 0.95, 0.01)
    c = round(near**3 + a * near**power)
    draw.require(low**3 + a * low**power < c, "the root is above the lower end")
    terms = [(sign, 3), (sign * a, power), (-sign * c, 0)]
    function = polynomial(terms if sign > 0 else reversed(terms))
    tolerance, high = exact(draw.choice(TOLERANCES)), low + width
    problem = Problem(
        story
        + """

{{ function }}

Solve $f(x) = 0$ by bisection, starting from the interval $[{{ low }}, {{ high }}]$.""",
        a=a,
        c=c,
        function=f"$$f(x) = {typeset(function)}$$",
        low=low,
        high=high,
    )
    work = problem.solve(bisection.by_hand, function, low, high, 3, tolerance)
    problem.ask("Find the value of $f$ at the first midpoint.", work[f"f:{low + width // 2}"])
    problem.ask(
        "Halve the interval three times. Find the midpoint of what is left.",
        work["m"],
        decimals=3,
        points=2.5,
        unit=unit,
        bounds=(low, high),
        meaning=f"{quantity} is {show(work['m'])} {unit}, give or take {Exact(width, 16)}.",
    )
    problem.ask(
        f"How many halvings in all are needed to make the interval no wider than {tolerance}?",
        work["n"],
        points=1.5,
        bounds=(1, None),
        meaning="The count depends only on the starting width and the tolerance, not on $f$.",
    )
    return problem
