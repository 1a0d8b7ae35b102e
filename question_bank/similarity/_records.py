"""Records of unordered categories, for questions that compare them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith import Draw, table


@dataclass(frozen=True)
class Register:
    owner: str
    subject: str
    attributes: Mapping[str, str]
    """Each one's categories, with spaces between."""


REGISTERS = (
    Register(
        "An online grocer",
        "customer",
        {
            "region": "city coast hills",
            "device": "laptop phone tablet",
            "payment": "card transfer wallet",
            "delivery day": "Monday Friday Sunday",
            "contact": "email post text",
            "language": "English French Spanish",
            "diet": "mixed vegan vegetarian",
            "packaging": "bags boxes crates",
            "referral": "advert friend search",
        },
    ),
    Register(
        "An estate agent",
        "house",
        {
            "district": "east north west",
            "heating": "electric gas oil",
            "parking": "drive garage street",
            "walls": "brick stone timber",
            "roof": "metal slate tile",
            "view": "fields park river",
            "flooring": "carpet cork wood",
            "garden": "gravel lawn paved",
            "seller": "bank builder family",
        },
    ),
    Register(
        "A heart clinic",
        "patient",
        {
            "blood group": "A B O",
            "diet": "mixed vegan vegetarian",
            "work": "desk driving manual",
            "exercise": "cycling swimming walking",
            "allergy": "latex penicillin pollen",
            "referral": "doctor hospital self",
            "home": "city town village",
            "payer": "employer insurer state",
            "contact": "email phone post",
        },
    ),
    Register(
        "A running club",
        "runner",
        {
            "surface": "road track trail",
            "coaching": "group online personal",
            "session": "evening midday morning",
            "branch": "east north south",
            "other sport": "cycling rowing tennis",
            "race fuel": "bars fruit gels",
            "last injury": "ankle hip knee",
            "goal": "fitness friends racing",
            "travel": "bike bus car",
        },
    ),
    Register(
        "A marketing agency",
        "campaign",
        {
            "season": "autumn spring summer",
            "audience": "families retirees students",
            "offer": "coupon gift trial",
            "channel": "posters radio search",
            "sector": "banking food travel",
            "tone": "comic factual warm",
            "aim": "awareness loyalty sales",
            "region": "east north west",
            "presenter": "actor athlete customer",
        },
    ),
)


def variants(
    draw: Draw, register: Register, p: int, changes: Sequence[int]
) -> list[dict[str, str]]:
    """A record of `p` attributes, then copies of it with so many `changes` each."""
    levels = {name: register.attributes[name].split() for name in draw.pick(register.attributes, p)}
    first = {name: draw.choice(options) for name, options in levels.items()}
    others = {name: [x for x in options if x != first[name]] for name, options in levels.items()}
    copies = [
        first | {name: draw.choice(others[name]) for name in draw.pick(levels, count)}
        for count in changes
    ]
    return [first, *copies]


def side_by_side(register: Register, records: Mapping[str, Mapping[str, str]]) -> str:
    """A table with a column for each record."""
    header = ["Attribute", *(f"{register.subject.capitalize()} {label}" for label in records)]
    names = next(iter(records.values()))
    return table(header, ([n.capitalize(), *(r[n] for r in records.values())] for n in names))
