"""Decision trees. A split asks whether x < threshold, and "yes" goes left. Entropy is in bits.

A class split is scored by its sides' Gini indexes, weighted by size, and a numerical one by RSS.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from quizsmith.figures.diagrams import Node, tree_diagram
from quizsmith.methods.regression import RESIDUAL
from quizsmith.methods.scaling import MEAN
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import counted, listed

_COUNTS = {"count": "n_k"}
_NODE = {"count": "the count in class $k$", "n": "the total"}
_HOW_TO_FOLLOW = "Start at the top, and go left at each “yes”."
_LEAVES = {"leaves": "|T|", "alpha": r"\alpha", "cost": "C"}


def _weighted(name: str, x: str) -> Formula:
    """The impurity of a split, from that of each side. `x` is its letter."""
    return Formula(
        f"Weighted {name}",
        f"weighted = (left * {x}L + right * {x}R) / (left + right)",
        symbols={"left": "n_L", "right": "n_R", "weighted": r"\bar{" + x + "}"}
        | {x + side: f"{x}_{side}" for side in "LR"},
        mistakes=[
            Mistake("averaged the two sides without weights", f"({x}L + {x}R) / 2"),
            Mistake("added the two sides without weights", f"{x}L + {x}R"),
        ],
    )


GINI = Formula("Gini index", "G = 1 - sum((count / n)^2)", symbols=_COUNTS, where=_NODE)
SHARE = Formula("Share", "p = count / n")
ENTROPY = Formula(
    "Entropy",
    "H = -sum(p * log2(p))",
    symbols={"p": "p_k"},
    where={"p": "$n_k / n$"},
    mistakes=[
        Mistake("used natural logarithms", "-sum(p * ln(p))"),
        Mistake("used logarithms to base 10", "-sum(p * log10(p))"),
        Mistake("did not weight each logarithm by its share", "-sum(log2(p))"),
    ],
)
ENTROPY_OF_COUNTS = Formula(
    "Entropy",
    "H = -sum((count / n) * log2(count / n))",
    symbols=_COUNTS,
    mistakes=[
        Mistake("used natural logarithms", "-sum((count / n) * ln(count / n))"),
        Mistake("used logarithms to base 10", "-sum((count / n) * log10(count / n))"),
    ],
)
ERROR_RATE = Formula(
    "Error rate",
    "E = 1 - max(p)",
    symbols={"p": "p_k"},
    mistakes=[
        Mistake("gave the share classified correctly", "max(p)"),
        Mistake("counted only the rarest class as errors", "min(p)"),
    ],
)
WEIGHTED_GINI = replace(
    _weighted("Gini index", "G"),
    where={
        "left": "rows on the left and right",
        "right": "rows on the left and right",
        "GL": "their Gini indexes",
        "GR": "their Gini indexes",
    },
)
WEIGHTED_ENTROPY = _weighted("entropy", "H")
GINI_FALL = Formula(
    "Fall in the Gini index",
    "fall = G - weighted",
    symbols={"fall": r"\Delta G", "weighted": r"\bar{G}"},
    mistakes=[Mistake("took the node's index before the split to be 0.5", "1 / 2 - weighted")],
)
ENTROPY_FALL = Formula(
    "Fall in the entropy",
    "fall = H - weighted",
    symbols={"fall": r"\Delta H", "weighted": r"\bar{H}"},
    mistakes=[Mistake("took the node's entropy before the split to be 1", "1 - weighted")],
)
NODE_RSS = Formula(
    "RSS of a node",
    "RSS = sum((y - mean)^2)",
    symbols={"y": "y_i", "mean": r"\bar{y}"},
    where={"y": "the node's responses", "mean": "their mean"},
    mistakes=[
        Mistake("added absolute deviations, not squares", "sum(abs(y - mean))"),
        Mistake("averaged each side's squares in place of adding them", "mean((y - mean)^2)"),
    ],
)
SPLIT_RSS = Formula(
    "RSS of the split",
    "RSS = left + right",
    symbols={"left": r"\text{RSS}_L", "right": r"\text{RSS}_R"},
)
COST = Formula(
    "Cost complexity",
    "cost = RSS + alpha * leaves",
    symbols=_LEAVES,
    where={"leaves": "the number of leaves", "alpha": "the penalty for each"},
    mistakes=[
        Mistake("counted splits, not leaves", "RSS + alpha * (leaves - 1)"),
        Mistake("added the penalty once, not once for each leaf", "RSS + alpha"),
    ],
)
BREAK_EVEN = Formula(
    "Penalty at which the costs are equal",
    "alpha = (before - after) / (more - fewer)",
    symbols={
        "alpha": r"\alpha",
        "before": r"\text{RSS}_1",
        "after": r"\text{RSS}_2",
        "fewer": "|T_1|",
        "more": "|T_2|",
    },
    mistakes=[
        Mistake("did not divide by the number of extra leaves", "before - after"),
        Mistake("divided by all the leaves of the larger subtree", "(before - after) / more"),
    ],
)

NOT_FROM_ONE = Mistake("did not subtract from 1", "sum((count / n)^2)")
SWAPS_BRANCHES = Mistake("took the right-hand branch for “yes”")
ONLY_RSS = Mistake("took the smallest training RSS, as if more splits always helped")


@dataclass(frozen=True)
class Split:
    variable: str
    threshold: Number
    yes: "Tree"
    no: "Tree"


Tree = Split | Number
"""A number is a leaf's prediction."""
Values = Mapping[str, Number]
Sides = tuple[Sequence[int], Sequence[int]]
"""The number in each class, on the left of a split and on its right."""


def reachable(tree: Tree, known: Values, *, swapped: bool = False) -> list[Number]:
    """The leaves, from left to right, in which someone with the `known` values could end."""
    if not isinstance(tree, Split):
        return [tree]
    branches = [tree.yes, tree.no]
    if tree.variable in known:
        branches = [tree.yes if (known[tree.variable] < tree.threshold) != swapped else tree.no]
    return [leaf for branch in branches for leaf in reachable(branch, known, swapped=swapped)]


def follow(work: Working, tree: Tree, values: Values, *, of: str) -> Number:
    """Step `prediction`: the leaf that `values` lead to."""
    answers, node = [], tree
    while isinstance(node, Split):
        value = values[node.variable]
        is_below = value < node.threshold
        verdict = "yes" if is_below else "no"
        answers.append(f"Is {node.variable} < {node.threshold}? It is {value}, so {verdict}.")
        node = node.yes if is_below else node.no
    return work.find(
        f"prediction:{of}",
        node,
        label=f"Path of {of}",
        how=" ".join([_HOW_TO_FOLLOW, *answers, "The leaf reached"]),
        mistakes={SWAPS_BRANCHES: reachable(tree, values, swapped=True)[0]},
    )


def splits(tree: Tree) -> list[Split]:
    return [tree, *splits(tree.yes), *splits(tree.no)] if isinstance(tree, Split) else []


def diagram(tree: Tree, path_to: Number | None = None) -> Node:
    marked = path_to in reachable(tree, {})
    if not isinstance(tree, Split):
        return Node(str(tree), marked=marked)
    text = f"{tree.variable}\n< {tree.threshold}"
    return Node(text, diagram(tree.yes, path_to), diagram(tree.no, path_to), marked)


def described(tree: Tree) -> str:
    if not isinstance(tree, Split):
        return str(tree)
    rule = f"{tree.variable} < {tree.threshold}"
    return f"(if {rule} then {described(tree.yes)}, otherwise {described(tree.no)})"


def read_paths(
    work: Working, tree: Tree, p: Values, q: Values, actual: Number, known: Values
) -> None:
    """Steps `prediction:P`, `e` for Q, and `largest` for R, of whom one value is `known`."""
    first = follow(work, tree, p, of="P")
    work.figure(lambda: tree_diagram("The tree, with the path of P thick.", diagram(tree, first)))
    work.step(RESIDUAL, y=actual, yhat=follow(work, tree, q, of="Q"))
    leaves = reachable(tree, known)
    work.find(
        "largest",
        max(leaves),
        label="Leaves open to R",
        how=f"Follow the {next(iter(known))} where the tree asks for it, and both branches "
        f"elsewhere. That reaches {listed(leaves)}. The largest",
        mistakes={
            Mistake("took the largest leaf of the whole tree"): max(reachable(tree, {})),
            SWAPS_BRANCHES: max(reachable(tree, known, swapped=True)),
        },
    )


def gini(work: Working, counts: Sequence[int], *, of: str = "", symbol: str = "G") -> Number:
    """Step `G`, from the number in each class."""
    return work.step(
        GINI, of=of, symbols={"G": symbol}, mistakes=[NOT_FROM_ONE], count=counts, n=sum(counts)
    )


def entropy(work: Working, counts: Sequence[int], *, of: str = "", symbol: str = "H") -> Number:
    """Step `H`, from the number in each class. No class is empty."""
    return work.step(ENTROPY_OF_COUNTS, of=of, symbols={"H": symbol}, count=counts, n=sum(counts))


def impurities(work: Working, counts: Mapping[str, int]) -> None:
    """Steps `G`, `H` and `E` of one node, in which no class is empty."""
    sizes = list(counts.values())
    gini(work, sizes)
    shares = work.column(SHARE, count=sizes, n=sum(sizes))
    work.table(["Class", *counts], [["Share, $p_k$", *shares]])
    work.step(ENTROPY, p=shares)
    work.step(ERROR_RATE, p=shares)


def weighted_gini(work: Working, left: Sequence[int], right: Sequence[int], *, of: str) -> Number:
    """Step `weighted`, from the number in each class on each side."""
    return work.step(
        WEIGHTED_GINI,
        of=of,
        GL=gini(work, left, of=f"left of {of}", symbol="G_L"),
        GR=gini(work, right, of=f"right of {of}", symbol="G_R"),
        left=sum(left),
        right=sum(right),
    )


def weighted_entropy(
    work: Working, left: Sequence[int], right: Sequence[int], *, of: str
) -> Number:
    """Step `weighted`, from the number in each class on each side."""
    on_left = entropy(work, left, of=f"left of {of}", symbol="H_L")
    on_right = entropy(work, right, of=f"right of {of}", symbol="H_R")
    return work.step(
        WEIGHTED_ENTROPY, of=of, left=sum(left), right=sum(right), HL=on_left, HR=on_right
    )


def better_split(
    work: Working, totals: Sequence[int], splits: Mapping[str, Sides], *, by_entropy: bool = False
) -> None:
    """Step `weighted:NAME` for each split, the decision `split`, and step `fall` for that one."""
    index, weighted = ("entropy", weighted_entropy) if by_entropy else ("Gini index", weighted_gini)
    scores = {name: weighted(work, *sides, of=name.lower()) for name, sides in splits.items()}
    because = f"its weighted {index} is the smaller"
    larger = Mistake(f"took the larger {index} to be the better")
    best = work.best(
        "split", scores, min, label="Better split", because=because, reversed_by=larger
    )
    if by_entropy:
        work.step(
            ENTROPY_FALL, H=entropy(work, totals, of="before splitting"), weighted=scores[best]
        )
    else:
        work.step(GINI_FALL, G=gini(work, totals, of="before splitting"), weighted=scores[best])


def node_rss(work: Working, values: Sequence[Number], *, of: str) -> tuple[Number, Number]:
    """Steps `mean` and `RSS`."""
    as_response = {"x": "y_i", "mean": r"\bar{y}"}
    mean = work.step(MEAN, of=of, symbols=as_response, x=values, n=len(values))
    return mean, work.step(NODE_RSS, of=of, label=f"Squares, {of}", y=values, mean=mean)


def split_rss(
    work: Working, left: Sequence[Number], right: Sequence[Number], *, of: str
) -> tuple[Number, tuple[Number, Number]]:
    """Step `RSS`, from the responses on each side. Gives it, and each side's mean."""
    left_mean, left_rss = node_rss(work, left, of=f"left of {of}")
    right_mean, right_rss = node_rss(work, right, of=f"right of {of}")
    total = work.step(SPLIT_RSS, of=of, label=f"Total, {of}", left=left_rss, right=right_rss)
    return total, (left_mean, right_mean)


def prune(work: Working, rss: Mapping[int, Number], alpha: Number, *, first: int) -> None:
    """Decision `subtree`, from each subtree's RSS by its number of leaves.

    Step `cost` is that of the subtree with `first` leaves, written out as an example.
    """
    example = work.step(COST, RSS=rss[first], alpha=alpha, leaves=first)
    costs = work.column(COST, RSS=list(rss.values()), alpha=alpha, leaves=list(rss))
    work.table(["Leaves, $|T|$", *map(str, rss)], [["Cost, $C$", *costs]])
    scores = rss if work.makes(ONLY_RSS) else dict(zip(rss, costs, strict=True)) | {first: example}
    work.best(
        "subtree",
        {counted(leaves, "leaves"): score for leaves, score in scores.items()},
        min,
        label="Subtree kept",
        because="its cost is the smallest",
        reversed_by=Mistake("took the largest cost"),
    )


def break_even(work: Working, rss: Mapping[int, Number], fewer: int, more: int) -> Number:
    """Step `alpha`: the penalty at which two subtrees cost the same."""
    work.say(
        f"Subtree $T_1$ has {counted(fewer, 'leaves')}, and $T_2$ has {more}. Their costs are the "
        "same when the penalty on the extra leaves equals the RSS that those leaves save."
    )
    return work.step(BREAK_EVEN, before=rss[fewer], after=rss[more], fewer=fewer, more=more)
