from html import escape

import pytest

from quizsmith.output.html.for_browser import ForBrowser
from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.output.terminal.questions import inline
from quizsmith.output.text.markdown import formulas


@pytest.mark.parametrize(
    "text",
    [
        "df$age + df$height",
        "lm(df$y~df$x)$coef[1]$a",
        "cor(.$age, .$height)",
        "It costs $5 and df$age is 10, or $5-$10.",
        "Price ($) and cost ($/kg)",
        "Rated $, $$ or $$$",
        "=SUM($A1:$B2) + $C$3",
        "y ~ a*b*c",
        "2*3*4 and 2**3**4",
        "(a+b)*(c+d)*(e+f)",
        "t(X)%*%X%*%b",
        "snake_case_names and __init__",
        "The (___) is (___).",
        "x <- 1",
    ],
)
def test_code_and_prices_print_as_typed(text):
    assert inline(text).plain == text
    for writer in (ForPrint(40), ForBrowser()):
        assert writer.inline(text) == escape(text, quote=False)


@pytest.mark.parametrize(
    ("text", "maths"),
    [
        ("the $k$th, H$_0$, m$^2$ and $k-$means", ["k", "_0", "^2", "k-"]),
        ("df$age has mean ($\\mu$)", ["\\mu"]),
        ("It costs $5 ($x$ each), so $2x + 1$.", ["x", "2x + 1"]),
        ("$2 + k$th and $[0, 1)$", ["2 + k", "[0, 1)"]),
        ("So $$a = b$$ holds.", ["a = b"]),
        ("$5 for `df$x`, or \\$y\\$", []),
    ],
)
def test_maths_is_found_among_them(text, maths):
    assert formulas(text) == maths


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("the *k*th *p*-value", "the <i>k</i>th <i>p</i>-value"),
        ("**not** a*b, (*ever*)", "<b>not</b> a*b, (<i>ever</i>)"),
        ("*use a*b here*", "<i>use a*b here</i>"),
        ("__bold__ and **5%**.", "<b>bold</b> and <b>5%</b>."),
    ],
)
def test_emphasis_is_still_emphasis(text, html):
    assert ForPrint(40).inline(text) == html
