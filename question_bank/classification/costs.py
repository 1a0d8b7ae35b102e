"""Choose a threshold by its expected cost, from the rates that it gives."""

import math
from itertools import combinations
from statistics import NormalDist

from quizsmith import ANSWER, Draw, Exact, Number, Problem, given, question, rounded, stated, table
from quizsmith.methods.classification import costs

from ._settings import SETTINGS
from ._stakes import STAKES

_THRESHOLDS = [Exact(percent, 100) for percent in (5, 10, 15, 20, 25, 30, 40, 50, 60, 70)]


def _rates(threshold: Exact, prevalence: Exact, gap: float) -> tuple[Number, Number]:
    """Sensitivity and specificity, if the classes are normal with means `gap` SDs apart."""
    odds_ratio = threshold / (1 - threshold) * (1 - prevalence) / prevalence
    cut = math.log(odds_ratio) / gap + gap / 2
    return rounded(NormalDist().cdf(gap - cut), 2), rounded(NormalDist().cdf(cut), 2)


@question("classification.costs", title="Choose a threshold by expected cost", minutes=7)
def expected_cost(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    subject, positive = setting.subject, setting.positive
    dollars, small = STAKES[setting.owner].dollars, draw.integer(3, 8)
    alarm, miss = dollars * small, dollars * draw.integer(small + 2, 5 * small)
    prevalence, gap = draw.decimal(0.1, 0.3, 0.05), draw.rng.uniform(1.3, 2)
    rates = {cut: _rates(cut, prevalence, gap) for cut in _THRESHOLDS}
    cost = {
        cut: float(miss * prevalence * (1 - sens) + alarm * (1 - prevalence) * (1 - spec))
        for cut, (sens, spec) in rates.items()
        if max(sens, spec) < 1
    }
    place = draw.integer(0, 2)
    suitable = [
        cuts
        for cuts in combinations(cost, 3)
        if all(cost[cut] > 1.06 * cost[cuts[place]] for cut in cuts if cut != cuts[place])
    ]
    draw.require(suitable, "one threshold is clearly the cheapest")
    shown: dict[Number, tuple[Number, Number]] = {cut: rates[cut] for cut in draw.choice(suitable)}
    asked = draw.choice(shown)
    rule = setting.rule("the model's score", "the threshold")
    problem = stated(
        f"""
        {setting.task} {rule} Of all {setting.subjects}, {given(100 * prevalence)}% are
        {positive}. A false negative costs {given(miss)} dollars, a false positive costs
        {given(alarm)} dollars, and a right call costs nothing.
        """,
        table(
            ["Threshold", "Sensitivity", "Specificity"],
            [[cut, *(given(rate, 2) for rate in pair)] for cut, pair in shown.items()],
        ),
    )
    work = problem.solve(costs.cheapest_threshold, shown, prevalence, miss, alarm)
    problem.ask(
        f"Find the expected cost per {subject} at a threshold of {asked}.",
        work[f"cost:{asked}"],
        decimals=2,
        points=2,
        unit="dollars",
        bounds=(0, None),
        meaning=f"Over many {setting.subjects}, the errors cost this much each on average.",
    )
    problem.ask_which(
        "Which of the three thresholds has the lowest expected cost?",
        work.decision("cheapest"),
        points=2,
        shuffle=False,
    )
    problem.ask(
        f"Suppose that the score is the true probability that a {subject} is {positive}. At what "
        f"score would the calls “{positive}” and “{setting.negative}” have the same "
        "expected cost?",
        work["t"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"Above {ANSWER}, it is cheaper to call the {subject} {positive}. This is below "
        "0.5 because a false negative is the dearer error.",
    )
    return problem
