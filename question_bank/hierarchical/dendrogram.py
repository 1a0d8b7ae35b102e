"""Reading and cutting a dendrogram."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from quizsmith import (
    Draw,
    Mistake,
    Option,
    Plot,
    Problem,
    Working,
    axis,
    dendrogram,
    listed,
    question,
)
from quizsmith.methods import hierarchical
from quizsmith.methods.hierarchical import Cluster

LEAVES = 8
TOP = 24


@dataclass(frozen=True)
class Tree:
    """Leaves count from the left, and a join names each cluster by its leftmost leaf."""

    names: Sequence[str]
    joins: Sequence[tuple[int, int, int]]

    def holding(self, leaf: int, k: int) -> Cluster:
        return next(c for c in hierarchical.cut(LEAVES, self.joins, k) if leaf in c)

    def meeting(self, first: int, second: int) -> int:
        k = max(k for k in range(1, LEAVES) if second in self.holding(first, k))
        return self.joins[LEAVES - k - 1][2]

    def first_merge(self, leaf: int) -> int:
        return min(self.meeting(leaf, other) for other in range(LEAVES) if other != leaf)

    def written(self, clusters: Sequence[Cluster]) -> str:
        return listed("{" + ", ".join(self.names[leaf] for leaf in c) + "}" for c in clusters)

    def plot(self, note: str = "") -> Plot:
        lines = (
            f"the branches of {self.names[a]} and {self.names[b]} at {height}"
            for a, b, height in self.joins
        )
        description = f"A dendrogram of {', '.join(self.names)}. It joins {'; '.join(lines)}.{note}"
        merges = hierarchical.numbered(LEAVES, self.joins)
        return dendrogram(description, self.names, merges, axis("Height", 0, TOP, 4, grid=2))


def random_tree(draw: Draw) -> Tree:
    lefts = list(range(LEAVES))
    joins = []
    for height in sorted(draw.pick(range(2, TOP, 2), LEAVES - 1)):
        place = draw.integer(0, len(lefts) - 2)
        joins.append((lefts[place], lefts.pop(place + 1), height))
    return Tree(draw.shuffled("PQRSTUVW"), joins)


def read(work: Working, tree: Tree, pair: tuple[int, int], level: int, leaf: int, k: int) -> None:
    first, second = (tree.names[each] for each in pair)
    own = [tree.first_merge(each) for each in pair]
    work.find(
        "meeting",
        tree.meeting(*pair),
        label="Height",
        how=f"Follow {first} and {second} upwards until their branches meet",
        mistakes={
            Mistake("read the lowest merge that involves either one"): min(own),
            Mistake("read the top of the tree"): tree.joins[-1][2],
        },
    )
    below = sum(height < level for _, _, height in tree.joins)
    clusters = hierarchical.cut(LEAVES, tree.joins, LEAVES - below)
    work.find(
        "count",
        len(clusters),
        label="Clusters",
        how=f"The cut crosses one branch for each of {tree.written(clusters)}",
        mistakes={
            Mistake("counted the merges above the cut"): len(clusters) - 1,
            Mistake("counted the merges below the cut"): below,
            Mistake("left out the clusters of one member"): sum(len(c) > 1 for c in clusters),
        },
    )
    work.figure(lambda: tree.plot(f" A line cuts it at {level}.").rule(0, 1, level, "dashed"))

    def companions(count: int) -> frozenset[str]:
        return frozenset(tree.names[other] for other in tree.holding(leaf, count) if other != leaf)

    beside = frozenset(tree.names[other] for other in range(LEAVES) if abs(other - leaf) == 1)
    mistakes = {
        Mistake("took the neighbouring leaves to be its cluster"): beside,
        Mistake("cut into one cluster too many"): companions(k + 1),
        Mistake("cut into one cluster too few"): companions(k - 1),
    }
    low, high = (tree.joins[LEAVES - k + shift][2] for shift in (-1, 0))
    left = tree.written(hierarchical.cut(LEAVES, tree.joins, k))
    work.decide(
        "with",
        companions(k),
        among=sorted(set(tree.names) - {tree.names[leaf]}),
        label=f"With {tree.names[leaf]}",
        because=f"a cut between heights {low} and {high} leaves {left}",
        mistakes={mistake: pick for mistake, pick in mistakes.items() if pick},
    )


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
    k = k or draw.integer(3, 4)
    made = LEAVES - draw.choice([count for count in range(2, 7) if count != k])
    level = draw.integer(tree.joins[made - 1][2] + 1, tree.joins[made][2] - 1, 2)
    leaf = draw.choice([leaf for leaf in range(LEAVES) if len(tree.holding(leaf, k)) > 1])
    problem = Problem(
        "{{ story.owner }} clusters eight {{ story.subjects }}, P to W, and draws this dendrogram. "
        "Every merge lies on a grid line.",
        story=story,
    )
    problem.figure(tree.plot())
    work = problem.solve(read, tree, pair, level, leaf, k)
    problem.ask(
        f"At what height do {listed(sorted(tree.names[each] for each in pair))} first belong to "
        "the same cluster?",
        work["meeting"],
        bounds=(2, TOP),
    )
    problem.ask(
        f"How many clusters does a cut at height {level} give?", work["count"], bounds=(1, LEAVES)
    )
    problem.ask_which(
        f"The tree is cut to give {k} clusters. Which {story.subjects} are in the same cluster as "
        f"{tree.names[leaf]}?",
        work.decision("with"),
        shuffle=False,
        meaning=f"The height at which branches meet shows how alike the {story.subjects} are. "
        "Standing side by side does not.",
    )
    return problem
