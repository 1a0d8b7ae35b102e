"""How well a row sits in its cluster: Rousseeuw's silhouette, from −1 to 1.

A row's distance to itself is not counted, and a row that is alone in its cluster scores 0.
`table` scores every row of a user's table.
"""

from collections.abc import Mapping, Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

MEAN_DISTANCE = Formula(
    "Mean distance to a cluster",
    "D = sum(d) / m",
    symbols={"D": r"\bar{d}", "d": "d_i"},
    where={"d": "the row's distance to member $i$", "m": "the number of members, less the row"},
)
NEAREST = Formula(
    "Mean distance to the nearest other cluster",
    "b = min(D)",
    symbols={"D": r"\bar{d}_j"},
    mistakes=[
        Mistake("took the farther of the other clusters", "max(D)"),
        Mistake("averaged over the members of all the other clusters", "pooled"),
        Mistake("took the nearest single member of another cluster", "closest"),
    ],
)
SILHOUETTE = Formula(
    "Silhouette",
    "s = (b - a) / max(a, b)",
    where={
        "s": "a row's silhouette",
        "a": "the mean distance to the rest of its own cluster",
        "b": "the least mean distance to another cluster",
    },
    mistakes=[
        Mistake("subtracted b from a", "(a - b) / max(a, b)"),
        Mistake("divided by the smaller of a and b", "(b - a) / min(a, b)"),
        Mistake("divided by a + b", "(b - a) / (a + b)"),
    ],
)

_COUNTS_ITSELF = Mistake("counted its distance of 0 from itself", "sum(d) / (m + 1)")
_NO_MEAN = Mistake("added the distances within its cluster, but did not divide", "sum(d)")


def of_row(work: Working, own: Sequence[Number], others: Mapping[str, Sequence[Number]]) -> Number:
    """Steps `D:own`, `b` and `s`, from a row's distances within its cluster and to each other."""
    a = work.step(
        MEAN_DISTANCE,
        of="own",
        label="Mean distance within its own cluster",
        symbols={"D": "a"},
        mistakes=[_COUNTS_ITSELF, _NO_MEAN],
        d=own,
        m=len(own),
    )
    means = [
        work.step(
            MEAN_DISTANCE, of=f"to:{name}", label=f"Mean distance to cluster {name}", d=d, m=len(d)
        )
        for name, d in others.items()
    ]
    outside = [d for distances in others.values() for d in distances]
    b = work.step(NEAREST, D=means, pooled=sum(outside) / len(outside), closest=min(outside))
    return work.step(SILHOUETTE, a=a, b=b)
