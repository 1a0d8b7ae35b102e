"""What a crib sheet says of neural networks."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import logistic, neural


def one_unit(work: Working) -> None:
    work.step(logistic.PROBABILITY, z=work.step(neural.WEIGHTED_SUM, b=1, w=[2, -1], x=[3, 5]))


def one_step(work: Working) -> None:
    gradient = work.step(neural.INNER_GRADIENT, yhat=5, y=4, v=2, x=3)
    work.step(neural.DESCENT, w=1, rate=Exact(1, 10), gw=gradient)


FORWARD = Crib(
    "Forward pass",
    questions=["neural.forward-pass"],
    formulas=[neural.WEIGHTED_SUM, logistic.PROBABILITY],
    use=r"layer by layer. A ReLU unit passes on $\max(0, z)$; a sigmoid gives $p$.",
    trap="add each bias. With no ReLU, the layers make one linear model.",
    example=Example("A sigmoid unit has bias 1, weights 2 and −1, and inputs 3 and 5.", one_unit),
)
PARAMETERS = Crib(
    "Counting parameters",
    questions=["neural.count-weights"],
    formulas=[neural.LAYER],
    use="for each hidden layer and the output layer, and add. One-hot: an input for each level.",
    trap="inputs have no bias. A new unit has weights in, a bias, and weights out.",
    example=Example(
        "A layer of 3 units follows 4 inputs.", lambda work: work.step(neural.LAYER, m=4, k=3)
    ),
)
DESCENT = Crib(
    "Gradient descent",
    questions=["neural.gradient-step"],
    formulas=[neural.OUTER_GRADIENT, neural.INNER_GRADIENT, neural.DESCENT],
    use=r"for the loss $L = \frac{1}{2}(\hat{y} - y)^2$, after a forward pass.",
    trap="subtract the gradient. If the ReLU gives 0, both gradients are 0.",
    example=Example(
        "Input 3, weights $w = 1$ and $v = 2$, prediction 5, actual 4, learning rate 0.1.", one_step
    ),
)
TRAINING = Crib(
    "Choosing and training a network",
    questions=["neural.concepts"],
    facts="""
    Output: linear for a number, a sigmoid for each yes or no, softmax for one class of several.
    Scale the inputs; start from random weights. An epoch is one pass through the rows. Too large a
    learning rate overshoots. Against overfitting: early stopping, weight decay, dropout (in
    training only), more rows.
    """,
)
