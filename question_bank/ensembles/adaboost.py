"""One round of AdaBoost: the weighted error, the stump's say, and the new weights."""

from quizsmith import ANSWER, Draw, Exact, Option, Problem, given, question, table
from quizsmith.methods.adaboost import reweight

NAMES = "PQRSTU"
RULES = {
    "half": r"$\alpha = \frac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon}$. Each case's "
    r"weight is multiplied by $e^{\alpha}$ if the stump gets it wrong, and by $e^{-\alpha}$ if not",
    "whole": r"$\alpha = \ln \frac{1 - \varepsilon}{\varepsilon}$. Each case's weight is "
    r"multiplied by $e^{\alpha}$ if the stump gets it wrong, and left alone if not",
}


@question(
    "ensembles.adaboost",
    title="One round of AdaBoost",
    minutes=7,
    level="hard",
    options={
        "alpha": Option("half the log-odds, or all as in AdaBoost.M1", tuple(RULES), default="half")
    },
)
def adaboost(draw: Draw, alpha: str) -> Problem:
    story = draw.story()
    wrong = sorted(draw.pick(NAMES, 2))
    right = [name for name in NAMES if name not in wrong]
    hundredths = dict(zip(wrong, draw.integers(2, 5, 19, distinct=True), strict=True))
    error = sum(hundredths.values())
    draw.require(error <= 30, "the weighted error is clear of the unweighted one")
    share, spare = divmod(100 - error, len(right))
    offsets = draw.offsets(len(right), 9)
    offsets[0] += spare
    hundredths |= {name: share + offset for name, offset in zip(right, offsets, strict=True)}
    weights = {name: Exact(hundredths[name], 100) for name in NAMES}
    actual = dict(zip(NAMES, draw.shuffled([True, False] * 3), strict=True))
    up, down = draw.choice(wrong), draw.choice(right)

    def classes(*, missed: list[str]) -> list[str]:
        return ["yes" if actual[name] != (name in missed) else "no" for name in NAMES]

    problem = story.problem(
        r"""
        {{ owner }} uses AdaBoost to predict whether a {{ subject }} {{ outcome.levels[0] }}. The
        table has the current weights, and the predictions of the latest stump (a tree with one
        split).

        {{ rows }}

        A stump's say is its weight in the final vote. With weighted error $\varepsilon$, it is
        {{ rule }}. The weights are then rescaled to sum to 1.
        """,
        rule=RULES[alpha],
        rows=table(
            [story.subject.capitalize(), *NAMES],
            [
                ["Weight", *(given(weight, 2) for weight in weights.values())],
                ["Actual", *classes(missed=[])],
                ["Predicted", *classes(missed=wrong)],
            ],
        ),
    )
    work = problem.solve(reweight, weights, wrong, (up, down), halved=alpha == "half")
    problem.ask(
        r"Find the weighted error, $\varepsilon$.", work["error"], decimals=2, bounds=(0, 1)
    )
    problem.ask(
        r"Find the stump's say, $\alpha$.",
        work["alpha"],
        decimals=3,
        bounds=(0, None),
        meaning="A stump that did no better than a coin would have a say of 0.",
    )
    for row, points, change in ((up, 2, "rises"), (down, 1, "falls")):
        problem.ask(
            f"Find the new weight of {row}, after rescaling.",
            work[f"new:{row}"],
            decimals=3,
            points=points,
            bounds=(0, 1),
            meaning=f"It {change} from {given(weights[row], 2)} to {ANSWER}, so {row} counts for "
            f"{'more' if row == up else 'less'} when the next stump is chosen.",
        )
    problem.explain(
        f"Suppose that one {story.subject}'s class was recorded wrongly. Explain why this can harm "
        "AdaBoost more than it would harm bagging.",
        f"Sensible stumps keep missing that {story.subject}, so its weight grows round after "
        "round, and later stumps are chosen to fit the false record. Bagging draws every row with "
        "the same chance, so the bad row gains no extra influence.",
        marking=[
            "Says that the bad row's weight keeps growing, so later stumps chase it.",
            "Says that bagging does not reweight: every row keeps the same chance.",
        ],
        points=2,
    )
    return problem
