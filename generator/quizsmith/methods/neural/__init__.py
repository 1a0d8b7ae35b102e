"""Small, fully connected networks. Hidden units are ReLU, and every unit but an input has a bias.

A gradient step is on one row, with the loss ½(ŷ − y)².
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from quizsmith.methods.logistic import PROBABILITY
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

_STEP = {
    "yhat": r"\hat{y}",
    "gv": r"\frac{\partial L}{\partial v}",
    "gw": r"\frac{\partial L}{\partial w}",
    "rate": r"\eta",
    "new": "w'",
}
_SIGN = "used y − ŷ for ŷ − y"
_DOUBLED = "left the half out of the loss"

WEIGHTED_SUM = Formula(
    "Weighted sum",
    "z = b + sum(w * x)",
    symbols={"w": "w_i", "x": "x_i"},
    where={"b": "the unit's bias", "x": "its inputs", "w": "their weights"},
    mistakes=[Mistake("left out the biases", "sum(w * x)")],
)
RELU = Formula(
    "ReLU", "h = max(0, z)", mistakes=[Mistake("passed a negative sum on, with no ReLU", "z")]
)
OUTPUT_SUM = Formula(
    "Weighted sum at the output",
    "z = b + sum(w * h)",
    symbols={"w": "w_j", "h": "h_j"},
    mistakes=[
        Mistake("left out the biases", "sum(w * h)"),
        Mistake("left out the output unit's bias", "sum(w * h)"),
    ],
)
INPUTS = Formula(
    "Input units",
    "inputs = numeric + levels",
    symbols={name: rf"\text{{{name}}}" for name in ("inputs", "numeric", "levels")},
    mistakes=[
        Mistake("gave the categorical predictor a single input", "numeric + 1"),
        Mistake("dropped a baseline level, as in regression", "numeric + levels - 1"),
    ],
)
LAYER = Formula(
    "Parameters of a layer",
    "P = (m + 1) * k",
    where={"P": "parameters of a layer", "k": "its units", "m": "units in the layer before"},
    mistakes=[
        Mistake("left out the biases", "m * k"),
        Mistake("gave each layer one bias, not one for each unit", "m * k + 1"),
    ],
)
ALL_LAYERS = Formula("Parameters in all", "total = sum(P)", symbols={"total": "P", "P": "P_j"})
ONE_MORE = Formula(
    "Weights in, a bias, and weights out",
    "extra = before + 1 + after",
    symbols={
        "extra": r"\text{extra}",
        "before": r"\text{units before}",
        "after": r"\text{units after}",
    },
    mistakes=[
        Mistake("left out the biases", "before + after"),
        Mistake("left out the weights that leave the new unit", "before + 1"),
    ],
)
HIDDEN_SUM = Formula(
    "Weighted sum at the hidden unit",
    "z = b + w * x",
    mistakes=[Mistake("left out the biases", "w * x")],
)
PREDICTION = Formula(
    "Prediction",
    "yhat = c + v * h",
    symbols=_STEP,
    mistakes=[
        Mistake("left out the biases", "v * h"),
        Mistake("left out the output unit's bias", "v * h"),
    ],
)
OUTER_GRADIENT = Formula(
    "Gradient for the output weight",
    "gv = (yhat - y) * h",
    symbols=_STEP,
    where={"yhat": "prediction", "y": "actual value", "h": "hidden unit's output"},
    mistakes=[
        Mistake(_SIGN, "(y - yhat) * h"),
        Mistake(_DOUBLED, "2 * (yhat - y) * h"),
        Mistake("multiplied by the network's input, not the hidden output", "(yhat - y) * x"),
    ],
)
INNER_GRADIENT = Formula(
    "Gradient for the hidden weight",
    "gw = (yhat - y) * v * x",
    symbols=_STEP,
    where={"x": "input", "v": "weight from hidden to output"},
    mistakes=[
        Mistake(_SIGN, "(y - yhat) * v * x"),
        Mistake(_DOUBLED, "2 * (yhat - y) * v * x"),
        Mistake("left the output weight out of the chain", "(yhat - y) * x"),
    ],
)
DESCENT = Formula(
    "Updated weight",
    "new = w - rate * gw",
    symbols=_STEP,
    where={"w": "weight from input to hidden", "rate": "learning rate"},
    mistakes=[
        Mistake("stepped up the gradient, not down it", "w + rate * gw"),
        Mistake("left out the learning rate", "w - gw"),
    ],
)


@dataclass(frozen=True)
class Unit:
    bias: Number
    weights: Sequence[Number]
    """One for each unit of the layer before."""


def forward(work: Working, x: Sequence[Number], hidden: Sequence[Unit], output: Unit) -> None:
    """Step `z:N` for each hidden unit, from 1; then `z` and `p` of a sigmoid output."""
    sums = [
        work.step(
            WEIGHTED_SUM,
            of=str(number),
            label=f"Weighted sum at $h_{number}$",
            symbols={"z": f"z_{number}"},
            b=unit.bias,
            w=unit.weights,
            x=x,
        )
        for number, unit in enumerate(hidden, start=1)
    ]
    outputs = work.column(RELU, z=sums)
    names = (f"$h_{number}$" for number in range(1, len(hidden) + 1))
    work.table(["Unit", *names], [["Sum, $z$", *sums], [r"Output, $\max(0, z)$", *outputs]])
    z = work.step(OUTPUT_SUM, b=output.bias, w=output.weights, h=outputs)
    work.step(PROBABILITY, label="Sigmoid", z=z)


def count_parameters(work: Working, numeric: int, levels: int, layers: Sequence[int]) -> None:
    """Steps `inputs`, `P:N` for each layer after the inputs, `total`, and `extra`.

    One categorical predictor has an input for each of its `levels`. `extra` is what one more unit
    in the first hidden layer would add.
    """
    inputs = work.step(INPUTS, numeric=numeric, levels=levels)
    counts = [
        work.step(
            LAYER,
            of=str(number),
            label="Output layer" if number == len(layers) else f"Hidden layer {number}",
            symbols={"P": f"P_{number}"},
            m=before,
            k=units,
        )
        for number, (before, units) in enumerate(pairwise([inputs, *layers]), start=1)
    ]
    no_output = Mistake("left out the output layer", "sum(hidden)")
    work.step(ALL_LAYERS, mistakes=[no_output], P=counts, hidden=counts[:-1])
    work.step(ONE_MORE, before=inputs, after=layers[1])


def gradient_step(
    work: Working, x: Number, y: Number, hidden: Unit, output: Unit, rate: Number
) -> None:
    """Steps `yhat`, `gv`, `gw` and `new`, for one input, one hidden unit and a linear output.

    The hidden unit's weighted sum must be positive.
    """
    (w,), (v,) = hidden.weights, output.weights
    z = work.step(HIDDEN_SUM, b=hidden.bias, w=w, x=x)
    work.say("The sum is positive, so $h = z$, and the slope of the ReLU there is 1.")
    yhat = work.step(PREDICTION, c=output.bias, v=v, h=z)
    work.say(r"The loss has slope $\hat{y} - y$. Multiply by each slope on the way to the weight.")
    work.step(OUTER_GRADIENT, yhat=yhat, y=y, h=z, x=x)
    gradient = work.step(INNER_GRADIENT, yhat=yhat, y=y, v=v, x=x)
    work.step(DESCENT, w=w, rate=rate, gw=gradient)
