"""Four rates from a confusion matrix, which may be laid out either way round."""

from quizsmith import Draw, Problem, fixed, question, stated, table
from quizsmith.methods import classification

from ._settings import SETTINGS


@question("classification.confusion", title="Read a confusion matrix", minutes=4, level="intro")
def confusion(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    n = draw.choice((200, 250, 400, 500))
    positives = draw.integer(n // 5, 2 * n // 5, 10)
    fn = draw.integer(positives // 10, 2 * positives // 5)
    fp = draw.choice(count for count in range(n // 25, n // 6) if abs(count - fn) > n // 40)
    tp, tn = positives - fn, n - positives - fp
    classes = [setting.positive, setting.negative]
    cells = [[tp, fn], [fp, tn]]
    down, across = "Actually", "Called"
    if draw.chance():
        down, across, cells = across, down, [[tp, fp], [fn, tn]]
    order = draw.shuffled([0, 1])
    rule = setting.rule("the model's score", draw.decimal(0.3, 0.6))
    problem = stated(
        f"""
        {setting.task} {rule} The test set has {n} {setting.subjects}.
        """,
        table(
            ["", *(f"{across} {classes[j]}" for j in order)],
            [[f"{down} {classes[i]}", *(cells[i][j] for j in order)] for i in order],
        ),
    )
    work = problem.solve(classification.rates, classification.Counts(tp, fp, fn, tn))
    subjects, positive, negative = setting.subjects, *classes
    for step, meaning in {
        "error_rate": f"The model misclassifies % of the {subjects}.",
        "sensitivity": f"It finds % of the {positive} {subjects}.",
        "specificity": f"It clears % of the {negative} {subjects}.",
        "precision": f"Of the {subjects} that it calls {positive}, % really are.",
    }.items():
        problem.ask(
            f"Find the {step.replace('_', ' ')}, as a proportion.",
            work[step],
            decimals=3,
            bounds=(0, 1),
            meaning=meaning.replace("%", f"{fixed(100 * work[step], 1)}%"),
        )
    return problem
