"""k-means on one variable, run until nothing moves."""

from collections.abc import Sequence

from quizsmith import (
    Degenerate,
    Draw,
    Mistake,
    Number,
    Option,
    Problem,
    Working,
    counted,
    exact,
    fixed,
    listed,
    question,
    show,
    size,
)
from quizsmith.methods import kmeans
from quizsmith.methods.distance import Point

from .._words import COUNTS

STOPS = Mistake("stopped after the first update")
MOST_ROUNDS = 4
CLEARANCE = 0.1


def until_still(work: Working, values: Sequence[Number], start: Sequence[Number]) -> None:
    """Steps `final:1` and `final:2`, and `size`, that of cluster 1."""
    rows = [[value] for value in values]
    centres: Sequence[Point] = [[centre] for centre in start]
    clusters: list[int] = []
    for number in range(1, MOST_ROUNDS + 1):
        midpoint = exact(centres[0][0] + centres[1][0]) / 2
        if min(size(value - midpoint) for value in values) < CLEARANCE:
            raise Degenerate("no value is near the midpoint of the centres")
        before = clusters
        clusters = [kmeans.closest(show(x), [size(x - c) for (c,) in centres]) for x in values]
        opening = f"**Round {number}.** Assign: the centres' midpoint is {show(midpoint)}"
        if clusters == before:
            work.say(f"{opening}. No value changes cluster, so stop.")
            break
        low, high = ([x for x, c in zip(values, clusters, strict=True) if c == j] for j in (1, 2))
        work.say(f"{opening}. Cluster 1 takes {listed(low)}; cluster 2 takes {listed(high)}.")
        centres = kmeans.update(work, ["x"], rows, clusters, centres, of=str(number))
        if work.makes(STOPS):
            break
    else:
        raise Degenerate(f"it stops within {MOST_ROUNDS} rounds")
    work.find("size", clusters.count(1), label="Final size of cluster 1")
    for j, (centre,) in enumerate(centres, start=1):
        work.find(f"final:{j}", centre, label=f"Final centre {j}")


@question(
    "kmeans.converge",
    title="k-means to convergence",
    minutes=6,
    level="hard",
    options={"n": Option("how many values", range(6, 11), default=7)},
)
def converge(draw: Draw, n: int) -> Problem:
    story = draw.story()
    measure = draw.choice([m for m in story.measures if m.high - m.low >= 25 and m.unit != "seats"])
    values = sorted(draw.integers(n, int(measure.low), int(measure.high), distinct=True))
    # Both centres start at one end, so that there is some way to go.
    start = sorted(draw.pick(draw.choice((values[:3], values[-3:])), 2))
    problem = Problem(
        """
        {{ story.owner }} records the {{ measure.name }}, in {{ measure.units }}, of {{ count }}
        {{ story.subjects }}.

        {{ values | row }}

        Run $k$-means with $k = 2$. Centre 1 starts at {{ start[0] }} and centre 2 at
        {{ start[1] }}. Each round assigns every value, then updates both centres. Go on until no
        value changes cluster.
        """,
        story=story,
        measure=measure,
        values=values,
        count=COUNTS[n],
        start=start,
    )
    work = problem.solve(until_still, values, start)
    draw.require("c:2:1:x" in work.work.named, "a value moves in round 2")
    draw.require(2 <= work["size"] <= n - 2, "each cluster ends with two members")
    bounds = (values[0], values[-1])
    far = 2 if start[0] < values[3] else 1
    problem.ask(
        f"Where is centre {far} after the first round?",
        work[f"c:1:{far}:x"],
        decimals=2,
        unit=measure.unit,
        bounds=bounds,
    )
    problem.ask(
        f"How many {story.subjects} are in cluster 1 at the end?", work["size"], bounds=(1, n - 1)
    )
    low, high = (counted(fixed(work[f"final:{j}"], 2), measure.unit) for j in (1, 2))
    problem.ask(
        "Where is centre 2 at the end?",
        work["final:2"],
        decimals=2,
        points=2,
        unit=measure.unit,
        bounds=bounds,
        meaning=f"The {story.subjects} settle into two groups, with a mean {measure.name} of {low} "
        f"in one and {high} in the other. More rounds change nothing.",
    )
    return problem
