import re

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit, logit

from printed import assert_answer, draws, numbers, picked


def coefficients(question):
    terms = question.prompt.split("$$")[1].partition("=")[2]
    return np.array(numbers(re.sub(r"([-+]) ", r"\1", terms)))


def model(question):
    """The coefficients and the threshold."""
    threshold = re.search(r"is above (0\.\d+)", question.prompt)[1]
    return coefficients(question), float(threshold)


def test_probability_agrees_with_scipy():
    for question in draws("logistic.probability"):
        b, threshold = model(question)
        z = b @ [1, *numbers(question.prompt)[-2:]]
        log_odds, p, called = question.parts
        assert_answer(log_odds, z)
        assert_answer(p, expit(z))
        assert abs(expit(z) - threshold) > 0.01
        is_positive = f"as {picked(called).lower()} (the positive" in question.prompt
        assert is_positive == (expit(z) > threshold)
        for slip in (m for m in p.mistakes if m.name.startswith("gave the odds")):
            assert slip.answer == pytest.approx(np.exp(z), abs=0.00051)


def test_odds_agree_with_the_model_at_two_points():
    for question in draws("logistic.odds"):
        _, b1, b2 = coefficients(question)
        factor, after, reading = question.parts
        before, rise = numbers(after.prompt)[:2]
        p = expit(logit(before) + b1 * rise)
        assert numbers(factor.prompt)[0] == rise
        assert_answer(factor, p / (1 - p) / (before / (1 - before)))
        assert_answer(after, p)
        true = {
            f"The log-odds {'rise' if b2 > 0 else 'fall'} by {abs(b2):.2f}",
            f"The odds are multiplied by about {np.exp(b2):.2f}",
        }
        assert true & set(reading.choices) == {picked(reading)}


def crossing(b, x2, threshold):
    return brentq(lambda x1: expit(b @ [1, x1, x2]) - threshold, -500, 500)


def test_the_boundary_is_where_the_probability_meets_the_threshold():
    for question in draws("logistic.boundary"):
        b, threshold = model(question)
        log_odds, place, move = question.parts
        x2 = numbers(place.prompt)[0]
        assert_answer(log_odds, logit(threshold))
        assert_answer(place, crossing(b, x2, threshold))
        is_raised = "raised" in move.prompt
        moved = crossing(b, x2, threshold + (0.1 if is_raised else -0.1))
        assert ("larger" in picked(move)) == (moved > crossing(b, x2, threshold))
        assert ("shrinks" in picked(move)) == is_raised
