"""Turn scores into calls at three thresholds, and find the one whose errors cost least."""

from statistics import fmean

from quizsmith import Draw, Exact, Problem, given, listed, question, stated, table
from quizsmith.methods import classification

from ._settings import SETTINGS


def _scores(draw: Draw, count: int, low: int, high: int) -> list[Exact]:
    """None is a multiple of 0.1, as every threshold is."""
    pool = [Exact(hundredths, 100) for hundredths in range(low, high) if hundredths % 10]
    return sorted(draw.pick(pool, count))


def _is_better_than_chance(scores: classification.Scores) -> bool:
    return fmean(scores.positives) > fmean(scores.negatives) + 0.1


def _is_telling(counts: list[classification.Counts], miss: int, alarm: int) -> bool:
    """No rate is 0, a half or 1, or survives a wrong denominator, and the costs matter."""
    first, second, _ = counts
    rates = ((first.TP, first.FN, first.FP), (second.TN, second.FP, second.FN))
    if any(0 in (right, wrong) or wrong in (right, other) for right, wrong, other in rates):
        return False
    cheapest = min(counts, key=lambda each: miss * each.FN + alarm * each.FP)
    return cheapest != min(counts, key=lambda each: alarm * each.FN + miss * each.FP)


@question("classification.threshold", title="Choose a threshold", minutes=6)
def threshold(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    low = draw.integer(2, 4)
    thresholds = [Exact(low + step, 10) for step in (0, 2, 4)]
    first, second, third = draw.shuffled(thresholds)
    miss, alarm = (10 * cost for cost in draw.integers(2, 2, 9, distinct=True))
    positives, negatives = (draw.once(name, range(5, 9)) for name in ("positives", "negatives"))
    for _attempt in range(60):
        scores = classification.Scores(
            _scores(draw, positives, 22, 98), _scores(draw, negatives, 3, 78)
        )
        counts = [scores.counts(cut) for cut in (first, second, third)]
        if is_telling := _is_telling(counts, miss, alarm) and _is_better_than_chance(scores):
            break
    draw.require(is_telling, "the model is of some use, and no wrong method scores")
    at_first, at_second, _ = counts
    rule = setting.rule("the model's score", "the threshold")
    problem = stated(
        f"""
        {setting.task} {rule} Here are the scores on a small test set.
        """,
        table(
            ["Actual class", "Scores"],
            [
                (name, listed(given(score, 2) for score in group))
                for name, group in zip(setting.classes, scores, strict=True)
            ],
        ),
    )
    work = problem.solve(
        classification.compare_thresholds, scores, [first, second, third], miss, alarm
    )
    problem.ask(
        f"Find the sensitivity at a threshold of {first}, as a proportion.",
        work["sensitivity"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"The model finds {at_first.TP} of the {len(scores.positives)} {setting.positive} "
        f"{setting.subjects}. A higher threshold could never find more.",
    )
    problem.ask(
        f"Find the specificity at a threshold of {second}, as a proportion.",
        work["specificity"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"The model clears {at_second.TN} of the {len(scores.negatives)} "
        f"{setting.negative} {setting.subjects}. A lower threshold could never clear more.",
    )
    problem.ask_which(
        f"A false negative costs {miss} units and a false positive {alarm}. "
        "Which threshold costs least on the test set?",
        work.decision("cheapest"),
        points=2,
        shuffle=False,
        meaning="The best threshold depends on what each kind of error costs, and not only on "
        "how many errors there are.",
    )
    return problem
