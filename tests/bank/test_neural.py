import math
import re

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier, MLPRegressor

from printed import assert_answer, draws, numbers


def drawn_network(figure):
    """Each layer's weight matrix and biases, read from where the labels stand on the diagram."""
    biases = [label for label in figure.labels if label.text.startswith("bias")]
    units = [label.at for label in figure.labels if not label.boxed and label not in biases]
    columns = [
        sorted((at for at in units if at[0] == x), reverse=True)
        for x in sorted({x for x, _ in units})
    ]

    def weight(start, end):
        (label,) = (
            label
            for label in figure.labels
            if label.boxed
            and math.dist(start, label.at) + math.dist(label.at, end) < math.dist(start, end) + 1e-4
        )
        return numbers(label.text)[0]

    def bias(unit):
        return numbers(min(biases, key=lambda label: math.dist(label.at, unit)).text)[0]

    inputs, hidden, output = columns
    weights = [
        np.array([[weight(start, end) for end in ends] for start in starts])
        for starts, ends in ((inputs, hidden), (hidden, output))
    ]
    return weights, [np.array([bias(unit) for unit in layer]) for layer in (hidden, output)]


def value(symbol, text):
    return numbers(re.search(rf"\${re.escape(symbol)} = (.*?)\$", text)[1])[0]


def test_a_forward_pass_agrees_with_scikit_learn():
    network = MLPClassifier((3,), random_state=0).partial_fit([[0, 0]], [0], classes=[0, 1])
    for question in draws("neural.forward-pass"):
        network.coefs_, network.intercepts_ = drawn_network(question.figures[0])
        x = [value(symbol, question.prompt) for symbol in ("x_1", "x_2")]
        first, last, probability, _ = question.parts
        sums = x @ network.coefs_[0] + network.intercepts_[0]
        ((against, p),) = network.predict_proba([x])
        assert (sums < 0).sum() == 1
        assert_answer(first, sums[0])
        assert_answer(last, math.log(p / against))
        assert_answer(probability, p)


def test_the_parameters_are_as_many_as_scikit_learn_fits():
    def counts(inputs, hidden, outputs):
        network = MLPClassifier(hidden, random_state=0)
        network.partial_fit(np.zeros((1, inputs)), [0], classes=range(outputs))
        return [w.size + b.size for w, b in zip(network.coefs_, network.intercepts_, strict=True)]

    for question in draws("neural.count-weights"):
        outputs, numeric, levels, first, second = map(int, numbers(question.prompt))
        inputs, layer, total, extra = question.parts
        fitted = counts(numeric + levels, (first, second), outputs)
        wider = counts(numeric + levels, (first + 1, second), outputs)
        assert_answer(inputs, numeric + levels)
        assert_answer(layer, fitted[0])
        assert_answer(total, sum(fitted))
        assert_answer(extra, sum(wider) - sum(fitted))


def test_a_gradient_step_agrees_with_scikit_learn():
    for question in draws("neural.gradient-step"):
        x, y, rate = (value(symbol, question.prompt) for symbol in ("x", "y", r"\eta"))
        network = MLPRegressor(
            hidden_layer_sizes=(1,), solver="sgd", alpha=0, momentum=0, learning_rate_init=rate
        ).partial_fit([[0]], [0])
        network.coefs_, network.intercepts_ = drawn_network(question.figures[0])
        w, v = (layer.item() for layer in network.coefs_)
        prediction, by_v, by_w, updated = question.parts
        assert_answer(prediction, *network.predict([[x]]))
        new_w, new_v = (layer.item() for layer in network.partial_fit([[x]], [y]).coefs_)
        assert_answer(by_v, (v - new_v) / rate)
        assert_answer(by_w, (w - new_w) / rate)
        assert_answer(updated, new_w)
        assert (network.predict([[x]])[0] - y) ** 2 < (prediction.answer - y) ** 2
        for slip in (m for m in updated.mistakes if "stepped up" in m.name):
            assert slip.answer == pytest.approx(2 * w - new_w, abs=0.00051)
