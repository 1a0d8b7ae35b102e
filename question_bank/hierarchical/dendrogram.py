"""Reading and cutting a dendrogram."""

from itertools import combinations

from quizsmith import Draw, Option, Problem, listed, question
from quizsmith.methods.hierarchical.reading import Tree, read

LEAVES = 8
TOP = 24


def random_tree(draw: Draw) -> Tree:
    lefts = list(range(LEAVES))
    joins = []
    for height in sorted(draw.pick(range(2, TOP, 2), LEAVES - 1)):
        place = draw.integer(0, len(lefts) - 2)
        joins.append((lefts[place], lefts.pop(place + 1), height))
    return Tree(draw.shuffled("PQRSTUVW"), joins, TOP)


@question(
    "hierarchical.dendrogram",
    title="Reading a dendrogram",
    minutes=3,
    level="intro",
    options={"k": Option("how many clusters the last part cuts the tree into", range(3, 6))},
)
def read_and_cut(draw: Draw, k: int | None) -> Problem:
    story = draw.story()
    tree = random_tree(draw)
    pair = draw.choice(
        (a, b)
        for a, b in combinations(range(LEAVES), 2)
        if b - a <= 3 and tree.meeting(a, b) > min(map(tree.first_merge, (a, b)))
    )
    k = k or draw.once("k", (3, 4))
    made = LEAVES - draw.choice([count for count in range(2, 7) if count != k])
    level = draw.integer(tree.joins[made - 1][2] + 1, tree.joins[made][2] - 1, 2)
    leaf = draw.choice([leaf for leaf in range(LEAVES) if len(tree.holding(leaf, k)) > 1])
    problem = story.problem(
        "{{ owner }} clusters eight {{ subjects }}, P to W, and draws this dendrogram. "
        "Every merge lies on a grid line."
    )
    problem.figure(tree.plot())
    work = problem.solve(read, tree, pair, level, leaf, k)
    problem.ask(
        f"At what height do {listed(sorted(tree.names[each] for each in pair))} first share a "
        "cluster?",
        work["meeting"],
        bounds=(2, TOP),
    )
    problem.ask(
        f"How many clusters does a cut at height {level} give?", work["count"], bounds=(1, LEAVES)
    )
    problem.ask_which(
        f"In a cut that gives {k} clusters, which {story.subjects} are grouped with "
        f"{tree.names[leaf]}?",
        work.decision("with"),
        shuffle=False,
        meaning=f"The height at which branches meet shows how alike the {story.subjects} are. "
        "Standing side by side does not.",
    )
    return problem
