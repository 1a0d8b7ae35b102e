"""Set a model for a rare class against the rule that always names the common one."""

from quizsmith import Draw, Problem, question
from quizsmith.methods import classification

from ._settings import SETTINGS

_UNDEFINED = "It is undefined"
# For each rate: the majority rule's value, why, and the mistake behind each other value.
_RULE = {
    "sensitivity": (
        "It is 0",
        "It finds none of the actual positives, so TP is 0 while TP + FN is not.",
        {"It is 1": "gave the specificity", _UNDEFINED: "divided by the predicted positives"},
    ),
    "specificity": (
        "It is 1",
        "It makes no positive calls, so FP is 0 while TN is not.",
        {"It is 0": "gave the sensitivity", _UNDEFINED: "gave the precision"},
    ),
    "precision": (
        _UNDEFINED,
        "It makes no positive calls, so TP / (TP + FP) is 0 / 0. Some software reports 0 in its "
        "place, but the formula gives no value.",
        {"It is 0": "took 0 / 0 to be 0", "It is 1": "took no false alarms as perfect precision"},
    ),
}


@question("classification.unbalanced", title="Beat the majority rule", minutes=6)
def unbalanced(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    n = draw.choice((500, 1000))
    positives = draw.integer(20, n // 10, 5)
    tp = draw.integer(11 * positives // 20, 9 * positives // 10)
    fp = tp + draw.sign() * draw.integer(3, 2 * tp // 3)
    fn = positives - tp
    draw.require(abs(fp - fn) > 2, "the two kinds of error differ in number")
    problem = Problem(
        """
        {{ setting.task }} {{ rule }} In a test set of {{ n }} {{ setting.subjects }},
        {{ positives }} are {{ setting.positive }}. The model calls {{ called }}
        {{ setting.subjects }} {{ setting.positive }}, and {{ tp }} of those really are.
        The majority rule ignores the scores and calls every {{ setting.subject }}
        {{ setting.negative }}.
        """,
        setting=setting,
        rule=setting.rule("the model's score", draw.decimal(0.2, 0.5)),
        n=n,
        positives=positives,
        called=tp + fp,
        tp=tp,
    )
    counts = classification.Counts(tp, fp, fn, n - positives - fp)
    work = problem.solve(classification.against_majority, counts)
    problem.ask(
        "Find the model's accuracy, as a proportion.",
        work["accuracy"],
        decimals=3,
        points=2,
        bounds=(0, 1),
    )
    problem.ask(
        "Find the majority rule's accuracy, as a proportion.",
        work["majority"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"On accuracy the model does {'better' if tp > fp else 'worse'} than a rule that "
        "ignores the scores. When one class is rare, a high accuracy alone says little.",
    )
    problem.ask(
        "Find the model's balanced accuracy: the mean of its sensitivity and specificity.",
        work["balanced"],
        decimals=3,
        points=2,
        bounds=(0, 1),
        meaning="With the two classes given equal weight, the model beats the majority rule, "
        "which scores 0.5.",
    )
    rate = draw.once("rate", _RULE)
    right, why, wrong = _RULE[rate]
    problem.choose(
        f"Going by the formula, what is the majority rule's {rate}?", right, wrong, why=why
    )
    return problem
