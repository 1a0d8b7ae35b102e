"""Fractions on one line mean what they meant when stacked."""

import pytest

from quizsmith.output.text.slashes import with_slashes


@pytest.mark.parametrize(
    ("stacked", "flat"),
    [
        (r"= \frac{34}{5}", "= 34/5"),
        (r"\frac{a - b}{n - 1}", "(a - b)/(n - 1)"),
        (r"\frac{1}{2 a}", "1/(2 a)"),
        (r"\frac{1}{-2}", "1/(-2)"),
        (r"\frac{1}{(a + b)(c + d)}", "1/((a + b)(c + d))"),
        (r"\frac{\sum x}{n}", r"(\sum x)/n"),
        (r"\frac{s}{\sqrt{n - 1}}", r"s/\sqrt{n - 1}"),
        (r"\frac{1}{2} x", "(1/2) x"),
        (r"2 \frac{1}{3}", "2 (1/3)"),
        (r"\frac{1}{2}^2", "(1/2)^2"),
        (r"\frac{\frac{a}{b}}{\frac{c}{d}}", "(a/b)/(c/d)"),
        (r"1 - \frac{a}{b} + c", "1 - a/b + c"),
        (r"465 + \frac{-3.6 \times 2}{5}", r"465 + (-3.6 \times 2/5)"),
        (r"1 - \frac{-2}{5}", "1 - (-2/5)"),
        (r"= \frac{-2}{5}", "= -2/5"),
        (r"\frac{\alpha }{m}", r"\alpha /m"),
        (r"\frac{1}{\alpha \beta }", r"1/(\alpha \beta )"),
        (r"\frac{\left|1 - 9\right|}{\sqrt{5}}", r"\left|1 - 9\right|/\sqrt{5}"),
        (r"\frac{|a| + |b|}{|a| |b|}", "(|a| + |b|)/(|a| |b|)"),
        (r"\frac{1}2", r"\frac{1}2"),
    ],
)
def test_brackets_keep_the_meaning(stacked, flat):
    assert with_slashes(stacked) == flat
