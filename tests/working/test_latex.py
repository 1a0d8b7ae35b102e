from fractions import Fraction

import pytest
from hypothesis import given, reject

from quizsmith import Degenerate, Formula, Working
from quizsmith.questions.contract.retype import false_claim
from quizsmith.working.expression import parse
from quizsmith.working.writeup.latex import filled, latex
from quizsmith.working.writeup.precision import Precision
from quizsmith.working.writeup.steps import write_up
from trees import formulas, inputs


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        ("x^2", "(-4)^{2}"),
        ("3 - x", "3 - (-4)"),
        ("3 + x", "3 - 4"),
        ("3 + x * 2", r"3 - 4 \times 2"),
        ("3 + x^2", "3 + (-4)^{2}"),
        ("2 * x", r"2 \times (-4)"),
        ("-x", "-(-4)"),
        ("1 - (2 + 3)", "1 - (2 + 3)"),
        ("exp(-x / 2)", "e^{-(-4)/2}"),
        ("(1 / 2) / (3 / x)", r"\frac{1/2}{3/(-4)}"),
        ("sum(v - 1)", "(1 - 1) + (-2 - 1)"),
        ("sum(v^2)", "1^{2} + (-2)^{2}"),
    ],
)
def test_negative_numbers_get_brackets_where_they_need_them(formula, printed):
    assert latex(filled(parse(formula), {"x": "−4", "v": ["1", "−2"]}), {}) == printed


@given(formulas, formulas, inputs)
def test_every_line_of_a_chain_is_true_as_printed(first, second, decimals):
    values = {name: Fraction(value) for name, value in decimals.items()}
    work = Working()
    try:
        values["a"] = work.step(Formula("First", f"u = ({first}) / 7"), **values)
        work.step(Formula("Second", f"v = {second}"), **values)
    except Degenerate:
        reject()
    for step in write_up(work, Precision(work, {}), {}):
        assert false_claim(" ".join(step.line[1:]), must_read=True) is None


def test_an_intermediate_gets_more_digits_when_a_later_line_needs_them():
    work = Working()
    root = work.step(Formula("Root", "r = sqrt(x)"), x=10011)
    work.step(Formula("Excess", "e = r - 100"), r=root)
    first, second = write_up(work, Precision(work, {}), {})
    assert first.line[-1] == r"\approx 100.05498"
    assert second.line[-1] == r"\approx 0.05498"


def test_a_surd_is_simplified_on_the_way():
    work = Working()
    work.step(Formula("Distance", "d = sqrt(sum(x^2))"), x=[6, 6])
    (step,) = write_up(work, Precision(work, {}), {})
    assert step.line[-3:] == (r"= \sqrt{72}", r"= 6 \sqrt{2}", r"\approx 8.485")
