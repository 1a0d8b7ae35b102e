"""The steps of k-means, written out: assign each row to its nearest centre, then update.

Distance is Euclidean, and clusters count from 1. The within-cluster sum of squares adds each row's
squared distance to its own centre. `lloyd` takes the same steps on whole tables.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from quizsmith.methods.distance import Point
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, exact, same, show, size
from quizsmith.working.sheet import Tie, Working
from quizsmith.working.steps import Cell
from quizsmith.working.text import listed

_MOST_LINES = 4
_MOST_ROUNDS = 4
_CLEARANCE = 0.1

TO_CENTRE = Formula(
    "Squared distance to a centre",
    "D = sum((x - c)^2)",
    symbols={"D": "d^2", "x": "x_j", "c": "c_j"},
    where={"x": "the row's value of variable $j$", "c": "the centre's"},
)
CENTRE = Formula(
    "Centre of a cluster",
    "c = sum(x) / m",
    symbols={"x": "x_i"},
    where={"x": "a member's value", "m": "the number of members"},
)
WITHIN = Formula(
    "Within-cluster sum of squares",
    "W = sum(D)",
    symbols={"D": "d_i^2"},
    where={"D": "$d^2$ from member $i$ to its centre"},
    mistakes=[
        Mistake("added the distances, not their squares", "sum(sqrt(D))"),
        Mistake("averaged the squared distances within a cluster", "mean(D)"),
    ],
)
TOTAL_WITHIN = Formula(
    "Total within-cluster sum of squares",
    "total = sum(W)",
    symbols={"total": "W", "W": "W_j"},
    mistakes=[Mistake("averaged the clusters' sums", "mean(W)")],
)
EXPLAINED = Formula(
    "Percentage of variation between clusters",
    "explained = 100 * (1 - W / T)",
    symbols={"explained": r"\text{explained}", "T": r"\text{TSS}"},
    where={"W": "the total within-cluster sum of squares", "T": "the total sum of squares"},
    mistakes=[Mistake("gave the percentage left within the clusters", "100 * W / T")],
)

KEEPS_OLD = Mistake("counted the old centre as a member", "(sum(x) + old) / (m + 1)")
OVER_ALL = Mistake("divided by the total count, not the cluster's", "sum(x) / n")
FARTHEST = Mistake("assigned each to the centre farthest from it")
BY_BLOCKS = Mistake("assigned by Manhattan distance")
STOPS = Mistake("stopped after the first update")


def closest(label: str, distances: Sequence[Number]) -> int:
    """The cluster at the least of `distances`. A tie raises `Tie`."""
    nearest = [j for j, d in enumerate(distances, start=1) if same(d, min(distances))]
    if len(nearest) > 1:
        raise Tie(f"{label} is equally near centres {listed(nearest)}")
    return nearest[0]


def squared_distances(
    work: Working, rows: Mapping[str, Point], centres: Sequence[Point], *, of: str, worked: bool
) -> dict[str, list[Number]]:
    """From each row to each centre, for `show_assignment`. The first may be `worked` out."""
    first = next(iter(rows))
    return {
        label: [
            work.step(
                TO_CENTRE,
                of=f"{of}:{label}:{j}",
                label=f"Squared distance, {label} to centre {j}",
                shown=worked and (label, j) == (first, len(centres)),
                x=row,
                c=centre,
            )
            for j, centre in enumerate(centres, start=1)
        ]
        for label, row in rows.items()
    }


def show_assignment(
    work: Working, squares: Mapping[str, Sequence[Number]], clusters: Sequence[int], caption: str
) -> None:
    k = len(next(iter(squares.values())))
    rows = ([*row, j] for row, j in zip(squares.values(), clusters, strict=True))
    header = [*(f"$d^2$ to centre {j}" for j in range(1, k + 1)), "Cluster"]
    work.matrix(header, squares, rows, caption)


def assign(work: Working, rows: Mapping[str, Point], centres: Sequence[Point]) -> list[int]:
    """Decision `members`: the rows of cluster 1. Gives each row's cluster."""
    scores = squares = squared_distances(work, rows, centres, of="1", worked=True)
    if work.makes(FARTHEST):
        scores = {label: [-square for square in row] for label, row in squares.items()}
    if work.makes(BY_BLOCKS):
        scores = {
            label: [sum(size(a - b) for a, b in zip(row, c, strict=True)) for c in centres]
            for label, row in rows.items()
        }
    clusters = [closest(label, row) for label, row in scores.items()]
    show_assignment(work, squares, clusters, "Assign: each goes to the nearest centre")
    members = work.decide(
        "members",
        frozenset(label for label, j in zip(rows, clusters, strict=True) if j == 1),
        among=rows,
        label="Cluster 1",
        because="each is nearer to centre 1 than to centre "
        + listed(range(2, len(centres) + 1), "or"),
    )
    # A student's own cluster 1 may differ. A row left out of it goes to the best of the others.
    return [
        1 if label in members else row.index(min(row[1:]), 1) + 1 for label, row in scores.items()
    ]


def update(
    work: Working,
    variables: Sequence[str],
    rows: Sequence[Point],
    clusters: Sequence[int],
    old: Sequence[Point],
    *,
    of: str = "1",
    in_full: bool = False,
) -> list[Point]:
    """Steps `c:OF:CLUSTER:VARIABLE`: each centre moves to the mean of its members.

    Many coordinates are given as one line and a table, unless they are wanted `in_full`.
    """
    is_short = in_full or len(old) * len(variables) <= _MOST_LINES
    centres: list[Point] = []
    for j, before in enumerate(old, start=1):
        members = [row for row, cluster in zip(rows, clusters, strict=True) if cluster == j]
        if not members:
            raise Degenerate(f"cluster {j} has members")
        centres.append(
            [
                work.step(
                    CENTRE,
                    of=f"{of}:{j}:{name}",
                    label=f"Update centre {j}" + f", {name}" * (len(variables) > 1),
                    shown=is_short or (j, name) == (1, variables[0]),
                    mistakes=[KEEPS_OLD, OVER_ALL],
                    x=values,
                    m=len(members),
                    n=len(rows),
                    old=was,
                )
                for name, values, was in zip(
                    variables, zip(*members, strict=True), before, strict=True
                )
            ]
        )
    if not is_short:
        show_centres(work, variables, centres, "Update: each centre moves to its members' mean")
    return centres


def until_still(work: Working, values: Sequence[Number], start: Sequence[Number]) -> None:
    """Steps `final:J` for each centre, and `size`, that of cluster 1. `start` is in order."""
    rows = [[value] for value in values]
    centres: Sequence[Point] = [[centre] for centre in start]
    clusters: list[int] = []
    for number in range(1, _MOST_ROUNDS + 1):
        midpoints = [exact(low + high) / 2 for (low,), (high,) in pairwise(centres)]
        if min(size(x - midpoint) for x in values for midpoint in midpoints) < _CLEARANCE:
            raise Degenerate("no value is near the midpoint of two centres")
        before = clusters
        clusters = [closest(show(x), [size(x - c) for (c,) in centres]) for x in values]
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
        centres = update(work, ["x"], rows, clusters, centres, of=str(number))
        if work.makes(STOPS):
            break
    else:
        raise Degenerate(f"it stops within {_MOST_ROUNDS} rounds")
    work.find("size", clusters.count(1), label="Final size of cluster 1")
    for j, (centre,) in enumerate(centres, start=1):
        work.find(f"final:{j}", centre, label=f"Final centre {j}")


def show_centres(
    work: Working, variables: Sequence[str], centres: Sequence[Point], caption: str
) -> None:
    rows: list[list[Cell]] = [[j, *centre] for j, centre in enumerate(centres, start=1)]
    work.table(["Centre", *variables], rows, caption=caption)


def within(work: Working, variables: Sequence[str], members: Mapping[str, Point], j: int) -> Number:
    """Step `W:J`: the sum of squares of cluster `j`, from its members alone."""
    columns = zip(variables, zip(*members.values(), strict=True), strict=True)
    centre = [
        work.step(CENTRE, of=f"{j}:{name}", label=f"Centre {j}, {name}", x=x, m=len(x))
        for name, x in columns
    ]
    squares = [
        work.step(TO_CENTRE, of=label, label=f"{label} to its centre", x=row, c=centre)
        for label, row in members.items()
    ]
    return sum_within(work, squares, j)


def sum_within(work: Working, squares: Sequence[Number], j: int) -> Number:
    label = f"Sum of squares, cluster {j}"
    return work.step(WITHIN, of=str(j), label=label, symbols={"W": f"W_{{{j}}}"}, D=squares)
