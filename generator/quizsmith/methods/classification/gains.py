"""Gains and lift, with the cases ranked from the highest score down.

The depth is the share of all cases taken, and the gain is the share of all positives among them.
Cases with the same score share their positives evenly, so the order of the rows never matters.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from quizsmith.figures.axes import axis
from quizsmith.figures.plot import Plot
from quizsmith.methods.classification import Scores
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Exact, Number
from quizsmith.working.sheet import Working

Curve = Mapping[Number, Number]
"""A gain or a lift at each depth."""

_MOST_MARKED = 20

LIFT = Formula(
    "Cumulative lift",
    "lift = gain / depth",
    where={"gain": "share of all positives found", "depth": "share of all cases taken"},
    mistakes=[
        Mistake("divided the depth by the gain", "depth / gain"),
        Mistake("gave the gain, not the lift", "gain"),
        Mistake("took the height above the diagonal", "gain - depth"),
    ],
)
GROUP_LIFT = Formula(
    "Lift of one group alone",
    "lift = (after - before) / width",
    symbols={"after": r"\text{gain at end}", "before": r"\text{gain at start}"},
    mistakes=[
        Mistake("gave the cumulative lift at the group's end", "after / depth"),
        Mistake("divided by the whole depth, not the group's width", "(after - before) / depth"),
    ],
)
DEPTH = Formula("Share of the cases taken", "depth = taken / n")
GAIN_FROM_LIFT = Formula(
    "Gain from a cumulative lift",
    "gain = lift * depth",
    mistakes=[Mistake("left out the lift, as if picking at random", "depth")],
)
FOUND = Formula(
    "Positives found",
    "found = gain * positives",
    mistakes=[Mistake("applied the gain to all the cases, not to the positives", "gain * n")],
)


def cumulative_lift(work: Working, gains: Curve, depth: Number) -> None:
    """Step `lift:top`."""
    work.step(LIFT, of="top", label=LIFT.title, gain=gains[depth], depth=depth)


def group_lift(work: Working, gains: Curve, start: Number, end: Number) -> None:
    """Step `lift:group`, for the cases between two depths."""
    work.step(
        GROUP_LIFT,
        of="group",
        label=GROUP_LIFT.title,
        after=gains[end],
        before=gains[start],
        width=end - start,
        depth=end,
    )


def compare_models(
    work: Working, gains: Curve, lifts: Curve, taken: int, n: int, positives: int
) -> None:
    """Steps `found:B`, `found:A` and `better`. Model A has the `gains`, and B the `lifts`."""
    at = Exact(taken, n)
    gain = work.step(GAIN_FROM_LIFT, lift=lifts[at], depth=work.step(DEPTH, taken=taken, n=n))
    found = {
        f"Model {name}": work.step(
            FOUND, of=name, label=f"Found by {name}", gain=share, positives=positives, n=n
        )
        for name, share in (("B", gain), ("A", gains[at]))
    }
    work.best(
        "better", dict(sorted(found.items())), max, label="Better", because="it finds more of them"
    )


def chart(description: str, gains: Curve, across: str, up: str, *, title: str = "") -> Plot:
    """In percentages, with the diagonal that a random order would give."""
    points = [(100 * depth, 100 * gain) for depth, gain in gains.items()]
    plot = Plot(
        description,
        axis(across, 0, 100, 20, grid=20),
        axis(up, 0, 115, 20, grid=20),  # With room for a label above the last points.
        width=13,
        height=10,
        title=title,
    )
    plot.line([(0, 0), *points]).rule(1, -1, 0, "dotted")
    return plot.points(points) if len(points) <= _MOST_MARKED else plot


def gains_table(work: Working, scores: Scores, groups: int) -> dict[str, Sequence[Number]]:
    """Each result has a value for each group. It needs a positive, and a row for each group."""
    positives = len(scores.positives)
    n = positives + len(scores.negatives)
    ends = [-(-n * group // groups) for group in range(1, groups + 1)]
    found, cuts_a_tie = zip(*_found_in_top(scores, ends), strict=True)
    depths = [Exact(end, n) for end in ends]
    gains = [count / positives for count in found]
    lifts = [gain / depth for gain, depth in zip(gains, depths, strict=True)]
    corners = pairwise([(Exact(0), Exact(0)), *zip(depths, gains, strict=True)])
    own_lifts = [(after - before) / (end - start) for (start, before), (end, after) in corners]
    work.say(
        f"Rank the {n:,} rows from the highest score down, and cut them into {groups} groups. "
        f"The depth is the rows so far, divided by {n:,}. The gain is the positives so far, "
        f"divided by all {positives:,}. The lift is the gain divided by the depth, and a group's "
        "own lift is its rise in gain divided by its rise in depth. A random order has a lift of 1."
    )
    if tied := sum(cuts_a_tie):
        work.say(
            f"{tied} of the cuts {'falls' if tied == 1 else 'fall'} among rows with the same "
            "score. Such rows share their positives evenly, so a count need not be whole."
        )
    work.table(
        ["Group", "Rows so far", "Positives so far", "Depth", "Gain", "Lift", "Own lift"],
        zip(range(1, groups + 1), ends, found, depths, gains, lifts, own_lifts, strict=True),
    )
    curve: Curve = dict(zip(depths, gains, strict=True))
    description = "The gains chart: gain against depth, beside the diagonal of a random order."
    work.figure(lambda: chart(description, curve, "Depth (%)", "Gain (%)"))
    return {
        "rows": ends,
        "positives": found,
        "depth": depths,
        "gain": gains,
        "lift": lifts,
        "group_lift": own_lifts,
    }


def _found_in_top(scores: Scores, ends: Sequence[int]) -> Iterator[tuple[Number, bool]]:
    """The positives in the top rows, for rising `ends`, and whether that cut falls in a tie."""
    hits = Counter(scores.positives)
    ranked = iter(sorted((hits + Counter(scores.negatives)).items(), reverse=True))
    rows = found = 0
    for end in ends:
        while rows < end:
            score, tied = next(ranked)
            rows += tied
            found += hits[score]
        yield found - Exact(hits[score] * (rows - end), tied), rows > end
