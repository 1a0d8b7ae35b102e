from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
import sympy

from quizsmith import Degenerate, Working, exact, fixed
from quizsmith.methods.fitting import least_squares
from quizsmith.methods.regression import predict
from quizsmith.methods.regression_summary import regress


def test_a_prediction_reproduces_the_course_figure():
    coefficients = [exact(b) for b in (1.281539, 1.244548, 2.221301, -1.335892)]
    assert fixed(predict(Working(), coefficients, [2, 1, -1]), 4) == "7.3278"


@pytest.mark.parametrize(("n", "p"), [(3, 1), (30, 3), (200, 45), (10_000, 4)])
def test_a_summary_agrees_with_statsmodels(n, p):
    rng = np.random.default_rng(n)
    x = rng.normal(5, 2, (n, p))
    y = x @ rng.normal(0, 0.1, p) + rng.normal(size=n)
    ours = regress(Working(), "y", y, {f"x{j}": column for j, column in enumerate(x.T)})
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    expected = {
        "coefficients": fit.params,
        "std_errors": fit.bse,
        "t": fit.tvalues,
        "p": fit.pvalues,
        "ci": fit.conf_int(),
        "rss": fit.ssr,
        "rse": fit.scale**0.5,
        "r2": fit.rsquared,
        "adj_r2": fit.rsquared_adj,
        "f": fit.fvalue,
        "f_p": fit.f_pvalue,
    }
    for name, value in expected.items():
        np.testing.assert_allclose(getattr(ours, name), value, rtol=1e-7, err_msg=name)


def test_a_cubic_in_calendar_years_keeps_its_digits():
    years = range(1990, 2021)
    y = np.random.default_rng(1).integers(0, 100, len(years)).tolist()
    design = sympy.Matrix([[year**k for k in range(4)] for year in years])
    expected = (design.T * design).solve(design.T * sympy.Matrix(y))
    ours = regress(Working(), "y", y, {str(k): [year**k for year in years] for k in (1, 2, 3)})
    assert ours.coefficients == pytest.approx([float(b) for b in expected], rel=1e-7)


def test_a_predictor_that_explains_nothing_has_a_p_value_of_one():
    ours = regress(Working(), "y", [0.1, 0.7, 0.7, 0.1], {"x": [1, 2, 3, 4]})
    assert (ours.r2, ours.f, ours.f_p) == pytest.approx((0, 0, 1))


def test_no_predictors_fit_the_mean():
    assert least_squares([1, 2, 6], {}).coefficients.tolist() == [3]


@pytest.mark.parametrize(
    ("y", "predictors", "message"),
    [
        ([0.1] * 4, {"a": [1, 2, 4, 7]}, '"y" is constant'),
        ([1, 3, 2, 5], {"a": [Fraction(1, 10)] * 4}, '"a" is constant'),
        ([0.3, 0.5, 0.9, 1.5], {"a": [1, 2, 4, 7]}, "fit is perfect"),
        ([1, 2, 4, 7], {"a": [1e6 + 0.1, 1e6 + 0.2, 1e6 + 0.4, 1e6 + 0.7]}, "fit is perfect"),
        ([1, 3, 2], {"a": [1, 2, 4], "b": [5, 1, 2]}, "no residual degrees of freedom"),
        ([1, 3, 2], {"a": [1, 2, 4], "b": [5, 1, 2], "c": [1, 0, 0]}, "cannot fit 4"),
        ([1, 3, 2, 5], {"a": [1, 2, 4, 7], "b": [3, 5, 9, 15]}, '"b" is collinear with "a"'),
        ([1, 3, 2, 5], {"a": [1e200, 2, 4, 7]}, '"a" is too large'),
        ([1e-200, 3e-200, 2e-200], {"a": [1, 2, 4]}, "response is too small"),
    ],
)
def test_a_degenerate_fit_says_why(y, predictors, message):
    with pytest.raises(Degenerate, match=message):
        regress(Working(), "y", y, predictors)
