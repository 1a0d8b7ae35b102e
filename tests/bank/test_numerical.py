import math
import re

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from printed import assert_answer, draws, numbers, tables
from quizsmith.output.text.needed import needed_steps

LAWS = {
    "^{1 - x}": stats.bernoulli.logpmf,
    "^{x - 1}": stats.geom.logpmf,
    "x!": stats.poisson.logpmf,
    r"e^{-\theta x}": lambda x, rate: stats.expon.logpdf(x, scale=1 / rate),
}


def printed_function(question):
    """The displayed f(x), with 1 for any constant c."""
    (text,) = re.findall(r"\$\$f\(x\) = (.*?)\$\$", question.prompt)
    text = re.sub(r"\\frac\{(\d+)\}\{x\}", r"\1/x", text).replace(r"\,", "*")
    text = re.sub(r"(?<=[cx}])\(", "*(", text)
    code = compile(re.sub(r"\^\{(\d)\}", r"**\1", text), "printed", "eval")
    return lambda x: eval(code, {"x": x, "c": 1})


def test_the_key_shows_the_logarithm_that_counts_the_halvings():
    for question in draws("numerical.bisection"):
        assert "k" in [step.name for step in needed_steps(question, question.parts[2])]


def test_three_halvings_leave_the_eighth_that_holds_the_root():
    for question in draws("numerical.bisection"):
        f = printed_function(question)
        low, high = numbers(question.prompt.partition("interval")[2])
        value, midpoint, count = question.parts
        eighth = (high - low) / 8
        place = (optimize.brentq(f, low, high) - low) // eighth
        tolerance = numbers(count.prompt)[0]
        assert_answer(value, f((low + high) / 2))
        assert_answer(midpoint, low + (place + 0.5) * eighth)
        assert_answer(count, next(n for n in range(99) if (high - low) / 2**n <= tolerance))
        (slip,) = [m for m in value.mistakes if "averaged" in m.name]
        assert slip.answer == (f(low) + f(high)) / 2


def test_the_minimum_agrees_with_scipy():
    for question in draws("numerical.minimize"):
        f = printed_function(question)
        slope, step, best, least = question.parts
        start, rate = numbers(step.prompt)[:2]
        gradient = f(start + 1e-20j).imag / 1e-20
        found = optimize.minimize_scalar(f, bounds=(0.01, 100), options={"xatol": 1e-9})
        assert numbers(slope.prompt)[0] == start
        assert_answer(slope, gradient)
        assert_answer(step, start - rate * gradient)
        assert_answer(best, round(found.x, 4))
        assert_answer(least, round(found.fun, 6))
        assert least.answer > 0


def test_likelihoods_agree_with_scipy():
    seen = set()
    for question in draws("numerical.likelihood"):
        (mark,) = [mark for mark in LAWS if mark in question.prompt]
        seen.add(mark)
        if tables(question.prompt):
            ((values,),) = tables(question.prompt)
        else:
            n, ones = map(int, numbers(question.prompt)[2:4])
            values = [1] * ones + [0] * (n - ones)

        def loss(theta, mark=mark, values=values):
            return -np.sum(LAWS[mark](values, theta))

        at_claim, estimate, ratio = question.parts
        claimed = numbers(at_claim.prompt)[0]
        bounds = (0.001, 9 if mark == "x!" else 0.999)
        found = optimize.minimize_scalar(loss, bounds=bounds, options={"xatol": 1e-10})
        assert_answer(at_claim, -loss(claimed))
        assert_answer(estimate, round(found.x, 6))
        assert_answer(ratio, math.exp(loss(claimed) - found.fun))
    assert seen == set(LAWS)


def test_densities_agree_with_quadrature():
    for question in draws("numerical.density"):
        g = printed_function(question)
        end = numbers(question.prompt)[-2]
        constant, probability, mean, _ = question.parts
        low, high = numbers(probability.prompt)[:2]
        area = integrate.quad(g, 0, end)[0]
        assert min(map(g, np.linspace(0, end, 50))) >= 0
        assert_answer(constant, 1 / area)
        assert_answer(probability, integrate.quad(g, low, high)[0] / area)
        assert_answer(mean, integrate.quad(lambda x, g=g: x * g(x), 0, end)[0] / area)
        for slip in (m for m in probability.mistakes if m.name == "left out the lower limit"):
            assert slip.answer == pytest.approx(integrate.quad(g, 0, high)[0] / area, abs=0.0051)
