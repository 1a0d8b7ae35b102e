"""A slope, one step of gradient descent, and the exact minimum of a cost."""

from quizsmith import Draw, Number, Problem, Working, exact, question, size, stated
from quizsmith.methods import minimum
from quizsmith.methods.calculus import Terms, polynomial, typeset


def quadratic(draw: Draw, best: int) -> Terms:
    a = draw.integer(2, 6)
    return (a, 2), (-2 * a * best, 1), (a * best**2 + draw.integer(40, 200, 5), 0)


def reciprocal(draw: Draw, best: int) -> Terms:
    a = draw.integer(2, 9)
    return (a, 1), (a * best**2, -1), (draw.integer(20, 90, 5), 0)


def cubic(draw: Draw, best: int) -> Terms:
    """Its derivative is 3(x − best)(x + other)."""
    other = draw.choice(range(best % 2 or 2, best, 2))
    a, b = -3 * (best - other) // 2, -3 * best * other
    depth = -(best**3 + a * best**2 + b * best)
    return (1, 3), (a, 2), (b, 1), (depth // 10 * 10 + draw.integer(100, 400, 10), 0)


# A cost in dollars, what it depends on, the unit of that, and the shape of the curve.
SETTINGS = (
    (
        "A greenhouse's weekly running cost",
        "its vents are open for $x$ hours a day",
        "hours",
        quadratic,
    ),
    (
        "A shop's daily loss from waste and missed sales",
        "it stocks $x$ kg of fish",
        "kg",
        quadratic,
    ),
    (
        "A bakery's weekly cost of ordering and storing flour",
        "each order is $x$ tonnes",
        "tonnes",
        reciprocal,
    ),
    ("A ferry's cost for one crossing", "it sails at $x$ knots", "knots", reciprocal),
    (
        "A factory's weekly cost of repairs and servicing",
        "it spends $x$ hours on servicing",
        "hours",
        cubic,
    ),
)


def descend_then_solve(work: Working, terms: Terms, start: Number, rate: Number) -> None:
    minimum.descend(work, terms, start, rate)
    minimum.least(work, terms)


@question("numerical.minimize", title="Minimising a cost", minutes=6)
def minimize(draw: Draw) -> Problem:
    curve = draw.once("curve", (quadratic, reciprocal, cubic))
    cost, condition, unit, _ = draw.choice(setting for setting in SETTINGS if setting[-1] is curve)
    best = draw.integer(4, 12)
    terms = curve(draw, best)
    start = best + draw.sign() * draw.integer(1, 3)
    draw.require(start > 1, "the powers of the starting point differ")
    rate = exact(draw.choice((0.01, 0.02) if curve is cubic else (0.05, 0.1, 0.2)))
    problem = stated(
        f"""
        {cost} is $f(x)$ dollars when {condition}. For $x > 0$,
        """,
        f"$$f(x) = {typeset(polynomial(terms))}$$",
    )
    work = problem.solve(descend_then_solve, terms, start, rate)
    draw.require(0.05 < (work["next"] - start) / (best - start) < 0.95, "the step closes the gap")
    draw.require(size(work["slope"]) != 1, "the slope matters to the step")
    problem.ask(f"Find the derivative $f'({start})$.", work["slope"], decimals=2)
    problem.ask(
        f"Take one step of gradient descent from $x = {start}$, with a learning rate of "
        rf"$\eta = {rate}$. Find the new $x$.",
        work["next"],
        decimals=2,
        bounds=(0, None),
        meaning=f"The slope is {'positive' if start > best else 'negative'}, so the step moves $x$ "
        f"{'down' if start > best else 'up'}, towards a lower cost.",
    )
    problem.ask(
        "Use calculus to find the $x$ at which $f$ is least.",
        work["best"],
        points=2,
        unit=unit,
        bounds=(1, None),
    )
    problem.ask(
        "Find the least value of $f$.",
        work["least"],
        unit="dollars",
        bounds=(0, None),
        meaning=f"The best choice is {best} {unit}, at a cost of {work['least']} dollars.",
    )
    return problem
