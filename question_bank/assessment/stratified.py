"""Split two unequal classes so that both sets keep the same mix."""

from quizsmith import Draw, Exact, Problem, fixed, opposites, question
from quizsmith.methods import holdout

# One of each pair is drawn, since either gives the other away.
CLAIMS = [
    opposites(
        "It matters most when one class has few rows.",
        "Chance can then leave a set with hardly any of that class.",
        "It matters most in very large data sets.",
        "A large random sample is close to the right mix anyway.",
    ),
    opposites(
        "Chance still decides which rows go in the test set.",
        "They are picked at random within each class.",
        "It picks the most typical rows for the test set.",
        "Within each class, rows are picked at random.",
    ),
    opposites(
        "It also works with three or more classes.",
        "Each class is split in turn, however many there are.",
        "It works only when there are two classes.",
        "Each class is split in turn, however many there are.",
    ),
    opposites(
        "A model can still overfit after it.",
        "It controls the mix of classes, not the model's flexibility.",
        "It stops the model from overfitting.",
        "It controls the mix of classes, not the model's flexibility.",
    ),
    opposites(
        "Each row ends up in exactly one set.",
        "Rows are divided, never copied or dropped.",
        "It may copy rare rows into both sets.",
        "Rows are divided; a copy would leak test rows into training.",
    ),
    opposites(
        "It needs each row's class to be known.",
        "The rows are first sorted by class.",
        "It makes the two sets match on the predictors too.",
        "Only the mix of classes is controlled; the rest is left to chance.",
    ),
]


@question("assessment.stratified", title="A stratified split", minutes=3)
def stratified(draw: Draw) -> Problem:
    story = draw.story()
    first, other = story.outcome.levels
    # In steps of 40, half of either set is a whole number, so no wrong count is a fraction.
    n = draw.integer(320, 1600, 40)
    members = 20 * draw.integer(n // 200 + 1, n // 55)
    percent = draw.choice([15, 20, 25, 30, 35, 40])
    problem = story.problem(
        """
        {{ owner }} has records of {{ n }} {{ subjects }}. Of these, {{ members }}
        {{ first }} and the rest {{ other }}. It holds out {{ percent }}% as a test set,
        stratified by this outcome, and trains on the others.
        """,
        n=n,
        members=members,
        first=first,
        other=other,
        percent=percent,
    )
    work = problem.solve(holdout.stratify, n, members, Exact(percent, 100))
    draw.require(100 * members != percent * n, "the class and the test set differ in size")
    problem.ask("How many {{ subjects }} in the test set {{ first }}?", work["held"], bounds=(1, n))
    problem.ask(
        "How many {{ subjects }} in the training set {{ other }}?",
        work["kept"],
        bounds=(1, n),
        meaning=f"In each set, about {fixed(Exact(100 * members, n), 0)}% of the {story.subjects} "
        f"{first}, just as in the whole data set.",
    )
    sides = draw.shuffled([0, 1, draw.integer(0, 1)])
    problem.select(
        "Which are true of a stratified split?",
        [pair[side] for pair, side in zip(draw.pick(CLAIMS, 3), sides, strict=True)],
    )
    return problem
