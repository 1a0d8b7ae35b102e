"""Apriori on many baskets: every frequent itemset, and the rules that they give."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import combinations, islice
from operator import and_
from typing import NamedTuple

from quizsmith.methods.association import Basket, Itemset, joined, subsets
from quizsmith.working.numbers import Degenerate

MOST_CANDIDATES = 500_000
MOST_RULES = 250_000
"""Counted before the minimum confidence is applied."""


class TooMany(Degenerate):
    """The minimum support is too low for the search to end in good time."""


class Level(NamedTuple):
    size: int
    joined: int
    kept: int
    frequent: int


@dataclass(frozen=True)
class Rule:
    left: Itemset
    right: Itemset
    count: int
    confidence: float
    lift: float


def frequent_itemsets(
    baskets: Sequence[Basket], minimum: int, largest: int | None = None
) -> tuple[dict[Itemset, int], list[Level]]:
    """The count of each itemset that is in `minimum` baskets or more, and how each level went."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, basket in enumerate(baskets):
        for item in basket:
            places[item].append(place)
    found: dict[Itemset, int] = {
        (item,): len(own) for item, own in sorted(places.items()) if len(own) >= minimum
    }
    counts, levels = dict(found), [Level(1, len(places), len(places), len(found))]
    covers: dict[str, int] = {}
    room = MOST_CANDIDATES
    while len(levels) != largest and (candidates := list(islice(joined(found), room + 1))):
        room -= len(candidates)
        if room < 0:
            raise TooMany(f"there are over {MOST_CANDIDATES:,} candidate itemsets")
        covers = covers or {item: _as_bits(places[item]) for (item,) in found}
        kept = [c for c in candidates if all(subset in found for subset in subsets(c))]
        tallies = ((c, reduce(and_, map(covers.__getitem__, c)).bit_count()) for c in kept)
        found = {candidate: count for candidate, count in tallies if count >= minimum}
        counts |= found
        levels.append(Level(len(levels) + 1, len(candidates), len(kept), len(found)))
    return counts, levels


def confident_rules(counts: Mapping[Itemset, int], n: int, minimum: Fraction) -> list[Rule]:
    """Every split of a frequent itemset that is confident enough, with the highest lift first."""
    if sum(2 ** len(itemset) - 2 for itemset in counts) > MOST_RULES:
        raise TooMany(f"the frequent itemsets give over {MOST_RULES:,} rules to test")
    rules = []
    for itemset, both in counts.items():
        for size in range(1, len(itemset)):
            for left in combinations(itemset, size):
                if both * minimum.denominator >= counts[left] * minimum.numerator:
                    right = tuple(item for item in itemset if item not in left)
                    lift = both * n / (counts[left] * counts[right])
                    rules.append(Rule(left, right, both, both / counts[left], lift))
    return sorted(rules, key=lambda rule: (-rule.lift, -rule.confidence, -rule.count))


def _as_bits(places: Sequence[int]) -> int:
    """A number with one bit for each basket, so that `&` finds the baskets that items share."""
    bits = bytearray(places[-1] // 8 + 1)
    for place in places:
        bits[place // 8] |= 1 << place % 8
    return int.from_bytes(bits, "little")
