import re

import pytest

from printed import assert_answer, draws, numbers, tables


def slip(part, words):
    return next(mistake.answer for mistake in part.mistakes if words in mistake.name)


def test_n_and_p_leave_out_the_header_the_blanks_the_id_and_the_response():
    for question in draws("foundations.n-and-p"):
        ((_, *body),) = tables(question.prompt)
        rows, columns = numbers(question.prompt.partition("|")[0])
        (blanks,) = numbers(question.prompt.rpartition("|")[2])
        n, p, entry = question.parts
        i, j = map(int, re.search(r"x_\{(\d),(\d)\}", entry.prompt).groups())
        assert_answer(n, rows - 1 - blanks)
        assert_answer(p, columns - 2)
        assert_answer(entry, body[i - 1][j])
        assert slip(entry, "swapped") == body[j - 1][i]


def value_of_line(latex, x):
    match = re.fullmatch(r"(-?\d+)(?: ([+-]) ([\d.]*)x)?", latex.strip().replace("−", "-"))
    intercept, sign, slope = match.groups()
    return float(intercept) + float(sign + (slope or "1")) * x


def test_the_error_splits_into_a_reducible_part_and_noise():
    for question in draws("foundations.reducible-error"):
        x, y, sigma = (
            float(re.search(rf"\${name} = (\d+)\$", question.prompt)[1])
            for name in ("x", "y", r"\\sigma")
        )
        lines = re.search(r"\$\$f\(x\) = (.*)\\qquad \\hat\{y\} = (.*)\$\$", question.prompt)
        truth, fitted = (value_of_line(line, x) for line in lines.groups())
        reducible, epsilon, floor, expected = question.parts
        assert_answer(reducible, truth - fitted)
        assert_answer(epsilon, y - truth)
        assert_answer(floor, sigma**2)
        assert_answer(expected, (truth - fitted) ** 2 + sigma**2)
        assert slip(epsilon, "the residual") == pytest.approx(y - fitted)
        assert slip(floor, "to be irreducible") == pytest.approx((truth - fitted) ** 2)
