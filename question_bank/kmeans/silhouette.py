"""The silhouette of one member of a cluster, on one variable."""

from collections.abc import Mapping, Sequence
from statistics import mean

from quizsmith import ANSWER, Draw, Measure, Problem, Working, fixed, listed, question, table
from quizsmith.methods import silhouette

NAMES = "PQRSTUVWX"
KS = (2, 3, 4, 5)

Clusters = Sequence[Mapping[str, int]]


def three_clusters(draw: Draw, measure: Measure) -> Clusters:
    """Three runs of three values, from low to high, with the widest gaps between the runs."""
    step = max(2, int(measure.high - measure.low) // 14)
    gaps = [
        draw.integer(step + 1, 2 * step) if place in (2, 5) else draw.integer(1, step)
        for place in range(len(NAMES) - 1)
    ]
    start = draw.integer(int(measure.low), int(measure.high) - sum(gaps))
    values = {name: start + sum(gaps[:place]) for place, name in enumerate(NAMES)}
    return [{name: values[name] for name in NAMES[at : at + 3]} for at in (0, 3, 6)]


def score(work: Working, clusters: Clusters, name: str) -> None:
    """`name` is in cluster 2."""
    x = clusters[1][name]
    apart = [{n: abs(value - x) for n, value in c.items() if n != name} for c in clusters]
    row = apart[0] | apart[1] | apart[2]
    work.table(["", *row], [[f"Distance from {name}", *row.values()]])
    low, own, high = (list(distances.values()) for distances in apart)
    silhouette.of_row(work, own, {"1": low, "3": high})


@question("kmeans.silhouette", title="The silhouette of a point", minutes=6)
def one_silhouette(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice([m for m in story.measures if m.high - m.low >= 25 and m.unit != "seats"])
    clusters = three_clusters(draw, measure)
    centres = [mean(cluster.values()) for cluster in clusters]
    is_settled = all(
        abs(x - own) < abs(x - other)
        for cluster, own in zip(clusters, centres, strict=True)
        for x in cluster.values()
        for other in set(centres) - {own}
    )
    draw.require(is_settled, "k-means would leave the clusters as they are")
    name = draw.choice(clusters[1])
    x = clusters[1][name]
    by_members = x - max(clusters[0].values()) - (min(clusters[2].values()) - x)
    by_means = x - centres[0] - (centres[2] - x)
    draw.require(by_members * by_means > 0, "one other cluster is plainly the nearer")
    values = {name: x for cluster in clusters for name, x in cluster.items()}
    problem = story.problem(
        f"""
        {story.owner} runs $k$-means on the {measure.name}, in {measure.units}, of nine
        {story.subjects}. The distance between two of them is the gap between their values.
        """,
        table(
            ["", *NAMES],
            [[measure.heading, *values.values()], ["Cluster", *(1 + at // 3 for at in range(9))]],
        ),
    )
    work = problem.solve(score, clusters, name)
    problem.ask(
        f"Find $a$, the mean distance from {name} to the other members of its cluster.",
        work["D:own"],
        decimals=2,
        unit=measure.unit,
        bounds=(0, None),
    )
    problem.ask(
        f"Find $b$, the mean distance from {name} to the members of the nearest other cluster.",
        work["b"],
        decimals=2,
        unit=measure.unit,
        bounds=(0, None),
    )
    s = work["s"]
    draw.require(s > 0.1, "it is on the right side of the border")
    fit = "lies well inside its cluster" if s > 0.5 else "belongs in its cluster, but not firmly"
    problem.ask(
        f"Find the silhouette of {name}.",
        s,
        decimals=2,
        bounds=(-1, 1),
        meaning=f"A silhouette is near 0 on the border of two clusters, and 1 at best. "
        f"At {ANSWER}, {name} {fit}.",
    )
    ask_for_k(draw, problem, story.subjects)
    return problem


def ask_for_k(draw: Draw, problem: Problem, subjects: str) -> None:
    best, top = draw.choice(KS[:-1]), draw.integer(60, 72)
    drop = draw.integer(5, 7)
    means = [fixed((top - drop * abs(k - best) - draw.integer(0, 2)) / 100, 2) for k in KS]
    problem.explain(
        f"On {draw.integer(200, 600, 50)} {subjects}, $k$ = {listed(KS)} give mean silhouettes of "
        f"{listed(means)}. A colleague picks $k = {KS[-1]}$, as its within-cluster sum of squares "
        "is the least. Which $k$ would you pick, and what is wrong with that reason?",
        f"I would pick $k = {best}$, whose mean silhouette is the highest. The sum of squares "
        "falls whenever a cluster is added, so it favours the largest $k$ whatever the data.",
        marking=[
            f"Picks $k = {best}$, for its highest mean silhouette",
            "Says that the sum of squares keeps falling as $k$ grows",
        ],
        points=2,
    )
