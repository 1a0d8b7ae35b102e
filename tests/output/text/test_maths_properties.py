"""LaTeX, set as text and as HTML."""

import re
from fractions import Fraction
from html import unescape

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from quizsmith.output.pdf.maths_html import maths_html
from quizsmith.output.text.maths_text import maths_text
from quizsmith.runtime.errors import InputError

COMMANDS = "frac sqrt left right hat bar text sum binom mathbf quad hspace nosuch , \\"
TOKENS = [
    *"x12.{}{}^_()[]|&<'%#−= \\",
    *(f"\\{name}" for name in COMMANDS.split()),
    r"\begin{matrix}",
    r"\end{matrix}",
]


def joined(operands):
    def join(form, first, second):
        (a, x), (b, y) = first, second
        return {
            "fraction": (rf"\frac{{{a}}}{{{b}}}", x / y),
            "sum": (f"{a} + {b}", x + y),
            "product": (rf"\left({a}\right) \times ({b})", x * y),
        }[form]

    return st.builds(join, st.sampled_from(["fraction", "sum", "product"]), operands, operands)


numbers = st.decimals("0.1", 9999, places=1).map(lambda value: (str(value), Fraction(value)))
arithmetic = st.recursive(numbers, joined, max_leaves=6)
letters = st.characters(codec="ascii") | st.sampled_from("éæþŋπΣ王√∑")
junk = st.lists(st.sampled_from(TOKENS), max_size=10).map("".join) | st.text(letters, max_size=10)


@given(arithmetic)
def test_arithmetic_on_one_line_keeps_its_value(case):
    latex, value = case
    assert sympy.sympify(maths_text(latex).replace("×", "*"), rational=True) == value


@given(arithmetic)
def test_html_has_every_number_in_its_order(case):
    shown = unescape(re.sub("<[^>]*>", " ", maths_html(case[0], 40)))
    assert re.findall(r"[\d.]+", shown) == re.findall(r"[\d.]+", case[0])


@pytest.mark.parametrize("setter", [maths_text, lambda x: maths_html(x, 40)], ids=["text", "html"])
@given(junk)
def test_junk_is_set_or_refused(setter, latex):
    try:
        text = setter(latex)
    except InputError:
        return
    assert isinstance(text, str)


def test_a_letter_with_no_italic_form_stays_as_it_is():
    assert maths_html("Ð", 40) == "Ð"
