"""k-means on one variable, run until nothing moves."""

from collections.abc import Sequence
from itertools import pairwise

from quizsmith import (
    Degenerate,
    Draw,
    Mistake,
    Number,
    Option,
    Problem,
    Working,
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
from ._starts import CLUSTERS, starts

STOPS = Mistake("stopped after the first update")
MOST_ROUNDS = 4
CLEARANCE = 0.1


def until_still(work: Working, values: Sequence[Number], start: Sequence[Number]) -> None:
    """Steps `final:J` for each centre, and `size`, that of cluster 1. `start` is in order."""
    rows = [[value] for value in values]
    centres: Sequence[Point] = [[centre] for centre in start]
    clusters: list[int] = []
    for number in range(1, MOST_ROUNDS + 1):
        midpoints = [exact(low + high) / 2 for (low,), (high,) in pairwise(centres)]
        if min(size(x - midpoint) for x in values for midpoint in midpoints) < CLEARANCE:
            raise Degenerate("no value is near the midpoint of two centres")
        before = clusters
        clusters = [kmeans.closest(show(x), [size(x - c) for (c,) in centres]) for x in values]
        borders = "midpoint is" if len(midpoints) == 1 else "midpoints are"
        opening = (
            f"**Round {number}.** Assign: the centres' {borders} {listed(map(show, midpoints))}"
        )
        if clusters == before:
            work.say(f"{opening}. No value changes cluster, so stop.")
            break
        takes = (
            f"{j} takes {listed(x for x, c in zip(values, clusters, strict=True) if c == j)}"
            for j in range(1, len(centres) + 1)
        )
        work.say(f"{opening}. Cluster {'; cluster '.join(takes)}.")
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
    options={"n": Option("how many values", range(6, 11), default=7), "k": CLUSTERS},
)
def converge(draw: Draw, n: int, k: int) -> Problem:
    story = draw.story()
    measure = draw.choice([m for m in story.measures if m.high - m.low >= 25 and m.unit != "seats"])
    values = sorted(draw.integers(n, int(measure.low), int(measure.high), distinct=True))
    # The centres all start at one end, so that there is some way to go.
    is_low = draw.chance()
    start = sorted(draw.pick(values[: k + 1] if is_low else values[-k - 1 :], k))
    problem = Problem(
        """
        {{ story.owner }} records the {{ measure.name }}, in {{ measure.units }}, of {{ count }}
        {{ story.subjects }}.

        {{ values | row }}

        Run $k$-means with $k = {{ k }}$. {{ starts }}. Each round assigns every value, then updates
        every centre. Go on until no value changes cluster.
        """,
        story=story,
        measure=measure,
        values=values,
        count=COUNTS[n],
        k=k,
        starts=starts(start),
    )
    work = problem.solve(until_still, values, start)
    draw.require("c:2:1:x" in work.work.named, "a value moves in round 2")
    far = k if is_low else 1
    draw.require(work[f"c:1:{far}:x"] not in start, "the centre asked for moves")
    draw.require(2 <= work["size"] <= n - 2, "cluster 1 ends with two members, and leaves two")
    bounds = (values[0], values[-1])
    problem.ask(
        f"Where is centre {far} after the first round?",
        work[f"c:1:{far}:x"],
        decimals=2,
        unit=measure.unit,
        bounds=bounds,
    )
    problem.ask(
        f"How many {story.subjects} are in cluster 1 at the end?",
        work["size"],
        bounds=(1, n - k + 1),
    )
    means = listed(fixed(work[f"final:{j}"], 2) for j in range(1, k + 1))
    problem.ask(
        "Where is centre 2 at the end?",
        work["final:2"],
        decimals=2,
        points=2,
        unit=measure.unit,
        bounds=bounds,
        meaning=f"The {story.subjects} settle into {k} groups, whose means are {means} "
        f"{measure.unit}. More rounds change nothing.",
    )
    return problem
