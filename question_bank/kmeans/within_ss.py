"""What k-means minimises, for two small clusters."""

import math
from collections.abc import Mapping, Sequence

from quizsmith import ANSWER, Draw, Problem, Working, listed, question
from quizsmith.methods import kmeans
from quizsmith.methods.distance import Point

from ..distance._profiles import setting, stem


def sums_of_squares(
    work: Working, variables: Sequence[str], clusters: Sequence[Mapping[str, Point]], total: int
) -> None:
    sums = [kmeans.within(work, variables, rows, j) for j, rows in enumerate(clusters, start=1)]
    work.step(kmeans.EXPLAINED, W=work.step(kmeans.TOTAL_WITHIN, W=sums), T=total)


@question("kmeans.within-ss", title="Within-cluster sum of squares", minutes=6)
def within_ss(draw: Draw) -> Problem:
    story, variables = setting(draw, 2)
    # Even gaps make the overall means whole, and so the total sum of squares.
    reach = 2 if story.high < 14 else 3
    widest = story.high - 1 - 2 * reach
    gaps = draw.shuffled([draw.integer(4, widest, 2), draw.integer(2, widest, 2)])
    lows = [draw.integer(1 + reach, story.high - reach - gap) for gap in gaps]
    ends = [draw.shuffled([low, low + gap]) for low, gap in zip(lows, gaps, strict=True)]
    centres = list(zip(*ends, strict=True))
    clusters = []
    for names, centre, other in zip(("PQR", "STU"), centres, centres[::-1], strict=True):
        columns = [[mean + offset for offset in draw.offsets(3, reach)] for mean in centre]
        members = dict(zip(names, zip(*columns, strict=True), strict=True))
        is_settled = all(math.dist(p, centre) < math.dist(p, other) for p in members.values())
        draw.require(is_settled, "k-means would leave the clusters as they are")
        clusters.append(members)
    rows = clusters[0] | clusters[1]
    draw.require(len(set(rows.values())) == len(rows), "the rows differ")
    total = sum(
        (x - sum(column) // 6) ** 2 for column in zip(*rows.values(), strict=True) for x in column
    )
    problem = Problem(
        stem(story, variables, rows)
        + f"\n\nOn these unscaled values, $k$-means puts {listed(clusters[0])} in cluster 1, and "
        "the rest in cluster 2. A cluster's sum of squares is measured from its centre. The total "
        f"sum of squares, from the mean of all six {story.subject}s, is "
        rf"$\text{{TSS}} = {total}$."
    )
    work = problem.solve(sums_of_squares, variables, clusters, total)
    draw.require(work["W:1"] != work["W:2"], "the clusters' sums differ")
    draw.require(work["explained"] != 50, "the parts within and between differ")
    problem.ask("Find the sum of squares within cluster 1.", work["W:1"], points=2)
    problem.ask(
        "Find the total within-cluster sum of squares, $W$.",
        work["total"],
        points=2,
        bounds=(0, total),
        meaning="This is the quantity that $k$-means tries to make small.",
    )
    problem.ask(
        "What percentage of the total sum of squares do the clusters explain?",
        work["explained"],
        decimals=1,
        unit="%",
        bounds=(0, 100),
        meaning=f"Of the variation among these {story.subject}s, {ANSWER}% lies between "
        "the two clusters, and the rest within them.",
    )
    return problem
