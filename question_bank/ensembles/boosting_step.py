"""One round of boosting for regression, with a stump."""

from collections.abc import Sequence
from fractions import Fraction

from quizsmith import ANSWER, Draw, Exact, Number, Problem, counted, given, question, size, table
from quizsmith.methods import ensembles

NAMES = "PQRSTU"


def _best_cut(residuals: Sequence[Number]) -> int:
    """How many rows go left in the split with the least RSS. The residuals sum to 0."""
    n = len(residuals)
    return max(range(1, n), key=lambda cut: sum(residuals[:cut]) ** 2 / (cut * (n - cut)))


@question("ensembles.boosting-step", title="One step of boosting", minutes=5, level="hard")
def boosting_step(draw: Draw) -> Problem:
    story = draw.story()
    measure, response = draw.choice(story.measures), story.response
    xs = sorted(draw.pick(range(int(measure.low), int(measure.high) + 1), len(NAMES)))
    ys = sorted(draw.sample(response, len(NAMES), reach=14), reverse=measure.effect < 0)
    swapped = draw.integer(0, len(NAMES) - 2)
    ys[swapped], ys[swapped + 1] = ys[swapped + 1], ys[swapped]
    start = Exact(Fraction(sum(ys), len(ys)))
    cut = _best_cut([y - start for y in ys])
    held = draw.once("rows in the leaf", (3, 4))
    sides = [side for side in (range(cut), range(cut, len(NAMES))) if len(side) == held]
    draw.require(sides, "a leaf holds the same number of rows in every version")
    leaf = {NAMES[index]: ys[index] for index in draw.choice(sides)}
    row = draw.choice(leaf)
    rate = Exact(draw.choice((10, 20, 25, 30, 40)), 100)
    problem = story.problem(
        r"""
        {{ owner }} uses boosting, with squared error, to predict {{ response.name }}.
        The model starts by predicting the mean, $\hat{f}_0 = {{ start }}$, for every
        {{ subject }}. The first tree has one split: whether the {{ measure.name }} is below
        {{ threshold }}. The learning rate is $\lambda = {{ rate }}$.
        """,
        table(
            [story.subject.capitalize(), *NAMES], [[measure.heading, *xs], [response.heading, *ys]]
        ),
        measure=measure,
        start=start,
        threshold=counted(Fraction(xs[cut - 1] + xs[cut], 2), measure.unit),
        rate=rate,
    )
    work = problem.solve(ensembles.boost, leaf, start, rate, row)
    before, after = leaf[row] - start, work["r:next"]
    draw.require(before != work["h"], "the row's residual is not its leaf's mean")
    draw.require(before * after > 0 and size(after) < size(before), "the residual shrinks")
    problem.ask(
        f"Find the first tree's output for {row}, before the learning rate is applied.",
        work["h"],
        decimals=2,
        points=2,
        unit=response.unit,
    )
    problem.ask(
        f"Find the model's prediction for {row} once the first tree is added.",
        work["updated"],
        decimals=2,
        unit=response.unit,
    )
    problem.ask(
        f"Find the second tree's target value for {row}.",
        after,
        decimals=2,
        unit=response.unit,
        meaning=f"The residual for {row} has shrunk from {given(before)} to {ANSWER}. Each "
        "tree corrects a part of what the earlier ones left.",
    )
    return problem
