"""The Mahalanobis distance of a point from the mean of two correlated variables.

It is the distance itself. R's `mahalanobis` gives its square.
"""

from quizsmith.methods import scaling
from quizsmith.methods.distance import Point
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

MAHALANOBIS = Formula(
    "Mahalanobis distance",
    "D = sqrt((z1^2 - 2 * r * z1 * z2 + z2^2) / (1 - r^2))",
    symbols={"z1": "z_1", "z2": "z_2"},
    where={
        "D": "distance from the mean",
        "z1": "a row's z-scores",
        "z2": "a row's z-scores",
        "r": "correlation",
    },
    mistakes=[
        Mistake("left out the square root", "(z1^2 - 2 * r * z1 * z2 + z2^2) / (1 - r^2)"),
        Mistake(
            "got the sign of the middle term wrong",
            "sqrt((z1^2 + 2 * r * z1 * z2 + z2^2) / (1 - r^2))",
        ),
        Mistake("ignored the correlation", "sqrt(z1^2 + z2^2)"),
        Mistake("did not divide by 1 − r²", "sqrt(z1^2 - 2 * r * z1 * z2 + z2^2)"),
    ],
)


def mahalanobis(
    work: Working, point: Point, means: Point, sds: Point, r: Number, *, of: str
) -> Number:
    """Steps `z:OF:1`, `z:OF:2` and `D:OF`."""
    z1, z2 = (
        work.step(
            scaling.Z_SCORE,
            of=f"{of}:{place}",
            label=f"{word} z-score of {of}",
            symbols={"z": f"z_{place}"},
            x=point[place - 1],
            mean=means[place - 1],
            s=sds[place - 1],
        )
        for place, word in enumerate(("First", "Second"), start=1)
    )
    return work.step(MAHALANOBIS, of=of, z1=z1, z2=z2, r=r)
