"""Five rows clustered from their distance table."""

import math

from quizsmith import Draw, Mistake, Option, Problem, Working, axis, dendrogram, question, table
from quizsmith.methods import hierarchical
from quizsmith.methods.hierarchical import Linkage, Stage

NAMES = "PQRST"


def cluster(work: Working, stage: Stage, linkage: Linkage) -> None:
    """Steps `height:1` to `height:4`, and the decision `with` on the last two clusters."""
    hierarchical.state_rule(work, linkage)
    others = [other for other in hierarchical.LINKAGES if other != linkage]
    mistaken = [other for other in others if work.makes(Mistake(f"used {other} linkage"))]
    joins: list[hierarchical.Join] = []
    while len(stage.clusters) > 1:
        if len(stage.clusters) == 2:
            work.decide(
                "with",
                frozenset(NAMES[row] for row in stage.clusters[0][1:]),
                among=NAMES[1:],
                label="With P",
                because=f"three merges leave {' and '.join(map(stage.name, stage.clusters))}",
            )
        pair = hierarchical.closest_pair(stage)
        joins.append((pair[0][0], pair[1][0], stage.apart[pair]))
        stage = hierarchical.merge(work, stage, pair, mistaken[0] if mistaken else linkage)
    merges = hierarchical.numbered(len(NAMES), joins)
    y = axis("Height", 0, 1.1 * float(joins[-1][2]))
    work.figure(lambda: dendrogram("The dendrogram of these merges.", NAMES, merges, y, height=7))


@question(
    "hierarchical.merge-order",
    title="Merging step by step",
    minutes=6,
    level="hard",
    options={"linkage": Option("how clusters are compared", hierarchical.LINKAGES)},
)
def merge_order(draw: Draw, linkage: Linkage | None) -> Problem:
    story = draw.story()
    linkage = linkage or draw.once("linkage", hierarchical.LINKAGES)
    points = [draw.integers(3, 0, 30) for _ in NAMES]
    # Rounding up keeps the triangle inequality.
    start = hierarchical.singletons(NAMES, lambda i, j: math.ceil(math.dist(points[i], points[j])))
    draw.require(min(start.apart.values()) > 1, "no two are almost the same")
    problem = story.problem(
        """
        {{ owner }} has worked out the distances between five {{ subjects }}. Cluster them from the
        bottom up, with {{ linkage }} linkage.{{ rule }}

        {{ distances }}
        """,
        linkage=linkage,
        distances=table(*hierarchical.triangle(start)),
        rule=" This averages over all pairs with one member in each cluster."
        * (linkage == "average"),
    )
    work = problem.solve(cluster, start, linkage)
    draw.require(work.decision("with").pick, "P is not left alone")
    decimals = 2 if linkage == "average" else None
    bounds = (min(start.apart.values()), None)
    problem.ask(
        "At what height is the third merge?",
        work["height:3"],
        decimals=decimals,
        points=3,
        bounds=bounds,
    )
    problem.ask_which(
        f"When two clusters are left, which {story.subjects} are clustered with P?",
        work.decision("with"),
        shuffle=False,
    )
    problem.ask(
        "At what height is the last merge?",
        work["height:4"],
        decimals=decimals,
        bounds=bounds,
        meaning=f"This is the {hierarchical.MEANINGS[linkage]} distance between "
        f"{story.subjects} on opposite sides of the last merge.",
    )
    return problem
