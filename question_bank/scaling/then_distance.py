"""Min-max scale two variables, then measure a distance."""

from collections.abc import Mapping, Sequence

from quizsmith import Draw, Mistake, Number, Option, Problem, Working, question, size, table
from quizsmith.methods import distance, scaling

from .._words import COUNTS
from ._ranges import sample

LABELS = "ABCDEFGH"
METRICS = {"euclidean": distance.BY_EUCLIDEAN, "manhattan": distance.BY_MANHATTAN}
UNSCALED = Mistake("used the raw values, not the scaled ones")


def scaled_distance(
    work: Working,
    columns: Mapping[str, Sequence[int]],
    pair: Mapping[str, int],
    metric: distance.Metric,
) -> None:
    ends: dict[str, tuple[Number, Number]] = {}

    def score(name: str, label: str) -> Number:
        if name not in ends:
            ends[name] = scaling.ends(work, columns[name], of=name)
        low, high = ends[name]
        return work.step(
            scaling.MIN_MAX,
            of=f"{name} of {label}",
            label=f"Min-max score of {label}, {name}",
            x=columns[name][pair[label]],
            low=low,
            high=high,
            mistakes=[scaling.KEEPS_MINIMUM],
        )

    # The second row's scores are asked for, so they come first.
    scaled = {label: [score(name, label) for name in columns] for label in reversed(list(pair))}
    raw = {label: [values[row] for values in columns.values()] for label, row in pair.items()}
    is_raw = work.makes(UNSCALED)
    x, y = (raw[label] if is_raw else scaled[label] for label in pair)
    distance.between(work, x, y, metric)


@question(
    "scaling.then-distance",
    title="Distance after scaling",
    minutes=5,
    options={
        "n": Option("how many rows", range(4, len(LABELS) + 1), default=4),
        "metric": Option("which distance", tuple(METRICS), default="euclidean"),
    },
)
def then_distance(draw: Draw, n: int, metric: str) -> Problem:
    story = draw.story()
    measures = draw.pick(story.measures, 2)
    first, second = (measure.name for measure in measures)
    order = draw.shuffled(range(n))
    columns = {}
    for measure in measures:
        values = sample(draw, measure, n)
        values[2:] = draw.shuffled(values[2:])
        columns[measure.name] = [values[index] for index in order]
    # Two rows that hold no minimum or maximum, so that no score is plainly 0 or 1.
    pair = {LABELS[row]: row for row, index in enumerate(order) if index < 2}
    one, other = pair
    problem = story.problem(
        f"""
        {story.owner} compares {COUNTS[n]} {story.subjects}. It first min-max scales each
        variable to run from 0 to 1, using these {COUNTS[n]} rows.
        """,
        table(
            [story.subject.capitalize(), *(measure.heading for measure in measures)],
            zip(LABELS[:n], *columns.values(), strict=True),
        ),
    )
    work = problem.solve(scaled_distance, columns, pair, METRICS[metric])
    gaps = {v: size(work[f"scaled:{v} of {one}"] - work[f"scaled:{v} of {other}"]) for v in columns}
    draw.require(gaps[first] != gaps[second], "one variable counts for more")
    for name in columns:
        problem.ask(
            f"Find {story.subject} {other}'s scaled {name}.",
            work[f"scaled:{name} of {other}"],
            decimals=3,
            bounds=(0, 1),
        )
    problem.ask(
        f"Find the {metric.capitalize()} distance between {story.subjects} {one} and {other} "
        "after scaling.",
        work["d"],
        decimals=2,
        points=2,
        meaning="Each difference is now a share of its variable's range, whatever the units. "
        f"On that footing, {one} and {other} differ more in {max(gaps, key=gaps.__getitem__)}.",
    )
    return problem
