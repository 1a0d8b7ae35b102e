"""Collinearity, leverage, intervals, splines and additivity, against statsmodels and scipy."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from scipy import interpolate, stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from printed import assert_answer, draws, numbers, picked, tables
from quizsmith import Working
from quizsmith.methods import regression_diagnostics, regression_intervals

ADDITIVE = Path(__file__).parents[2] / "question_bank/regression/additive.toml"


def test_inflation_is_that_of_statsmodels_and_of_the_standard_errors():
    rng = np.random.default_rng(1)
    x = rng.normal(size=(50, 1)) + rng.normal(size=(50, 4)) * [0.2, 0.3, 1, 2]
    design, work = sm.add_constant(x), Working()
    shares = regression_diagnostics.shares_explained(dict(zip("abcd", x.T, strict=True)))
    regression_diagnostics.inflation(work, shares, 0.5, "b", 5)
    vifs = {name: variance_inflation_factor(design, j) for j, name in enumerate("abcd", start=1)}
    assert {name: work.outcomes[f"VIF:{name}"] for name in vifs} == pytest.approx(vifs)
    assert work.outcomes["high"] == {name for name in vifs if vifs[name] > 5} == {"a", "b"}
    fit = sm.OLS(rng.normal(size=50), design).fit()
    uncorrelated = np.sqrt(fit.scale / (50 * x[:, 1].var()))
    assert work.outcomes["factor"] == pytest.approx(fit.bse[2] / uncorrelated)


def test_inflation_follows_from_the_printed_table():
    for question in draws("regression.collinearity", 20):
        ((header, shares),), (vif, factor, high, _) = tables(question.prompt), question.parts
        vifs = {name: 1 / (1 - r2) for name, r2 in zip(header[1:], shares[1:], strict=True)}
        own = vifs[vif.prompt.split('"')[1]]
        assert_answer(vif, own)
        assert_answer(factor, own**0.5)
        assert picked(high) == [name for name in vifs if vifs[name] > numbers(high.prompt)[0]]


def test_leverage_and_influence_are_those_of_statsmodels_for_the_plotted_points():
    pulls_most = set()
    for question in draws("regression.leverage", 20):
        (figure,), (highest, h, outlier, pull) = question.figures, question.parts
        line, rest, marked = figure.marks
        names = [{label.at: label.text for label in figure.labels}[p] for p in marked.points]
        x, y = np.array(marked.points + rest.points).T
        fit = sm.OLS(y, sm.add_constant(x)).fit()
        influence = fit.get_influence()
        assert set(x) <= set(figure.x.grid)
        assert numbers(question.prompt)[:3] == pytest.approx([len(x), x.mean(), len(x) * x.var()])
        for across, up in line.points:
            assert up == pytest.approx(fit.params @ [1, across], rel=1e-5)
        assert picked(highest) == names[influence.hat_matrix_diag.argmax()]
        assert_answer(h, influence.hat_matrix_diag.max())
        assert picked(outlier) == names[abs(fit.resid).argmax()]
        assert picked(pull) == names[abs(influence.dfbeta[:, 1]).argmax()]
        pulls_most.add(picked(pull) == picked(highest))
    assert pulls_most == {True, False}


def test_the_limits_and_the_narrowest_interval_are_those_of_statsmodels():
    rng, work, at = np.random.default_rng(2), Working(), [1, 4, 7, 9]
    x = rng.uniform(0, 10, 12)
    fit = sm.OLS(3 + 2 * x + rng.normal(size=12), sm.add_constant(x)).fit()
    frame = fit.get_prediction(sm.add_constant(at)).summary_frame()
    first = frame.iloc[0]
    figures = map(float, [first["mean"], first.mean_se, fit.scale**0.5, stats.t.ppf(0.975, 10)])
    regression_intervals.upper_limits(work, *figures, 12)
    regression_intervals.narrowest(work, at, float(x.mean()))
    assert work.outcomes["mean_limit"] == pytest.approx(first.mean_ci_upper)
    assert work.outcomes["new_limit"] == pytest.approx(first.obs_ci_upper)
    assert work.outcomes["narrowest"] == str(at[(frame.obs_ci_upper - frame.obs_ci_lower).argmin()])


def test_intervals_follow_from_the_printed_figures():
    for question in draws("regression.intervals", 20):
        ((_, (yhat, se, rse, t)),) = tables(question.prompt)
        (n, mean, *_), (for_mean, for_one, narrowest, _) = numbers(question.prompt), question.parts
        assert t == round(stats.t.ppf(0.975, n - 2), 2)
        assert se > rse / n**0.5 - 0.01
        assert_answer(for_mean, yhat + t * se)
        assert_answer(for_one, yhat + t * np.hypot(se, rse))
        assert picked(narrowest) == min(narrowest.choices, key=lambda x: abs(float(x) - mean))


def basis_size(knots, times_each):
    """How many cubic B-splines there are. A knot that is there four times allows a jump."""
    inner = np.repeat(np.arange(1, knots + 1), times_each)
    padded = np.r_[[0] * 4, inner, [knots + 1] * 4].astype(float)
    basis = interpolate.BSpline.design_matrix(np.linspace(0, knots + 1, 200), padded, 3)
    return np.linalg.matrix_rank(basis.toarray())


def test_a_spline_is_read_as_printed_and_has_as_many_coefficients_as_b_splines():
    for question in draws("regression.spline", 20):
        prediction, slope, separate, smooth = question.parts
        right = re.search(r"\$\$.* = (.*)\$\$", question.prompt)[1].replace(" ", "")
        b0, b1, b2, k1, b3, k2 = map(float, re.findall(r"[+-]?[\d.]+", right))
        x = np.array([numbers(prediction.prompt)[0], *(numbers(slope.prompt)[0] + np.r_[1, 2])])
        y = b0 + b1 * x + b2 * (x + k1).clip(0) + b3 * (x + k2).clip(0)
        assert_answer(prediction, y[0])
        assert_answer(slope, y[2] - y[1])
        assert_answer(separate, basis_size(int(numbers(separate.prompt)[0]), 4))
        assert_answer(smooth, basis_size(int(numbers(smooth.prompt)[0]), 1))


def test_an_equation_is_additive_if_its_mixed_derivative_is_zero():
    from sympy.parsing import sympy_parser as parser

    u, v = sympy.symbols("u v", positive=True)
    rules = (*parser.standard_transformations, parser.implicit_multiplication, parser.convert_xor)
    for item in tomllib.loads(ADDITIVE.read_text(encoding="utf-8"))["part"][0]["item"]:
        right = re.sub(r"\\ln (x_\d)", r"\\ln(\1)", item["text"].strip("$").partition("=")[2])
        for old, new in {"x_1": " u ", "x_2": " v ", "\\": " ", "{": "(", "}": ")"}.items():
            right = right.replace(old, new)
        f = parser.parse_expr(right.strip(), {"u": u, "v": v}, rules)
        assert (sympy.simplify(f.diff(u, v)) == 0) == item["answer"], item["text"]
