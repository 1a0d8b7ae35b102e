import re

import pytest

from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.output.pdf.maths_html import maths_html
from quizsmith.output.text.maths_text import maths_text
from quizsmith.runtime.errors import InputError
from quizsmith.working.text import plain


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a + b}{2}", "(a + b) / 2"),
        (r"\frac{1}{2} x", "(1 / 2)x"),
        (r"\frac{1}{2a}", "1 / (2a)"),
        (r"\frac{\frac{a}{b}}{c}", "(a / b) / c"),
        (r"\frac{a}{\frac{b}{c}}", "a / (b / c)"),
        (r"\frac{-a + b}{c}", "(−a + b) / c"),
        (r"\sqrt{x_1^2 + 4}", "√(x₁² + 4)"),
        (r"\sqrt[3]{27}", "∛27"),
        (r"e^{-0.5}", "e^(−0.5)"),
        (r"3 - (-4)", "3 − (−4)"),
        (r"\left|-3\right| + |2|", "|−3| + |2|"),
        (r"\hat{y} = -2", "y\u0302 = −2"),
        (r"x_{\min} - 1", "x_min − 1"),
        (r"a - \frac{-5}{2}", "a − (−5 / 2)"),
        (r"2\ln(n)", "2 ln(n)"),
        (r"\overline{x+y}", "x̅ ̅+̅ ̅y̅"),
        (r"\overline{x}^2 - \overline{x^2}", "x\u0304² − x̅²̅"),
        (r"\vec{v} + \dot{x}", "v\u20d7 + x\u0307"),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "a = b; c = d"),
        (r"a = b \\ c = d", "a = b; c = d"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}^{-1}", "(1  2; 3  4)⁻¹"),
        (r"5% + 1 \not= 2", "5% + 1 ≠ 2"),
        (r"H_0: \mu = 5", "H₀ : μ = 5"),
    ],
)
def test_terminal_maths_keeps_its_meaning_on_one_line(latex, text):
    assert maths_text(latex) == text


def test_formulas_of_one_shape_keep_their_own_numbers():
    for latex, digits in [(r"\frac{1.5}{7070001}", "1.57070001"), (r"\frac{8}{9}", "89")]:
        assert re.sub("<[^>]*>", "", maths_html(latex, 40)) == digits


@pytest.mark.parametrize("latex", [r"\nosuch{x}", r"\frac{1}", r"\left( x", "x^"])
def test_maths_that_cannot_be_set_is_refused_as_it_was_typed(latex):
    with pytest.raises(InputError, match=re.escape(latex)):
        maths_html(latex, 40)


@pytest.mark.parametrize(
    ("latex", "html"),
    [
        (r"\overline{1+2}", '<span class="overline">1\xa0+\xa02</span>'),
        (r"\begin{aligned} 1 &= 2 \end{aligned}", '<span class="to-right">1</span>'),
        (r"\begin{cases} 1 & 2 \\ 3 \end{cases}", '<span class="fence tall2">{</span>'),
        (r"\hat{\mathbf{y}}", "ˆ</span><b>y</b>"),
    ],
)
def test_a_page_draws_bars_columns_and_braces(latex, html):
    assert html in maths_html(latex, 40)


def test_money_is_not_maths():
    assert ForPrint(40).inline("It costs $5 or $6.") == "It costs $5 or $6."


def test_a_users_text_stays_text():
    assert (
        ForPrint(40).inline(plain("<b>*x*</b> $y$ ![a](b)")) == "&lt;b&gt;*x*&lt;/b&gt; $y$ ![a](b)"
    )
