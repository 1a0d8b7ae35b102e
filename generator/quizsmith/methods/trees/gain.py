"""Information gain and gain ratio, in bits, of a split with one branch for each level."""

from collections.abc import Mapping, Sequence

from quizsmith.methods.trees import entropy
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

_SYMBOLS = {
    "after": r"\bar{H}",
    "size": "n_j",
    "each": "H_j",
    "gain": r"\text{gain}",
    "ratio": r"\text{ratio}",
}
_BRANCHES = {"size": "rows in branch $j$", "n": "rows in the node"}

AFTER = Formula(
    "Entropy after the split",
    "after = sum(size * each) / n",
    symbols=_SYMBOLS,
    where={**_BRANCHES, "each": "the entropy of branch $j$"},
    mistakes=[Mistake("averaged the branches without weights", "mean(each)")],
)
GAIN = Formula(
    "Information gain",
    "gain = H - after",
    symbols=_SYMBOLS,
    where={"H": "the node's entropy"},
    mistakes=[
        Mistake("gave the entropy that is left, not the fall", "after"),
        Mistake("took the node's entropy before the split to be 1", "1 - after"),
    ],
)
SPLIT_INFORMATION = Formula(
    "Split information",
    "S = -sum((size / n) * log2(size / n))",
    symbols=_SYMBOLS,
    where=_BRANCHES,
    mistakes=[
        Mistake("used natural logarithms", "-sum((size / n) * ln(size / n))"),
        Mistake("took the branches to be of equal size", "log2(branches)"),
    ],
)
GAIN_RATIO = Formula(
    "Gain ratio",
    "ratio = gain / S",
    symbols=_SYMBOLS,
    where={"S": "split information"},
)


def gain_ratio(work: Working, branches: Mapping[str, Sequence[int]]) -> tuple[Number, Number]:
    """Steps `H`, `gain`, `S` and `ratio`, from each branch's count in each class.

    Gives the gain and the ratio. An empty class adds nothing to an entropy.
    """
    totals = [sum(column) for column in zip(*branches.values(), strict=True)]
    sizes, n = [sum(counts) for counts in branches.values()], sum(totals)
    before = entropy(work, totals)
    each = [
        _branch_entropy(work, counts, level, f"H_{place}")
        for place, (level, counts) in enumerate(branches.items(), start=1)
    ]
    gain = work.step(GAIN, H=before, after=work.step(AFTER, size=sizes, each=each, n=n))
    information = work.step(SPLIT_INFORMATION, size=sizes, n=n, branches=len(sizes))
    by_entropy = Mistake("divided by the node's entropy, not the split information", "gain / H")
    return gain, work.step(GAIN_RATIO, mistakes=[by_entropy], gain=gain, S=information, H=before)


def _branch_entropy(work: Working, counts: Sequence[int], level: str, symbol: str) -> Number:
    present = [count for count in counts if count]
    if len(present) > 1:
        return entropy(work, present, of=level, symbol=symbol)
    how = "The branch holds one class, so it is pure"
    return work.find(f"H:{level}", 0, label=f"Entropy, {level}", how=how, symbol=symbol)
