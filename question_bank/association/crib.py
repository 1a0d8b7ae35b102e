"""What a crib sheet says of association rules."""

from quizsmith import Crib, Example, Working
from quizsmith.methods import association


def tea_and_jam(work: Working) -> None:
    work.step(association.SUPPORT, both=3, n=10)
    confidence = work.step(association.CONFIDENCE, both=3, left=4)
    work.step(association.LIFT, confidence=confidence, base=0.5)


RULE = Crib(
    "Support, confidence and lift",
    questions=["association.rule", "association.concepts"],
    formulas=[association.SUPPORT, association.CONFIDENCE, association.LIFT],
    use="lift to judge a rule: above 1 if X makes Y likelier, and 1 if they are independent.",
    trap="a common Y gives high confidence by itself. Only confidence depends on the direction.",
    example=Example("Tea → jam: of 10 baskets, 4 have tea, 5 jam and 3 both.", tea_and_jam),
)
APRIORI = Crib(
    "Apriori",
    questions=["association.apriori", "association.concepts"],
    facts="""
    Every subset of a frequent itemset is frequent. **Join** frequent sets that differ only in
    their last item: AB, AC, AD, BC give ABC, ABD, ACD. **Prune** any with a subset that is not
    frequent: BD and CD are not, so ABC is left. **Count** it in the baskets.
    """,
    trap="a candidate that survives pruning may still be too rare.",
)
