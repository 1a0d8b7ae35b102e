"""The curse of dimensionality: how wide a box must be to hold some of the rows.

The predictors are independent and uniform. A box covers the same share of each one's range, and
lies wholly within those ranges.
"""

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

_LINEAR = "multiplied the share of each range by p, in place of raising it to p"
_ONE_PREDICTOR = "took the share of each range to be the share of the rows"

SHARE_WANTED = Formula("Share of the rows wanted", "f = k / n")
SIDE = Formula(
    "Share of each range",
    "w = root(f, p)",
    where={"w": "share of each range", "f": "share of the rows in the box", "p": "predictors"},
    mistakes=[
        Mistake(_ONE_PREDICTOR, "f"),
        Mistake("took the square root, whatever the number of predictors", "sqrt(f)"),
        Mistake("multiplied by p in place of taking the root", "f * p"),
    ],
)
SHARE_HELD = Formula(
    "Share of the rows in the narrow box",
    "f = w^p",
    mistakes=[Mistake(_ONE_PREDICTOR, "w"), Mistake(_LINEAR, "w * p")],
)
ROWS_NEEDED = Formula(
    "Rows needed",
    "n = k / f",
    where={"n": "all rows", "k": "rows in the box", "f": "share of the rows in the box"},
    mistakes=[
        Mistake("found the rows needed for one neighbour only", "1 / f"),
        Mistake("scaled up all the present rows, not the neighbours wanted", "present / f"),
    ],
)


def side(work: Working, k: int, n: int, p: int) -> Number:
    """Steps `f` and `w`: the share of each range that holds `k` of `n` rows, on average."""
    return work.step(SIDE, f=work.step(SHARE_WANTED, k=k, n=n), p=p)


def rows_needed(work: Working, k: int, present: int, width: Number, p: int) -> Number:
    """Step `n`: the rows needed, in place of those `present`, for a box of `width` to hold `k`."""
    share = work.step(SHARE_HELD, of="narrow", label=SHARE_HELD.title, w=width, p=p)
    return work.step(ROWS_NEEDED, k=k, f=share, present=present)
