"""Settings in which each record is a set of items."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Catalogue:
    owner: str
    subject: str
    noun: str
    """What one item is. Its plural takes an s."""
    verb: str
    """What a subject did to an item, in a form that can also follow "has"."""
    items: str
    """With spaces between."""


CATALOGUES = (
    Catalogue(
        "A grocer",
        "customer",
        "product",
        "bought",
        "apples bread butter cheese coffee eggs flour jam milk rice soap tea",
    ),
    Catalogue(
        "A sports centre",
        "member",
        "sport",
        "tried",
        "archery boxing climbing fencing hockey judo karate netball rowing squash swimming tennis",
    ),
    Catalogue(
        "A music service",
        "listener",
        "genre",
        "played",
        "blues country disco folk funk gospel jazz opera pop reggae rock soul",
    ),
    Catalogue(
        "A clinic",
        "patient",
        "symptom",
        "reported",
        "chills cough cramp dizziness earache fatigue fever headache insomnia nausea rash wheezing",
    ),
    Catalogue(
        "A garden centre",
        "customer",
        "herb",
        "ordered",
        "basil chives coriander dill fennel lavender mint oregano parsley rosemary sage thyme",
    ),
)
