import re

import numpy as np
import pytest
from scipy import optimize, stats

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


def observations(question, options):
    ((header, x, y),) = tables(question.prompt)
    n = options.get("n", 5)
    assert len(x) - 1 == n
    assert {4: "four", 5: "five", 8: "eight"}[n] in question.prompt.split()
    return header[1:], np.array(x[1:]), np.array(y[1:])


def coefficients(latex):
    """Those of a printed equation, in order. Each must have its digits, or stand for ±1."""
    right = latex.split("=")[1].replace(" ", "")
    terms = re.findall(r"[+-]?[^+-]+", right)
    return [float(m[1] + (m[2] or "1")) for m in (re.match(r"([+-]?)([\d.]*)", t) for t in terms)]


def displayed(question):
    return re.search(r"\$\$(.*)\$\$", question.prompt)[1]


def shows(part, name, expected):
    """Whether the mistake is listed. If it is, it must have the value `expected`."""
    found = [m.answer for m in part.mistakes if name in m.name]
    assert found == pytest.approx([expected] * len(found), abs=0.51 * 10 ** -(part.decimals or 0))
    return bool(found)


@pytest.mark.parametrize("options", [{}, {"n": 4}, {"n": 8}], ids=str)
def test_the_line_is_the_one_that_scipy_fits(options):
    for question in draws_with("regression.least-squares", **options):
        _, x, y = observations(question, options)
        slope, intercept, prediction = question.parts
        line, new = stats.linregress(x, y), numbers(prediction.prompt)[0]
        assert_answer(slope, line.slope)
        assert_answer(intercept, line.intercept)
        assert_answer(prediction, line.intercept + line.slope * new)
        assert x.min() < new < x.max()
        assert shows(slope, "upside down", 1 / line.slope)
        shows(slope, "sum of squares of y", stats.linregress(y, x).slope)


@pytest.mark.parametrize("options", [{}, {"n": 4}, {"n": 8}], ids=str)
def test_residuals_are_those_of_the_true_least_squares_line(options):
    for question in draws_with("regression.residuals", **options):
        names, x, y = observations(question, options)
        one, rss, _ = question.parts
        slope, intercept = np.polyfit(x, y, 1)
        printed = coefficients(re.search(r"\$(\\hat.*?)\$", question.prompt)[1])
        assert printed == pytest.approx([intercept, slope])
        e = y - intercept - slope * x
        own = e[names.index(re.search(r" ([P-W])\.", one.prompt)[1])]
        assert_answer(one, own)
        assert_answer(rss, e @ e)
        assert shows(one, "subtracted the observed value", -own)
        shows(rss, "added the sizes", abs(e).sum())


@pytest.mark.parametrize("options", [{}, {"n": 4}, {"n": 8}], ids=str)
def test_measures_of_fit_agree_with_scipy_and_with_a_refit_in_new_units(options):
    def measures(x, y):
        line = stats.linregress(x, y)
        rse = line.stderr * np.sqrt(len(x) * x.var())
        return {"TSS": len(y) * y.var(), "R^2": line.rvalue**2, "RSE": rse}

    for question in draws_with("regression.fit", **options):
        _, x, y = observations(question, options)
        *asked, rescaled = question.parts
        found = measures(x, y)
        for part, expected in zip(asked, found.values(), strict=True):
            assert_answer(part, expected)
        assert numbers(question.prompt)[0] == pytest.approx((len(x) - 2) * found["RSE"] ** 2)
        assert shows(asked[1], "left unexplained", 1 - found["R^2"])
        (name,) = [name for name in found if name in rescaled.prompt]
        factor = (numbers(picked(rescaled)) or [1])[0]
        assert "divided" not in picked(rescaled)
        assert measures(x, 10 * y)[name] == pytest.approx(factor * found[name])


def test_a_quadratic_turns_within_its_data_where_its_derivative_is_zero():
    for question in draws("regression.polynomial"):
        f = np.polynomial.Polynomial(coefficients(displayed(question)))
        prediction, change, turn, _ = question.parts
        low, high = numbers(question.prompt)[:2]
        start, end = numbers(change.prompt)[:2]
        assert_answer(prediction, f(numbers(prediction.prompt)[0]))
        assert_answer(change, f(end) - f(start))
        assert_answer(turn, optimize.brentq(f.deriv(), low, high))
        assert ("highest" in turn.prompt) == (f(turn.answer) > f(low))
        assert min(f(low), f(high)) > 0
        assert shows(change, "left out the squared term", f.coef[1] * (end - start))


def test_a_change_on_a_log_scale_is_the_change_between_two_predictions():
    forms = set()
    for question in draws("regression.transform"):
        latex, (prediction, change) = displayed(question), question.parts
        (b0, b1), logs_x, logs_y = coefficients(latex), r"\ln x" in latex, latex.startswith(r"\ln")
        x, rise = numbers(prediction.prompt)[0], numbers(change.prompt)[0]
        both = np.array([x, x * (1 + rise / 100) if "%" in change.prompt else x + rise])
        linear = b0 + b1 * (np.log(both) if logs_x else both)
        old, new = np.exp(linear) if logs_y else linear
        assert_answer(prediction, old)
        assert_answer(change, 100 * (new / old - 1) if "percentage" in change.prompt else new - old)
        assert shows(prediction, "on the log scale", linear[0]) == logs_y
        forms.add((logs_x, logs_y))
    assert len(forms) == 3


def test_a_case_is_an_extrapolation_if_either_predictor_is_out_of_range():
    for question in draws("regression.extrapolation"):
        ((header, *rows),) = tables(question.prompt)
        prediction, outside, _ = question.parts
        cases = dict(zip(header[2:], np.array([row[2:] for row in rows]).T, strict=True))
        low, high = np.array([numbers(row[1]) for row in rows]).T
        b0, *slopes = coefficients(displayed(question))
        x = cases["No. " + re.search(r" ([1-4])\.", prediction.prompt)[1]]
        assert_answer(prediction, b0 + x @ slopes)
        assert shows(prediction, "left out the intercept", x @ slopes)
        strays = [n for n, x in cases.items() if any((x < low) | (x > high))]
        assert [f"No. {name[-1]}" for name in picked(outside)] == strays


def test_dummies_give_the_group_means_and_the_f_of_a_one_way_anova():
    for question in draws("regression.group-means"):
        ((header, *rows),) = tables(question.prompt)
        groups = {name: [row[j] for row in rows if row[j] != ""] for j, name in enumerate(header)}
        intercept, coefficient, f, _ = question.parts
        baseline, level = (re.search(r'"(\w+)"', p.prompt)[1] for p in (question, coefficient))
        y = np.concatenate(list(groups.values()))
        labels = np.repeat(header, [len(values) for values in groups.values()])
        (third,) = set(header) - {baseline, level}
        b = np.linalg.lstsq(np.c_[np.ones(10), labels == level, labels == third], y)[0]
        anova = stats.f_oneway(*groups.values())
        assert_answer(intercept, b[0])
        assert_answer(coefficient, b[1])
        assert_answer(f, anova.statistic)
        assert numbers(f.prompt)[0] == pytest.approx(10 * y.var())
        assert ("good evidence" in f.meaning) == (anova.pvalue < 0.05)
        assert shows(coefficient, "own mean", np.mean(groups[level]))


def test_a_residual_plot_shows_real_residuals_and_only_the_pattern_in_its_key():
    for question in draws("regression.residual-plot", 80):
        (figure,), (observed, finding, remedy) = question.figures, question.parts
        _, others, marked = figure.marks
        fitted, e = np.array(others.points + marked.points).T
        assert stats.linregress(fitted, e)[:2] == pytest.approx((0, 0), abs=1e-3)
        assert fitted[-1] in figure.x.grid
        assert e[-1] in figure.y.grid
        assert_answer(observed, fitted[-1] + e[-1])
        assert shows(observed, "subtracted the residual", fitted[-1] - e[-1])
        left, _, right = np.array_split(e[np.argsort(fitted)], 3)
        *_, second, largest = np.sort(abs(e))
        bend = np.polyval(np.polyfit(fitted, e, 2), fitted)
        seen = {
            ("not linear", "square"): bend.var() > 0.5 * e.var(),
            ("variance", "logarithm"): right.std() > 2 * left.std() and largest < 2 * second,
            ("outlier", "record"): largest > 2 * second,
        }
        ((found, step),) = [words for words, holds in seen.items() if holds] or [("No ", "Keep")]
        assert found in picked(finding)
        assert step in picked(remedy)
        if step == "square":
            assert "logarithm" not in repr(remedy)
