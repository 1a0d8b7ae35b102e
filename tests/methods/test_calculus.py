import pytest

from quizsmith import Degenerate, Working
from quizsmith.methods import calculus, minimum
from quizsmith.questions.contract.retype import false_claim
from quizsmith.working.expression import evaluate, parse


def test_the_course_quadratic_is_least_at_one():
    assert minimum.least(Working(), ((1, 2), (-2, 1), (-1, 0))) == (1, -2)


@pytest.mark.parametrize("terms", [((-1, 2), (2, 1)), ((1, 2), (2, 1))])
def test_a_peak_or_an_edge_is_not_a_minimum(terms):
    with pytest.raises(Degenerate):
        minimum.least(Working(), terms)


def test_calculus_gives_formulas_that_can_be_read_again():
    assert calculus.polynomial([(-1, 2), (0, 1), (8, -1), (-3, 0)]) == "- x^2 + 8/x - 3"
    assert calculus.derivative("x * ln(x)") == "ln(x) + 1"
    assert calculus.antiderivative("x * (6 - x)") == "3*x^2 - x^3/3"
    assert calculus.roots("4 - 100/x^2") == (-5, 5)
    assert calculus.typeset("-S + n") == "n - S"


def test_trigonometry_is_evaluated_printed_and_retyped():
    assert evaluate(parse("sin(0) + cos(0) + tan(0)"), {}) == 1
    assert calculus.typeset("tan(1)") == r"\tan(1)"
    assert false_claim(r"\tan(1) \approx 1.557") is None
    assert false_claim(r"\sin(1) \approx 0.540")
