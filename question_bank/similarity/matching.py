"""Compare three records of categories by simple matching."""

from itertools import combinations

from quizsmith import Draw, Mistake, Option, Problem, Working, question, stated
from quizsmith.methods import similarity

from ._records import REGISTERS, side_by_side, variants

AS_DISTANCE = Mistake("took the smallest coefficient, as if it were a distance")


def most_alike(work: Working, records: similarity.Records) -> None:
    scores = {
        f"{a} and {b}": similarity.matching(
            work, records, a, b, mistakes=[similarity.BY_BOTH_RECORDS]
        )
        for a, b in combinations(records, 2)
    }
    because = "their coefficient is the largest"
    work.best("pair", scores, max, label="Most alike", because=because, reversed_by=AS_DISTANCE)


@question(
    "similarity.matching",
    title="Simple matching",
    minutes=4,
    level="intro",
    options={"dimensions": Option("how many attributes", range(5, 10))},
)
def matching(draw: Draw, dimensions: int | None) -> Problem:
    register = draw.choice(REGISTERS)
    p = dimensions or draw.once("dimensions", range(6, 10))
    drawn = variants(draw, register, p, draw.integers(2, 1, p - 2, distinct=True))
    records = dict(zip("PQR", draw.shuffled(drawn), strict=True))
    problem = stated(
        f"""
        {register.owner} describes each {register.subject} by {p} categorical
        attributes.
        """,
        side_by_side(register, records),
    )
    work = problem.solve(most_alike, records)
    for pair in ("P and Q", "P and R"):
        draw.require(work[f"m:{pair}"], "the records agree on something")
        draw.require(2 * work[f"m:{pair}"] != p, "counting differences gives another answer")
        problem.ask(
            f"Find the simple matching coefficient of {pair}.",
            work[f"SMC:{pair}"],
            decimals=2,
            bounds=(0, 1),
        )
    best = work.decision("pair")
    problem.ask_which(
        f"By simple matching, which two {register.subject}s are most alike?",
        best,
        shuffle=False,
        meaning=f"These two {register.subject}s agree on {work[f'm:{best.pick}']} of the {p} "
        "attributes, more than either other pair.",
    )
    return problem
