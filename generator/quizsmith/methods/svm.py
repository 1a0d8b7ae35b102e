"""Using a fitted support vector machine. A point is called positive if f(x) is above 0.

The margin is the distance from the hyperplane to the nearest training point: half the band's width.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, size
from quizsmith.working.sheet import Working

Point = Sequence[Number]

_F = {"f": "f(x)"}
_NO_INTERCEPT = "left out the intercept"

SIDE = Formula(
    "Value at a point",
    "f = b0 + b1 * x1 + b2 * x2",
    symbols=_F,
    mistakes=[
        Mistake(_NO_INTERCEPT, "b1 * x1 + b2 * x2"),
        Mistake("swapped the two coordinates", "b0 + b1 * x2 + b2 * x1"),
    ],
)
MARGIN = Formula(
    "Margin",
    "M = abs(f) / sqrt(b1^2 + b2^2)",
    symbols=_F,
    where={
        "M": "margin",
        "f": "$b_0 + b_1 x_1 + b_2 x_2$ at a support vector",
        "b1": "the boundary's coefficients",
        "b2": "the boundary's coefficients",
    },
    mistakes=[
        Mistake("gave the band's full width", "2 * abs(f) / sqrt(b1^2 + b2^2)"),
        Mistake("did not divide by the length of the coefficients", "abs(f)"),
        Mistake("left out the square root", "abs(f) / (b1^2 + b2^2)"),
        Mistake("took f to be ±1 at the support vectors", "1 / sqrt(b1^2 + b2^2)"),
    ],
)
SLACK = Formula(
    "Slack",
    "xi = max(0, 1 - y * f)",
    symbols=_F | {"xi": r"\xi"},
    where={"xi": "a point's slack", "y": "its class, 1 or −1", "f": "$b_0 + b_1 x_1 + b_2 x_2$"},
    mistakes=[
        Mistake("measured from the boundary, not from the edge of the band", "abs(f)"),
        Mistake("took a misclassified point to be on its own side", "max(0, 1 - abs(f))"),
    ],
)
OBJECTIVE = Formula(
    "Soft-margin objective",
    "objective = (b1^2 + b2^2) / 2 + C * sum(xi)",
    symbols={"xi": r"\xi"},
    where={"b1": "slopes", "b2": "slopes", "C": "the cost of a unit of slack"},
    mistakes=[
        Mistake("gave only the cost of the slack", "C * sum(xi)"),
        Mistake("did not multiply the slack by the cost", "(b1^2 + b2^2) / 2 + sum(xi)"),
        Mistake("charged only for misclassified points", "(b1^2 + b2^2) / 2 + C * wrong_side"),
    ],
)
SQUARED_DISTANCE = Formula(
    "Squared distance",
    "D = sum((x - s)^2)",
    symbols={"x": "x_j", "s": "s_j"},
    mistakes=[Mistake("used the distance, not its square", "sqrt(sum((x - s)^2))")],
)
RADIAL = Formula(
    "Radial kernel",
    "K = exp(-gamma * D)",
    where={"gamma": "how fast likeness fades", "D": "squared distance between two points"},
    mistakes=[Mistake("dropped the minus sign in the exponent", "exp(gamma * D)")],
)
KERNEL_SUM = Formula(
    "Weighted sum of the kernels",
    "f = b0 + sum(weight * K)",
    symbols=_F | {"weight": r"\alpha_i y_i", "K": "K_i"},
    mistakes=[
        Mistake(_NO_INTERCEPT, "sum(weight * K)"),
        Mistake("left out the classes' signs", "b0 + sum(abs(weight) * K)"),
    ],
)
POLYNOMIAL = Formula(
    "Polynomial kernel",
    "K = (1 + u1 * v1 + u2 * v2)^d",
    where={
        "u1": "one point",
        "u2": "one point",
        "v1": "the other",
        "v2": "the other",
        "d": "degree",
    },
    mistakes=[
        Mistake("left out the 1", "(u1 * v1 + u2 * v2)^d"),
        Mistake("added the 1 after taking the power", "1 + (u1 * v1 + u2 * v2)^d"),
    ],
)


@dataclass(frozen=True)
class Machine:
    """A fit with the radial kernel. A support vector's weight is its α times its class, ±1."""

    vectors: Mapping[str, Point]
    weights: Sequence[Number]
    intercept: Number
    gamma: Number


def hyperplane(
    work: Working,
    coefficients: Sequence[Number],
    training: Mapping[str, Point],
    new: Point,
    classes: Sequence[str],
) -> None:
    """Steps `f` and `class` for `new`, then `support` and `M`. The positive class comes first."""
    b0, b1, b2 = coefficients
    x1, x2 = new
    f = work.step(SIDE, label="Value at the new point", b0=b0, b1=b1, b2=b2, x1=x1, x2=x2)
    _side(work, f, classes)
    values = {name: b0 + b1 * x1 + b2 * x2 for name, (x1, x2) in training.items()}
    work.table(
        ["Point", *training],
        [
            ["$x_1$", *(point[0] for point in training.values())],
            ["$x_2$", *(point[1] for point in training.values())],
            ["$f(x)$", *values.values()],
        ],
    )
    least = min(map(size, values.values()))
    nearest = frozenset(name for name, f in values.items() if size(f) == least)
    extremes = min(values.values()), max(values.values())
    work.decide(
        "support",
        nearest,
        among=training,
        label="Support vectors",
        because="they lie nearest the hyperplane: $|f(x)|$ is least there",
        mistakes={
            Mistake("took each class's farthest points"): frozenset(
                name for name, f in values.items() if f in extremes
            ),
            Mistake("looked only on the positive side"): frozenset(
                name for name in nearest if values[name] > 0
            ),
        },
    )
    work.step(MARGIN, f=least, b1=b1, b2=b2)


def soft_margin(
    work: Working,
    coefficients: Sequence[Number],
    training: Mapping[str, tuple[Point, int]],
    asked: str,
    cost: Number,
) -> None:
    """Steps `xi:name` for `asked` and for each point with slack, `support` and `objective`.

    A training point comes with its class, ±1. The band's edges are f(x) = ±1, and every point on
    its own edge counts as a support vector.
    """
    b0, b1, b2 = coefficients
    margins = {name: y * (b0 + b1 * x1 + b2 * x2) for name, ((x1, x2), y) in training.items()}

    def slack(name: str) -> Number:
        (x1, x2), y = training[name]
        f = work.step(SIDE, of=name, label=f"Value at {name}", b0=b0, b1=b1, b2=b2, x1=x1, x2=x2)
        return work.step(SLACK, of=name, label=f"Slack of {name}", y=y, f=f)

    slacks = {asked: slack(asked)}
    on_edge = frozenset(name for name, margin in margins.items() if margin == 1)
    short = frozenset(name for name, margin in margins.items() if margin < 1)
    misclassified = frozenset(name for name in short if margins[name] < 0)
    work.decide(
        "support",
        on_edge | short,
        among=training,
        label="Support vectors",
        because="each lies on its own class's edge of the band, or on the wrong side of that edge",
        mistakes={
            Mistake("took only the points on an edge, as for a hard margin"): on_edge,
            Mistake("left out the points on an edge"): short,
            Mistake("left out the misclassified points"): on_edge | (short - misclassified),
        },
    )
    slacks |= {name: slack(name) for name in sorted(short - {asked})}
    work.say("Every other point has no slack.")
    work.step(
        OBJECTIVE,
        b1=b1,
        b2=b2,
        C=cost,
        xi=list(slacks.values()),
        wrong_side=sum(slacks[name] for name in misclassified),
    )


def kernels(
    work: Working, machine: Machine, new: Point, classes: Sequence[str], degree: int
) -> None:
    """Steps `K:name` for each support vector, `f`, `class`, and `K:polynomial` for the first."""
    similarities = []
    for name, vector in machine.vectors.items():
        distance = work.step(SQUARED_DISTANCE, of=name, x=new, s=vector)
        similarities.append(work.step(RADIAL, of=name, gamma=machine.gamma, D=distance))
    f = work.step(KERNEL_SUM, b0=machine.intercept, weight=machine.weights, K=similarities)
    _side(work, f, classes)
    v1, v2 = next(iter(machine.vectors.values()))
    work.step(
        POLYNOMIAL,
        of="polynomial",
        label=POLYNOMIAL.title,
        u1=new[0],
        u2=new[1],
        v1=v1,
        v2=v2,
        d=degree,
    )


def _side(work: Working, f: Number, classes: Sequence[str]) -> None:
    positive, negative = classes
    work.compare(
        "class",
        f,
        0,
        above=positive,
        below=negative,
        label="Class",
        because=f"$f(x)$ is {'above' if f > 0 else 'below'} 0",
        mistakes={Mistake("read the sign the wrong way round"): negative if f > 0 else positive},
    )
