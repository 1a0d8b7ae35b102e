"""Bayes' rule with three classes and one piece of evidence."""

from quizsmith import ANSWER, Draw, Exact, Problem, given, question, size, stated, table
from quizsmith.methods import bayes

# The opening, the subject, the evidence, and the classes, from least to most likely to show it.
SETTINGS = (
    (
        "A bank grades its borrowers by risk",
        "borrower",
        "pays late in the first year",
        ("Low risk", "Medium risk", "High risk"),
    ),
    (
        "A clinic sorts its asthma patients by severity",
        "patient",
        "wakes at night with symptoms",
        ("Mild", "Moderate", "Severe"),
    ),
    (
        "An online shop sorts its visitors by loyalty",
        "visitor",
        "adds an item to the basket",
        ("New", "Occasional", "Regular"),
    ),
    (
        "A running club sorts its members by ability",
        "member",
        "enters a marathon this year",
        ("Beginner", "Intermediate", "Advanced"),
    ),
    (
        "A letting agent grades its flats by condition",
        "flat",
        "needs a repair this winter",
        ("Good", "Fair", "Poor"),
    ),
)


def _percentages(draw: Draw, winner: int) -> tuple[list[int], list[int]]:
    """Shares and likelihoods with which class `winner` is the most probable.

    The class that is likeliest to show the evidence is the rarest, so neither settles it alone.
    """
    while True:
        rarest = draw.integer(10, 25, 5)
        middling = draw.integer(rarest + 5, (95 - rarest) // 2, 5)
        shares = [*draw.shuffled([100 - rarest - middling, middling]), rarest]
        chances = sorted(draw.pick(range(4, 82, 2), 3))
        weights = [share * chance for share, chance in zip(shares, chances, strict=True)]
        if weights[winner] == max(weights):
            return shares, chances


@question("discriminant.posterior", title="Bayes' rule", minutes=4, level="intro")
def posterior(draw: Draw) -> Problem:
    opening, subject, evidence, classes = draw.choice(SETTINGS)
    percents, chances = _percentages(draw, winner=draw.integer(0, 2))
    priors = {name: Exact(p, 100) for name, p in zip(classes, percents, strict=True)}
    likelihoods = {name: Exact(c, 100) for name, c in zip(classes, chances, strict=True)}
    asked = draw.choice(classes)
    problem = stated(
        f"""
        {opening}. The table gives each class's share of the {subject}s, and the
        probability that a {subject} of that class {evidence}.
        """,
        table(
            ["Class", "Share", "Probability"],
            [[name, priors[name], likelihoods[name]] for name in classes],
        ),
    )
    work = problem.solve(bayes.posterior, priors, likelihoods, asked)
    pick, p = str(work.decision("class").pick), work["p"]
    draw.require(size(p - priors[asked]) > 0.02, "the evidence moves the probability")
    problem.ask(
        f"Find the probability that a {subject} picked at random {evidence}.",
        work["W"],
        decimals=3,
        bounds=(0, 1),
    )
    problem.ask(
        f"A {subject} {evidence}. Find the posterior probability of the class “{asked}”.",
        p,
        decimals=3,
        points=2,
        bounds=(0, 1),
        meaning=f"The evidence {'raises' if p > priors[asked] else 'lowers'} the probability of "
        f"“{asked}” from {given(priors[asked], 2)} to {ANSWER}.",
    )
    problem.ask_which(
        f"If a {subject} {evidence}, which class does the Bayes classifier choose?",
        work.decision("class"),
        shuffle=False,
        meaning=f"Of the {subject}s with this evidence, more are in “{pick}” than in either other "
        "class.",
    )
    return problem
