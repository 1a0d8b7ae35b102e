"""Association rules. Support is a share of all the baskets, and a minimum may be met exactly."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

Basket = frozenset[str]
Itemset = tuple[str, ...]
"""Its items are in alphabetical order."""

_SYMBOLS = {"both": "n_{XY}", "left": "n_X", "right": "n_Y", "base": r"\text{support}(Y)"}

SUPPORT = Formula(
    "Support of X → Y",
    "support = both / n",
    symbols=_SYMBOLS,
    where={"both": "baskets with all of X and Y", "n": "all baskets"},
)
CONFIDENCE = Formula(
    "Confidence of X → Y",
    "confidence = both / left",
    symbols=_SYMBOLS,
    where={"both": "baskets with all of X and Y", "left": "baskets with X"},
)
BASE_RATE = Formula("Support of Y", "base = right / n", symbols=_SYMBOLS)
LIFT = Formula(
    "Lift of X → Y",
    "lift = confidence / base",
    symbols=_SYMBOLS,
    where={"base": "share of all baskets with Y"},
)

LEFT_SUPPORT = Mistake("gave the support of the left side alone", "left / n")
EITHER_SIDE = Mistake("counted the baskets with either side", "(left + right - both) / n")
REVERSED = Mistake("gave the confidence of the reverse rule", "both / right")
OVER_ALL = Mistake("divided by all the baskets, which gives the support", "both / n")
OVER_LEFT = Mistake("divided by the support of the left side", "confidence / (left / n)")
FROM_SUPPORT = Mistake("put the support on top, not the confidence", "(both / n) / base")
OVER_COUNT = Mistake("divided by a count of baskets, not a share", "confidence / right")

ANY_SHARED = Mistake("joined pairs that share any item, not just the first")
EVERY_TRIPLE = Mistake("listed every set of three items")
UNPRUNED = Mistake("kept every candidate from the join")
UNCOUNTED = Mistake("took a candidate to be frequent because its pairs are")
STRICTLY = Mistake("left out a candidate that just meets the minimum")


def braced(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def holding(baskets: Sequence[Basket], items: Iterable[str]) -> list[int]:
    """The baskets that hold all the items, numbered from 1."""
    wanted = frozenset(items)
    return [number for number, basket in enumerate(baskets, start=1) if wanted <= basket]


def joined(frequent: Iterable[Itemset]) -> Iterator[Itemset]:
    """The union of each two itemsets that differ only in their last item."""
    for start, alike in groupby(sorted(frequent), key=lambda itemset: itemset[:-1]):
        for ends in combinations([itemset[-1] for itemset in alike], 2):
            yield start + ends


def subsets(candidate: Itemset) -> Iterator[Itemset]:
    """Those that are one item smaller."""
    return combinations(candidate, len(candidate) - 1)


def measures(work: Working, *, both: Number, left: Number, right: Number, n: int) -> None:
    """Steps `support`, `confidence` and `lift`, from counts of baskets."""
    work.step(SUPPORT, both=both, n=n, left=left, right=right, mistakes=[LEFT_SUPPORT, EITHER_SIDE])
    confidence = work.step(
        CONFIDENCE, both=both, left=left, right=right, n=n, mistakes=[REVERSED, OVER_ALL]
    )
    base = work.step(BASE_RATE, right=right, n=n)
    work.step(
        LIFT,
        confidence=confidence,
        base=base,
        both=both,
        left=left,
        right=right,
        n=n,
        mistakes=[OVER_LEFT, FROM_SUPPORT, OVER_COUNT],
    )


def rule(work: Working, baskets: Sequence[Basket], left: Itemset, right: Itemset) -> None:
    """Counts the baskets for the rule `left` → `right`, and then takes its `measures`."""

    def count(name: str, items: Itemset) -> Number:
        found = holding(baskets, items)
        return work.find(
            name,
            len(found),
            label=f"Baskets with {listed(items)}",
            how=f"Count them, whatever else they hold. They are {listed(found)}",
            symbol=_SYMBOLS[name],
        )

    work.say(f"Here X is {braced(left)} and Y is {braced(right)}.")
    both = count("both", left + right)
    measures(work, both=both, left=count("left", left), right=count("right", right), n=len(baskets))


def apriori_level(
    work: Working,
    baskets: Sequence[Basket],
    pairs: Sequence[Itemset],
    minimum: int,
    among: Sequence[Itemset],
) -> None:
    """From the frequent pairs to the frequent triples: step `joined`, then `kept` and `frequent`.

    Those two decide among the triples of `among`. `minimum` is a count of baskets.
    """
    candidates = list(joined(pairs))
    triples = list(combinations(sorted({item for pair in pairs for item in pair}), 3))
    overlapping = [t for t in triples if sum(pair in pairs for pair in subsets(t)) >= 2]
    work.find(
        "joined",
        len(candidates),
        label="Candidates from the join",
        how="Group the frequent pairs by their first item, and merge each two in a group. "
        f"This gives {listed(map(braced, candidates))}",
        mistakes={ANY_SHARED: len(overlapping), EVERY_TRIPLE: len(triples)},
    )
    names = [braced(triple) for triple in among]
    work.table(
        ["Candidate", "Its third pair", "Whether that is frequent"],
        ([braced(c), braced(c[1:]), "yes" if c[1:] in pairs else "no"] for c in candidates),
    )
    kept = work.decide(
        "kept",
        frozenset(braced(c) for c in candidates if c[1:] in pairs),
        among=names,
        label="Left after pruning",
        because="each of them has all three of its pairs among the frequent pairs",
        mistakes={UNPRUNED: frozenset(map(braced, candidates))},
    )
    found = {braced(t): holding(baskets, t) for t in among if braced(t) in kept}
    work.table(
        ["Candidate", "Baskets that hold it", "Count"],
        ([name, listed(numbers) or "none", len(numbers)] for name, numbers in found.items()),
    )
    work.decide(
        "frequent",
        frozenset(name for name, numbers in found.items() if len(numbers) >= minimum),
        among=names,
        label="Frequent triples",
        because=f"no other candidate is in at least {minimum} baskets",
        mistakes={
            UNCOUNTED: kept,
            STRICTLY: frozenset(name for name, numbers in found.items() if len(numbers) > minimum),
        },
    )
