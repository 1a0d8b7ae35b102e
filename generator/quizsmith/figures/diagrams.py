"""Trees and dendrograms."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith.figures.axes import named_axis
from quizsmith.figures.placing import half_size
from quizsmith.figures.plot import Plot
from quizsmith.record.figure import Label, Scale
from quizsmith.working.numbers import Number

Merge = tuple[int, int, Number]
"""Two clusters and their height. As in scipy, merge i makes cluster n + i, counting from 0."""

_LEVEL = 3.8
_NARROWEST_LEAF = 3.6


@dataclass(frozen=True)
class Node:
    """A split, whose left branch is "yes"; or without branches, a leaf. Text may have two lines."""

    text: str
    yes: "Node | None" = None
    no: "Node | None" = None
    marked: bool = False
    """The branch into it is drawn thick, to show a path on a key."""


def tree_diagram(description: str, root: Node, *, title: str = "") -> Plot:
    width, height = _breadth(root), _LEVEL * _depth(root)
    x, y = Scale(low=0, high=width), Scale(low=0, high=height)
    plot = Plot(description, x, y, width=width, height=height, title=title)
    _draw(plot, root, 0, width, height)
    return plot


def dendrogram(
    description: str, names: Sequence[str], merges: Sequence[Merge], y: Scale, *, height: float = 12
) -> Plot:
    """Of each merge, the first cluster stands on the left."""
    members = [[leaf] for leaf in range(len(names))]
    for left, right, _ in merges:
        members.append(members[left] + members[right])
    order = members[-1]
    x = named_axis("", [names[leaf] for leaf in order])
    plot = Plot(description, x, y, width=max(14, 2.2 * len(names)), height=height)
    tops: list[tuple[float, Number]] = [(order.index(i) + 1, y.low) for i in range(len(names))]
    for left, right, level in merges:
        plot.line([tops[left], (tops[left][0], level), (tops[right][0], level), tops[right]])
        tops.append(((tops[left][0] + tops[right][0]) / 2, level))
    return plot


def _breadth(node: Node) -> float:
    own = 2 * half_size(Label(text=node.text, at=(0, 0), boxed=True))[0] + 0.9
    below = _breadth(node.yes) + _breadth(node.no) if node.yes and node.no else _NARROWEST_LEAF
    return max(own, below)


def _depth(node: Node) -> int:
    return 1 + max(_depth(node.yes), _depth(node.no)) if node.yes and node.no else 0


def _draw(plot: Plot, node: Node, left: float, right: float, level: float) -> float:
    """Draws the node between `left` and `right`, and gives where it stands."""
    middle = (left + right) / 2
    if node.yes and node.no:
        share = _breadth(node.yes) / (_breadth(node.yes) + _breadth(node.no))
        divide, below = left + share * (right - left), max(0, level - _LEVEL)
        elbow = level - 0.5 * _LEVEL
        for child, start, end in ((node.yes, left, divide), (node.no, divide, right)):
            x = _draw(plot, child, start, end, below)
            path = [(middle, level), (middle, elbow), (x, elbow), (x, below)]
            plot.line(path, "thick" if child.marked else "solid")
            plot.text(
                (x, elbow), "yes" if start == left else "no", "left" if start == left else "right"
            )
    plot.text((middle, level), node.text, "centre", boxed=True)
    return middle
