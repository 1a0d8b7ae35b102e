"""The support, confidence and lift of one rule, counted from baskets."""

from fractions import Fraction
from itertools import product

from quizsmith import ANSWER, Draw, Option, Problem, fixed, listed, question, stated
from quizsmith.methods import association
from quizsmith.methods.association import Basket, Itemset, braced

from ._shops import SHOPS, basket_table

BASKETS = 12


def side_counts(draw: Draw, both: int) -> tuple[int, int]:
    """How many baskets hold each side, for a lift that is clearly above 1 or clearly below."""
    above, below = [], []
    for left, right in product(range(both + 1, BASKETS - 1), repeat=2):
        lift = Fraction(both * BASKETS, left * right)
        if left != right and left + right - both <= BASKETS:
            if lift > 1.1:
                above.append((left, right))
            elif lift < 0.94:
                below.append((left, right))
    return draw.choice(below if below and draw.chance(0.45) else above)


def drawn_baskets(draw: Draw, left: Itemset, right: Itemset, others: list[str]) -> list[Basket]:
    both = draw.integer(2, 7)
    with_left, with_right = side_counts(draw, both)
    baskets = []
    for place in range(BASKETS):
        items = [*left] if place < with_left else draw.pick(left, len(left) - 1)
        if with_left - both <= place < with_left - both + with_right:
            items += right
        extras = draw.integer(0 if len(items) > 1 else 1, 1 if len(items) > 1 else 2)
        baskets.append(frozenset([*items, *draw.pick(others, extras)]))
    return draw.shuffled(baskets)


@question(
    "association.rule",
    title="Support, confidence and lift of a rule",
    minutes=6,
    options={"left": Option("how many items are on the left of the rule", (1, 2), default=1)},
)
def rule(draw: Draw, left: int) -> Problem:
    shop = draw.choice(SHOPS)
    then, *rest = draw.pick(shop.items.split(), left + 4)
    first = tuple(sorted(rest[:left]))
    baskets = drawn_baskets(draw, first, (then,), rest[left:])
    problem = stated(
        "{{ owner }} looks at {{ n }} customers' baskets, to judge the rule {{ rule }}.",
        basket_table(baskets),
        owner=shop.owner,
        n=BASKETS,
        rule=f"{braced(first)} → {braced([then])}",
    )
    work = problem.solve(association.rule, baskets, first, (then,))
    problem.ask(
        "Find the rule's support, as a proportion of all the baskets.",
        work["support"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"This share of the baskets holds {listed([*first, then])} together.",
    )
    problem.ask(
        "Find the rule's confidence, as a proportion.",
        work["confidence"],
        decimals=2,
        bounds=(0, 1),
        meaning=f"Of the baskets with {listed(first)}, this share also holds {then}.",
    )
    problem.ask(
        "Find the rule's lift.",
        work["lift"],
        decimals=2,
        bounds=(0, None),
        meaning=f"A basket with {listed(first)} is {ANSWER} times as likely to hold {then} as a "
        "basket picked from them all.",
    )
    verdict, side, share = (
        ("yes", "above", "larger") if work["lift"] > 1 else ("no", "below", "smaller")
    )
    problem.explain(
        f"The manager says, “Customers who buy {listed(first)} are more likely than others to "
        f"buy {then}.” Do these baskets bear that out? Give your reason in a sentence or two.",
        f"{verdict.capitalize()}. The lift is {side} 1: the share that holds {then} is {share} "
        f"among the baskets with {listed(first)} ({fixed(work['confidence'], 2)}) than among all "
        f"the baskets ({fixed(work['base'], 2)}).",
        marking=[
            f"Says {verdict}, or what follows from the student's own lift",
            f"Compares the lift with 1, or the confidence with the share of all (or of the other) "
            f"baskets that hold {then}",
        ],
        points=2,
    )
    return problem
