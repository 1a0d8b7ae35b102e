"""Count differing attributes, and use the count as a distance."""

from fractions import Fraction

from quizsmith import Draw, Mistake, Number, Option, Problem, Working, question, stated
from quizsmith.methods import similarity

from ._records import REGISTERS, side_by_side, variants

FURTHEST = Mistake("took the largest count, as if it were a similarity")


def nearest(work: Working, records: similarity.Records, p: int, coefficient: Number) -> None:
    counts = {label: similarity.mismatches(work, records, "X", label) for label in "PQR"}
    because = "it has the fewest mismatches with X"
    work.best("nearest", counts, min, label="Nearest", because=because, reversed_by=FURTHEST)
    work.step(similarity.MISMATCHES, p=p, SMC=coefficient)


@question(
    "similarity.mismatch",
    title="Counting mismatches",
    minutes=4,
    level="intro",
    options={"dimensions": Option("how many attributes the table has", range(5, 10))},
)
def mismatch(draw: Draw, dimensions: int | None) -> Problem:
    register = draw.choice(REGISTERS)
    p = dimensions or draw.once("dimensions", range(6, 9))
    drawn = variants(draw, register, p, draw.integers(3, 1, p - 1, distinct=True))
    records = dict(zip("XPQR", drawn, strict=True))
    longer = draw.choice((20, 25, 40, 50))
    coefficient = Fraction(draw.integer(longer // 4, longer - 2), longer)
    draw.require(2 * coefficient != 1, "matches and mismatches differ in number")
    problem = stated(
        """
        {{ register.owner }} compares a new {{ register.subject }}, X, with three on file. The
        distance between two {{ register.subject }}s is the number of attributes on which they
        differ.
        """,
        side_by_side(register, records),
        register=register,
        longer=longer,
        coefficient=coefficient,
    )
    work = problem.solve(nearest, records, longer, coefficient)
    own, *others = (work[f"u:X and {label}"] for label in "PQR")
    draw.require(min(others) not in (p - own, 2 * own), "no slip in P's count ties for nearest")
    problem.ask("Find the distance between X and P.", work["u:X and P"], bounds=(0, p))
    best = work.decision("nearest")
    problem.ask_which(
        "Which {{ register.subject }} on file is nearest to X?",
        best,
        shuffle=False,
        meaning=f"The new {register.subject} differs from {best.pick} on "
        f"{work[f'u:X and {best.pick}']} of the {p} attributes.",
    )
    problem.ask(
        "Two other {{ register.subject }}s are compared on {{ longer }} attributes. Their simple "
        "matching coefficient is {{ coefficient }}. On how many attributes do they differ?",
        work["u"],
        bounds=(0, longer),
        meaning="The coefficient is the share that match, so these two differ on the other "
        "{{ answer }} of the {{ longer }} attributes.",
    )
    return problem
