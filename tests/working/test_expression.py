from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, reject

from quizsmith.working.arrays import evaluate_arrays
from quizsmith.working.expression import ExpressionError, evaluate, parse
from quizsmith.working.numbers import Degenerate
from trees import formulas, inputs


@given(formulas, inputs)
def test_values_agree_with_sympy(formula, decimals):
    values = {name: Fraction(value) for name, value in decimals.items()}
    try:
        ours = evaluate(parse(formula), values)
    except Degenerate:
        reject()
    theirs = sympy.sympify(
        formula, {n: sympy.Rational(v) for n, v in values.items()}, rational=True
    )
    if isinstance(ours, float):
        assert ours == pytest.approx(float(theirs), abs=1e-9)
    else:
        assert sympy.Rational(ours) == theirs


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("(1 + 2) / 2", Fraction(3, 2)),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("sqrt(6.25)", Fraction(5, 2)),
        ("root(216, 3)", 6),
        ("8^(-1/3)", Fraction(1, 2)),
        ("log2(1/8)", -3),
        ("-2^2", -4),
    ],
)
def test_rational_work_stays_exact(formula, value):
    result = evaluate(parse(formula), {})
    assert result == value
    assert not isinstance(result, float)


@pytest.mark.parametrize("formula", ["1/0", "sqrt(-1)", "ln(0)", "9^9^9", "(-8)^0.5", "0^-1"])
def test_undefined_arithmetic_is_degenerate(formula):
    with pytest.raises(Degenerate):
        evaluate(parse(formula), {})


@pytest.mark.parametrize("text", ["__import__('os')", "a.b", "[1]", "2x", "'a'", "sqrt(1, 2)", ""])
def test_only_arithmetic_is_read(text):
    with pytest.raises(ExpressionError):
        parse(text)


def test_lists_and_arrays_agree_with_numpy():
    x, y = [1, 4, -2], [3, 0, 5]
    tree = parse("sqrt(sum((x - y)^2))")
    expected = np.linalg.norm(np.subtract(x, y))
    assert evaluate(tree, {"x": x, "y": y}) == pytest.approx(expected)
    assert evaluate_arrays(tree, x=[x, y], y=y) == pytest.approx([expected, 0])


@pytest.mark.parametrize(("text", "value"), [("root(-8, 3)", -2), ("root(-1/32, 5)", -0.5)])
def test_a_negative_number_has_odd_roots(text, value):
    assert evaluate(parse(text), {}) == value
