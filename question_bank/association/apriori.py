"""One level of Apriori: join the frequent pairs, prune, and count."""

from itertools import combinations

from quizsmith import Degenerate, Draw, Problem, listed, question, stated
from quizsmith.methods import association
from quizsmith.methods.association import Basket, Itemset, braced, holding, joined

from ._shops import SHOPS, basket_table

BASKETS, MINIMUM, CHOICES = 8, 3, 6


def worth_working(draw: Draw, items: list[str]) -> tuple[list[Basket], list[Itemset]]:
    """Baskets and their frequent pairs. Both the pruning and the counting drop a candidate."""
    for _ in range(100):
        baskets = [frozenset(draw.pick(items, draw.integer(2, 4))) for _ in range(BASKETS)]
        pairs: list[Itemset] = [
            pair for pair in combinations(items, 2) if len(holding(baskets, pair)) >= MINIMUM
        ]
        candidates = list(joined(pairs))
        kept = [candidate for candidate in candidates if candidate[1:] in pairs]
        frequent = [triple for triple in kept if len(holding(baskets, triple)) >= MINIMUM]
        if 0 < len(frequent) < len(kept) < len(candidates) < CHOICES:
            return baskets, pairs
    raise Degenerate("pruning and counting each drop a candidate")


@question("association.apriori", title="One level of Apriori", minutes=6)
def apriori(draw: Draw) -> Problem:
    shop = draw.choice(SHOPS)
    items = sorted(draw.pick(shop.items.split(), 5))
    baskets, pairs = worth_working(draw, items)
    candidates = list(joined(pairs))
    others = [triple for triple in combinations(items, 3) if triple not in candidates]
    offered = sorted([*candidates, *draw.pick(others, CHOICES - len(candidates))])
    counts = [f"{braced(p)} ({len(holding(baskets, p))})".replace(" ", "\u00a0") for p in pairs]
    problem = stated(
        """
        {{ owner }} runs Apriori on these baskets. An itemset is frequent if it is in at least
        {{ minimum }} of them.
        """,
        basket_table(baskets),
        f"The frequent pairs, with their counts, are {listed(counts)}.",
        "Items are kept in alphabetical order. The join step merges two frequent pairs only if "
        "they have the same first item.",
        owner=shop.owner,
        minimum=MINIMUM,
    )
    work = problem.solve(association.apriori_level, baskets, pairs, MINIMUM, offered)
    problem.ask(
        "How many candidate triples does the join step make, before any pruning?",
        work["joined"],
        bounds=(1, 10),
    )
    problem.ask_which(
        "Which triples are left to be counted, after the prune step?",
        work.decision("kept"),
        points=2,
        meaning="A triple is in no more baskets than any of its pairs, so the others need no "
        "counting.",
    )
    problem.ask_which(
        "Which triples are frequent?",
        work.decision("frequent"),
        meaning="Three frequent pairs do not make a frequent triple, since the pairs may be in "
        "different baskets.",
    )
    return problem
