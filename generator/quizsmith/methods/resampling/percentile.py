"""A bootstrap percentile interval. Of B sorted estimates, quantile p has the rank (B + 1)p."""

from collections.abc import Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, show, size
from quizsmith.working.sheet import Working

REJECTED, KEPT = "Reject the claim", "Do not reject the claim"

_ONE_TAIL = "put the whole of the excluded share in each tail"
_RANK = Mistake("gave the rank, not the value there")
_WHERE = {"B": "resamples", "level": "confidence, such as 0.9"}

LOWER_RANK = Formula(
    "Rank of the lower limit",
    "r_L = (B + 1) * (1 - level) / 2",
    where=_WHERE,
    mistakes=[Mistake(_ONE_TAIL, "(B + 1) * (1 - level)")],
)
UPPER_RANK = Formula(
    "Rank of the upper limit",
    "r_U = (B + 1) * (1 + level) / 2",
    where=_WHERE,
    mistakes=[Mistake(_ONE_TAIL, "(B + 1) * level")],
)


def interval(work: Working, ranked: Sequence[Number], level: Number, claim: Number) -> None:
    """Steps `lower` and `upper`, from estimates in rising order, and the `verdict` on `claim`."""
    limits = {}
    for end, formula in (("lower", LOWER_RANK), ("upper", UPPER_RANK)):
        rank = work.step(formula, B=len(ranked), level=level)
        if rank != int(rank) or not 1 <= rank <= len(ranked):
            raise Degenerate("each limit falls on a whole rank")
        limits[end] = work.find(
            end,
            ranked[int(rank) - 1],
            label=f"{end.capitalize()} limit",
            how="The estimates that the interval leaves out are shared equally between the two "
            f"tails. Read the value at rank {show(rank)}",
            mistakes={_RANK: rank},
        )
    end = min(limits, key=lambda end: size(limits[end] - claim))
    is_over = limits[end] > claim
    above, below = (REJECTED, KEPT) if end == "lower" else (KEPT, REJECTED)
    right, wrong = (above, below) if is_over else (below, above)
    work.compare(
        "verdict",
        limits[end],
        claim,
        above=above,
        below=below,
        among=(REJECTED, KEPT),
        label="Decision",
        because=f"{show(claim)} lies {'outside' if right == REJECTED else 'inside'} the interval",
        mistakes={Mistake("took the interval to hold the values that are ruled out"): wrong},
    )
