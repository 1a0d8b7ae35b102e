"""Read one model's gains chart and another's lift chart."""

from functools import cache
from itertools import accumulate, combinations, pairwise

from quizsmith import (
    ANSWER,
    Draw,
    Exact,
    Number,
    Plot,
    Problem,
    Working,
    axis,
    given,
    listed,
    question,
)
from quizsmith.methods.classification import gains

from ._settings import SETTINGS

_Labels = dict[tuple[Number, Number], str]

_WIDTH = 20
_DEPTHS = [Exact(percent, 100) for percent in range(_WIDTH, 101, _WIDTH)]


@cache
def _curves() -> list[list[int]]:
    """Gains in percent at each depth. Every fifth holds fewer positives than the one before."""
    return [
        list(accumulate(shares))
        for later in combinations(range(32, 2, -1), 4)
        if later[0] + 4 < (shares := [100 - sum(later), *later])[0] < 60
    ]


def _gains(draw: Draw, *, round_lifts: bool) -> gains.Curve:
    """With `round_lifts`, each lift is a multiple of 0.05, which a label can give in full."""
    curves = _curves()
    if round_lifts:
        curves = [curve for curve in curves if not (curve[1] % 2 or curve[2] % 3 or curve[3] % 4)]
    return {at: Exact(gain, 100) for at, gain in zip(_DEPTHS, draw.choice(curves), strict=True)}


def _charts(first: gains.Curve, lifts: gains.Curve, subjects: str, positive: str) -> list[Plot]:
    across = f"Top {subjects} taken (%)"
    gain_labels: _Labels = {(100 * at, 100 * gain): given(100 * gain) for at, gain in first.items()}
    lift_labels: _Labels = {(100 * at, lift): given(lift, 2) for at, lift in lifts.items()}
    gain_words, lift_words = (
        listed(f"{text} at {given(x)}%" for (x, _), text in labels.items())
        for labels in (gain_labels, lift_labels)
    )
    charts = [
        gains.chart(
            f"Model A's cumulative gains, in percent: {gain_words}.",
            first,
            across,
            f"{positive.capitalize()} ones found (%)",
            title="Model A: cumulative gains",
        ),
        Plot(
            f"Model B's cumulative lift: {lift_words}.",
            axis(across, 0, 100, 20, grid=20),
            axis("Lift", 0, 3.5, 1, grid=0.5),
            width=13,
            height=10,
            title="Model B: cumulative lift",
        )
        .line(lift_labels)
        .rule(0, 1, 1, "dotted")
        .points(lift_labels),
    ]
    for plot, labels in zip(charts, (gain_labels, lift_labels), strict=True):
        for at, text in list(labels.items())[:-1]:
            plot.text(at, text)
    return charts


@question("classification.gains", title="Gains and lift charts", minutes=6)
def gains_and_lift(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    subjects, positive = setting.subjects, setting.positive
    n = draw.integer(2000, 6000, 500)
    positives = draw.integer(200, n // 5, 100)
    first, second = _gains(draw, round_lifts=False), _gains(draw, round_lifts=True)
    lifts: gains.Curve = {at: gain / at for at, gain in second.items()}
    depth, budget = draw.pick(_DEPTHS[:3], 2)
    start, end = draw.choice(pairwise(_DEPTHS[:4]))
    draw.require(first[end] - first[start] != end - start, "the group differs from the average")
    taken = int(budget * n)
    problem = Problem(f"""
        {setting.task} Two models each rank the same {n} test {subjects}, from most to least
        likely to be {positive}. In all, {positives} are {positive}. A group's lift is the share of
        it that is {positive}, divided by that share in the whole test set.
        """)
    problem.figure(*_charts(first, lifts, subjects, positive))

    def read(work: Working) -> None:
        work.say(
            "The depth is the share of all cases taken, and the gain is the share of all positives "
            "among them. Their ratio is the lift."
        )
        gains.cumulative_lift(work, first, depth)
        gains.group_lift(work, first, start, end)
        gains.compare_models(work, first, lifts, taken, n, positives)

    work = problem.solve(read)
    problem.ask(
        f"Find the lift of model A's top {given(100 * depth)}%.",
        work["lift:top"],
        decimals=2,
        bounds=(0, None),
        meaning=f"It finds {ANSWER} times as many {positive} {subjects} as a random pick would.",
    )
    problem.ask(
        f"Find the lift of just those {subjects} that are in model A's top {given(100 * end)}% but "
        f"not in its top {given(100 * start)}%.",
        work["lift:group"],
        decimals=2,
        bounds=(0, None),
        meaning=f"This group is {'richer' if work['lift:group'] > 1 else 'poorer'} in {positive} "
        f"{subjects} than the test set as a whole.",
    )
    problem.ask(
        f"How many of model B's top {taken} {subjects} are {positive}?",
        work["found:B"],
        points=2,
        bounds=(0, positives),
    )
    problem.ask_which(
        f"If only the top {taken} {subjects} can be checked, which model finds more {positive} "
        "ones?",
        work.decision("better"),
        shuffle=False,
        meaning="Compare models at the depth that will be used, since their curves can cross.",
    )
    return problem
