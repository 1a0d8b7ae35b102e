from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizsmith.working import text
from quizsmith.working.numbers import exact, fixed, show


@pytest.mark.parametrize(
    ("value", "places", "printed"),
    [
        (774.9625, 3, "774.963"),
        (2.675, 2, "2.68"),
        (0.125, 2, "0.13"),
        (0.12499999999999999, 2, "0.13"),
        (-2.5, 0, "−3"),
        (-0.004, 2, "0.00"),
        (1, 4, "1.0000"),
        (1200000.0, 0, "1200000"),
        (1250, -2, "1300"),
    ],
)
def test_rounding_is_half_away_from_zero(value, places, printed):
    assert fixed(value, places) == printed


@given(st.decimals(-(10**6), 10**6, places=6), st.integers(0, 5))
def test_rounding_agrees_with_decimal(value, places):
    expected = value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    assert Decimal(fixed(Fraction(value), places).replace("−", "-")) == expected


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        (0.00003, "0.00003"),
        (1.2e6, "1200000"),
        (Fraction(1, 3), "0.3333"),
        (Fraction(17, 2), "8.5"),
        (125678.123456789, "125678"),
        (8.91238406e-23, "8.912 × 10⁻²³"),
    ],
)
def test_working_never_prints_a_false_zero_or_an_e(value, printed):
    assert show(value) == printed


def test_a_drawn_number_prints_as_a_decimal():
    assert f"{exact(-2.5)}" == "−2.5"


@pytest.mark.parametrize(
    ("coefficients", "printed"),
    [
        ((3, -2, 1, 0), "3 - 2x_1 + x_2"),
        ((0, -1, 0.5, 0), "-x_1 + 0.5x_2"),
        ((-1, 0, 0, 0), "-1"),
        ((0, 0, 0, 0), "0"),
    ],
)
def test_equations_have_no_idle_signs_ones_or_zeros(coefficients, printed):
    assert text.equation(zip(coefficients, ["", "x_1", "x_2", "x_3"], strict=True)) == printed


def test_a_list_cannot_be_read_as_thousands():
    assert text.listed([4, 7, 9]) == "4, 7 and 9"
    assert text.listed([125, 678, 9]) == "125; 678 and 9"


@pytest.mark.parametrize(("value", "places"), [(Fraction(1, 3), None), (2**0.5, None), (1.25, 1)])
def test_a_prompt_cannot_show_a_value_rounded(value, places):
    with pytest.raises(ValueError, match="cannot be printed in full"):
        text.given(value, places)
