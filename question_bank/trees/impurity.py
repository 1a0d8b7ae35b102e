"""Three measures of how mixed one node is."""

from quizsmith import Draw, Problem, question, stated, table
from quizsmith.methods import trees

SETTINGS = (
    ("A phone company", "which plan a customer picks", "customers", ("Basic", "Family", "Premium")),
    ("A hospital", "how urgent a case is", "cases", ("Routine", "Urgent", "Critical")),
    ("A football analyst", "how a match ends", "matches", ("Home win", "Draw", "Away win")),
    ("A city council", "how a commuter travels", "commuters", ("Bicycle", "Bus", "Car")),
    ("A fruit packer", "how an apple is graded", "apples", ("Eating", "Cooking", "Juice")),
    ("A lender", "how a loan is repaid", "loans", ("Early", "On time", "Late")),
)


@question("trees.impurity", title="Gini index and entropy", minutes=5, level="intro")
def impurity(draw: Draw) -> Problem:
    owner, target, subjects, classes = draw.choice(SETTINGS)
    n = draw.choice((25, 40, 50, 50, 100, 100, 100, 200))
    low, high = sorted(draw.integers(2, 1, n - 1, distinct=True))
    sizes = [low, high - low, n - high]
    draw.require(len(set(sizes)) == 3 and 20 * min(sizes) >= n, "three classes of unlike size")
    draw.require(2 * max(sizes) != n, "the error rate differs from the accuracy")
    counts = dict(zip(classes, sizes, strict=True))
    problem = stated(
        f"""
        {owner} grows a tree to predict {target}. One leaf holds {n} {subjects}, counted below.
        Let $p_k$ be the share in class $k$.
        """,
        table(classes, [sizes]),
    )
    work = problem.solve(trees.impurities, counts)
    problem.ask(
        r"Find the leaf's Gini index, $1 - \sum p_k^2$.",
        work["G"],
        decimals=3,
        bounds=(0, 1),
        meaning="The index is 0 for a pure leaf, and 0.667 for an even mix of three classes.",
    )
    problem.ask(
        r"Find its entropy in bits, $-\sum p_k \log_2 p_k$. You may use "
        r"$\log_2 p = (\ln p) / (\ln 2)$.",
        work["H"],
        decimals=2,
        points=2,
        unit="bits",
        bounds=(0, 2),
        meaning="The entropy is 0 for a pure leaf, and 1.58 bits for an even mix of three classes.",
    )
    problem.ask(
        "The leaf predicts its commonest class. Find its training error rate, as a proportion.",
        work["E"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"The leaf predicts “{classes[sizes.index(max(sizes))]}”, which is wrong for "
        f"{n - max(sizes)} of its {n} {subjects}.",
    )
    return problem
