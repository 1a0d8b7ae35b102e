"""Shops whose baskets are mined, and how the baskets are printed."""

from collections.abc import Sequence
from typing import NamedTuple

from quizsmith import table
from quizsmith.methods.association import Basket


class Shop(NamedTuple):
    owner: str
    items: str
    """With spaces between. No two start with the same letter, so they are easy to put in order."""


SHOPS = (
    Shop("A grocer", "apples bread cheese eggs flour jam milk rice tea"),
    Shop("A bakery", "bagels coffee donuts flatbreads juice muffins pies rolls scones"),
    Shop("A garden centre", "bulbs compost gloves herbs labels mulch pots seeds twine"),
    Shop("A hardware store", "brushes fuses glue hinges nails paint rope screws tape"),
    Shop("A stationery store", "cards envelopes folders glue ink labels markers pens stamps"),
    Shop("A produce market", "beans carrots garlic kale leeks mint onions peas tomatoes"),
)


def basket_table(baskets: Sequence[Basket]) -> str:
    """In two halves, side by side, to save room on the page."""
    # With bare numbers, one half's items could be centred and the other's flush left.
    rows = [[f"#{n}", ", ".join(sorted(basket))] for n, basket in enumerate(baskets, start=1)]
    half = len(rows) // 2
    return table(
        ["Basket", "Items"] * 2, (a + b for a, b in zip(rows[:half], rows[half:], strict=True))
    )
