"""k-means on one variable, run until nothing moves."""

from quizsmith import Draw, Option, Problem, fixed, listed, question
from quizsmith.methods import kmeans

from .._words import COUNTS
from ._starts import CLUSTERS, starts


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
    problem = story.problem(
        """
        {{ owner }} records the {{ measure.name }}, in {{ measure.units }}, of {{ count }}
        {{ subjects }}.

        {{ values | row }}

        Run $k$-means with $k = {{ k }}$. {{ starts }}. Each round assigns every value, then updates
        every centre. Continue until no value changes cluster.
        """,
        measure=measure,
        values=values,
        count=COUNTS[n],
        k=k,
        starts=starts(start),
    )
    work = problem.solve(kmeans.until_still, values, start)
    moves = [f"c:{number}:1:x" in work.work.named for number in (2, 3)]
    draw.require(moves == [True, False], "a value moves in round 2, and none later")
    far = k if is_low else 1
    draw.require(work[f"c:1:{far}:x"] not in start, "the centre asked for moves")
    draw.require(2 <= work["size"] <= n - 2, "cluster 1 ends with two members, and leaves two")
    bounds = (values[0], values[-1])
    problem.ask(
        f"Where is centre {far} after the first round?",
        work[f"c:1:{far}:x"],
        decimals=2,
        points=1.5,
        unit=measure.unit,
        bounds=bounds,
    )
    problem.ask(
        f"How many {story.subjects} are in cluster 1 at the end?",
        work["size"],
        points=1.5,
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
