"""Heights and clusters, read from a dendrogram."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith.figures.axes import axis
from quizsmith.figures.diagrams import dendrogram
from quizsmith.figures.plot import Plot
from quizsmith.methods import hierarchical
from quizsmith.methods.hierarchical import Cluster
from quizsmith.working.formula import Mistake
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed


@dataclass(frozen=True)
class Tree:
    """Leaves count from the left, and a join names each cluster by its leftmost leaf."""

    names: Sequence[str]
    joins: Sequence[tuple[int, int, int]]
    top: int
    """Where the axis of heights ends."""

    def holding(self, leaf: int, k: int) -> Cluster:
        return next(c for c in hierarchical.cut(len(self.names), self.joins, k) if leaf in c)

    def meeting(self, first: int, second: int) -> int:
        k = max(k for k in range(1, len(self.names)) if second in self.holding(first, k))
        return self.joins[len(self.names) - k - 1][2]

    def first_merge(self, leaf: int) -> int:
        return min(self.meeting(leaf, other) for other in range(len(self.names)) if other != leaf)

    def written(self, clusters: Sequence[Cluster]) -> str:
        return listed("{" + ", ".join(self.names[leaf] for leaf in c) + "}" for c in clusters)

    def plot(self, note: str = "") -> Plot:
        lines = (
            f"the branches of {self.names[a]} and {self.names[b]} at {height}"
            for a, b, height in self.joins
        )
        description = f"A dendrogram of {', '.join(self.names)}. It joins {'; '.join(lines)}.{note}"
        merges = hierarchical.numbered(len(self.names), self.joins)
        return dendrogram(description, self.names, merges, axis("Height", 0, self.top, 4, grid=2))


def read(work: Working, tree: Tree, pair: tuple[int, int], level: int, leaf: int, k: int) -> None:
    """Steps `meeting` for `pair` and `count` at `level`; who is `with` `leaf` in `k` clusters."""
    n = len(tree.names)
    first, second = (tree.names[each] for each in pair)
    own = [tree.first_merge(each) for each in pair]
    work.find(
        "meeting",
        tree.meeting(*pair),
        label="Height",
        how="Follow both leaves upwards to the lowest bar that joins their branches, and read "
        f"across to the axis. The branches of {first} and {second} meet at",
        mistakes={
            Mistake("read the lowest merge that involves either one"): min(own),
            Mistake("read the top of the tree"): tree.joins[-1][2],
        },
    )
    below = sum(height < level for _, _, height in tree.joins)
    clusters = hierarchical.cut(n, tree.joins, n - below)
    work.find(
        "count",
        len(clusters),
        label="Clusters",
        how="Rule a level line across the tree at that height, and count the upright branches that "
        f"it crosses. There is one for each of {tree.written(clusters)}",
        mistakes={
            Mistake("counted the merges above the cut"): len(clusters) - 1,
            Mistake("counted the merges below the cut"): below,
            Mistake("left out the clusters of one member"): sum(len(c) > 1 for c in clusters),
        },
    )
    work.figure(lambda: tree.plot(f" A line cuts it at {level}.").rule(0, 1, level, "dashed"))

    def companions(count: int) -> frozenset[str]:
        return frozenset(tree.names[other] for other in tree.holding(leaf, count) if other != leaf)

    beside = frozenset(tree.names[other] for other in range(n) if abs(other - leaf) == 1)
    mistakes = {
        Mistake("took the neighbouring leaves to be its cluster"): beside,
        Mistake("cut into one cluster too many"): companions(k + 1),
        Mistake("cut into one cluster too few"): companions(k - 1),
    }
    low, high = (tree.joins[n - k + shift][2] for shift in (-1, 0))
    left = tree.written(hierarchical.cut(n, tree.joins, k))
    work.decide(
        "with",
        companions(k),
        among=sorted(set(tree.names) - {tree.names[leaf]}),
        label=f"With {tree.names[leaf]}",
        because="they hang from the same branch as it, once a level line is lowered until it "
        "crosses one branch for each cluster. "
        f"A cut between heights {low} and {high} leaves {left}",
        mistakes={mistake: pick for mistake, pick in mistakes.items() if pick},
    )
