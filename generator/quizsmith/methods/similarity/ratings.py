"""User-based collaborative filtering: a rating predicted from the most similar users.

The neighbours are the k users with the highest similarity among those who rated the item.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, size
from quizsmith.working.sheet import Working

_SYMBOLS = {"s": "s_i", "r": "r_i", "m": "m_i"}
_WHERE = {"s": "neighbour's similarity", "r": "their rating of the item"}
_UNWEIGHTED = "gave the neighbours equal weights"
_BY_COUNT = "divided by the number of neighbours, not the sum of the similarities"

WEIGHTED = Formula(
    "Weighted mean rating",
    "plain = sum(s * r) / sum(s)",
    symbols=_SYMBOLS | {"plain": r"\hat{r}"},
    where=_WHERE,
    mistakes=[Mistake(_UNWEIGHTED, "mean(r)"), Mistake(_BY_COUNT, "mean(s * r)")],
)
CENTRED = Formula(
    "Mean-centred prediction",
    "centred = own + sum(s * (r - m)) / sum(s)",
    symbols=_SYMBOLS | {"centred": r"\hat{r}_c", "own": "m"},
    where=_WHERE | {"m": "their mean rating", "own": "the user's own mean"},
    mistakes=[
        Mistake(_UNWEIGHTED, "own + mean(r - m)"),
        Mistake(_BY_COUNT, "own + mean(s * (r - m))"),
        Mistake("did not add the user's own mean back", "sum(s * (r - m)) / sum(s)"),
    ],
)

BY_SIZE = Mistake("ranked the similarities by size, ignoring the minus sign")
KEPT_UNRATED = Mistake("kept a user who has not rated the item")


@dataclass(frozen=True)
class User:
    similarity: Number
    mean: Number
    rating: Number | None
    """None if they have not rated the item."""


def neighbour_sets(
    users: Mapping[str, User], k: int
) -> tuple[frozenset[str], dict[Mistake, frozenset[str]]]:
    """The right neighbours, and those that each mistake gives."""
    ranked = sorted(users, key=lambda name: -users[name].similarity)
    rated = [name for name in ranked if users[name].rating is not None]
    by_size = sorted(rated, key=lambda name: -size(users[name].similarity))
    mistaken = {BY_SIZE: frozenset(by_size[:k]), KEPT_UNRATED: frozenset(ranked[:k])}
    return frozenset(rated[:k]), mistaken


def raters(users: Mapping[str, User], among: frozenset[str]) -> list[User]:
    return [user for name, user in users.items() if name in among and user.rating is not None]


def predict(work: Working, users: Mapping[str, User], own_mean: Number, k: int) -> None:
    """The decision on the `neighbours`, and steps `plain` and `centred`."""
    nearest, mistaken = neighbour_sets(users, k)
    work.say("Set aside anyone who has not rated the item, and rank the rest by similarity.")
    neighbours = work.decide(
        "neighbours",
        nearest,
        among=users,
        label="Neighbours",
        because="they have the highest similarities of those who gave a rating",
        mistakes=mistaken,
    )
    # A student who keeps a user with no rating can only go on without them.
    used = raters(users, neighbours)
    if not used:
        raise Degenerate("none of the neighbours has rated the item")
    weigh(work, used, own_mean)


def weigh(work: Working, used: Sequence[User], own_mean: Number) -> tuple[Number, Number]:
    """Steps `plain` and `centred`, from neighbours who have all rated the item."""
    s, r = [user.similarity for user in used], [user.rating or 0 for user in used]
    plain = work.step(WEIGHTED, s=s, r=r)
    return plain, work.step(CENTRED, own=own_mean, s=s, r=r, m=[user.mean for user in used])
