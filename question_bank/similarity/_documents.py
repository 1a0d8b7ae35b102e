"""Collections of short documents, and words that they use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Collection:
    owner: str
    document: str
    """Its plural takes an s."""
    words: str
    """From the commonest to the rarest, with spaces between."""


COLLECTIONS = (
    Collection("A travel site", "review", "room breakfast parking sauna"),
    Collection("A help desk", "ticket", "error password printer firewall"),
    Collection("A newspaper", "match report", "goal corner penalty replay"),
    Collection("A clinic", "case note", "pain fever rash vertigo"),
    Collection("An online grocer", "complaint", "order refund driver stale"),
    Collection("A cooking site", "recipe", "salt butter ginger saffron"),
)
