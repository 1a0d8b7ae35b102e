"""What is at stake in each setting, by its owner."""

from typing import NamedTuple


class Stakes(NamedTuple):
    """`dollars` is the order of a false positive's cost. Each text makes one error the worse."""

    dollars: int
    misses_matter: str
    alarms_matter: str


STAKES = {
    "An insurer": Stakes(
        50,
        "A clerk looks over each flagged claim in a few minutes. The rest are paid at once, and "
        "the money cannot be got back.",
        "The claims are small, and each flagged one is refused outright. An honest customer who "
        "is refused leaves, and may sue.",
    ),
    "A clinic": Stakes(
        20,
        "Each flagged patient gets a cheap blood test. The rest are not seen again for five years.",
        "Each flagged patient starts at once on a drug that is dangerous to those who do not need "
        "it. The rest have a routine blood test next month.",
    ),
    "A water company": Stakes(
        50,
        "Each flagged pump gets a ten-minute check. A fault that is left alone can cut off a "
        "town's water.",
        "Each flagged pump is dug up and scrapped, at great expense. If a pump fails, a spare "
        "takes over and no harm is done.",
    ),
    "A courier": Stakes(
        2,
        "For each flagged delivery, the customer is sent a text to warn of a delay. A delay with "
        "no warning brings a heavy fine.",
        "Each flagged delivery is moved to a hired taxi, at ten times the cost. Customers seldom "
        "mind a delay.",
    ),
    "A plant nursery": Stakes(
        1,
        "Each flagged seedling is moved to a side bench for a week. Disease that stays on the main "
        "benches can ruin the crop.",
        "The seedlings are rare and valuable, and each flagged one is burnt. The disease is mild, "
        "and does not spread.",
    ),
    "A car dealer": Stakes(
        50,
        "Each flagged car gets a short inspection. The rest are sold with a warranty, under which "
        "a breakdown costs thousands.",
        "Each flagged car is sold for scrap, at a loss of thousands. The rest are sold on, and a "
        "breakdown costs the dealer little.",
    ),
}
