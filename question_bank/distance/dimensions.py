"""The curse of dimensionality: how wide a neighbourhood is, and how many rows would narrow it."""

from fractions import Fraction

from quizsmith import ANSWER, Draw, Number, Problem, Working, fixed, given, question
from quizsmith.methods.distance import neighbourhood

WIDER, NARROWER, SAME = "It grows", "It shrinks", "It stays the same"
WIDTHS = (Fraction(1, 10), Fraction(1, 5))

# The owner, its rows, and what it predicts.
SETTINGS = (
    ("A bank", "borrowers", "a new borrower's risk"),
    ("An estate agent", "sold flats", "a new flat's price"),
    ("A hospital", "past patients", "a new patient's length of stay"),
    ("An online grocer", "customers", "a new customer's spending"),
    ("An insurer", "drivers", "a new driver's claims"),
)
# A change, its effect, why, and the mistake behind another choice.
CHANGES = (
    (
        "two more predictors are added",
        WIDER,
        "A higher root of a share is nearer to 1: the rows are spread over more space.",
        {NARROWER: "thought that more predictors bring the neighbours closer"},
    ),
    (
        "half of the rows are set aside for testing",
        WIDER,
        "The same number of neighbours is now twice the share of the rows.",
        {NARROWER: "thought that fewer rows need less room"},
    ),
    (
        "one predictor is dropped",
        NARROWER,
        "A lower root of a share is further from 1: the rows are packed into less space.",
        {WIDER: "thought that the other predictors must make up for it"},
    ),
    (
        "the number of rows doubles",
        NARROWER,
        "The same number of neighbours is now half the share of the rows, though the root makes "
        "the gain small.",
        {WIDER: "thought that more rows need more room"},
    ),
    (
        "the rows and the neighbours wanted both double in number",
        SAME,
        "The box must hold the same share of the rows as before.",
        {WIDER: "looked only at the neighbours", NARROWER: "looked only at the rows"},
    ),
    (
        "each predictor is rescaled to run from 0 to 100",
        SAME,
        "Rescaling stretches the box and the range alike, so the share is unchanged.",
        {NARROWER: "took rescaling to cure the curse of dimensionality"},
    ),
)


def box_and_rows(work: Working, k: int, n: int, p: int, width: Number) -> None:
    neighbourhood.side(work, k, n, p)
    neighbourhood.rows_needed(work, k, n, width, p)


@question("distance.dimensions", title="The curse of dimensionality", minutes=5)
def dimensions(draw: Draw) -> Problem:
    owner, subjects, aim = draw.choice(SETTINGS)
    p, k, n = draw.integer(4, 6), draw.integer(5, 40), draw.integer(400, 5000, 100)
    width = draw.choice(WIDTHS)
    draw.require(2 * n * width**p < k, "the narrow box needs far more rows")
    problem = Problem(
        f"""
        {owner} predicts {aim} from the nearest of {n} {subjects}, using {p} predictors. Assume
        that the predictors are independent, and each is spread evenly over its range. The
        neighbourhood is a box that covers the same share of every predictor's range, and lies
        within those ranges. It should hold {k} rows on average.
        """
    )
    work = problem.solve(box_and_rows, k, n, p, width)
    percent = f"{given(100 * width)}%"
    problem.ask(
        "What share of each range must the box cover? Give it as a decimal.",
        work["w"],
        decimals=3,
        points=2,
        bounds=(0, 1),
        meaning=f"To hold just {fixed(Fraction(100 * k, n), 1)}% of the rows, the box spans "
        f"{ANSWER} of every range. Such neighbours are not very near.",
    )
    problem.ask(
        f"How many rows are needed in all, if a box that covers {percent} of each range is to "
        f"hold {k} on average?",
        work["n"],
        bounds=(0, None),
        meaning=f"Each further predictor would multiply this by {given(1 / width)}.",
    )
    change, effect, why, mistakes = draw.choice(CHANGES)
    problem.choose(
        f"Start again from the {n} rows, and suppose that {change}. What happens to the share of "
        "each range that the box covers?",
        effect,
        mistakes,
        why=why,
        order=[WIDER, NARROWER, SAME],
    )
    return problem
