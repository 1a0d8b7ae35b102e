import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge

from quizsmith import Degenerate, Working
from quizsmith.methods import shrinkage
from quizsmith.methods.penalised_fit import PenalisedFit

N = 40


@pytest.fixture(scope="module")
def sample():
    """Correlated predictors on different scales: standardised, the response, and the fit."""
    rng = np.random.default_rng(3)
    x = (rng.normal(size=(N, 4)) + rng.normal(size=(N, 1))) * [1, 10, 100, 0.1] + 5
    y = 20 + x @ [3, -0.2, 0.005, 0] + rng.normal(size=N)
    fit = PenalisedFit(y, dict(zip("abcd", x.T, strict=True)))
    return (x - x.mean(axis=0)) / x.std(axis=0, ddof=1), y, fit


@pytest.mark.parametrize("lam", [0.5, 10, 60, 150, 5000])
def test_fits_agree_with_scikit_learn(sample, lam):
    z, y, fit = sample
    for method, model in (("ridge", Ridge(lam)), ("lasso", Lasso(lam / (2 * N), tol=1e-12))):
        model.fit(z, y)
        slopes = fit.slopes(method, lam)
        assert slopes == pytest.approx(model.coef_, abs=1e-7)
        assert fit.rss(fit.intercept, slopes) == pytest.approx(sum((y - model.predict(z)) ** 2))


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_no_penalty_gives_least_squares(sample, method):
    z, y, fit = sample
    assert fit.slopes(method, 0) == pytest.approx(LinearRegression().fit(z, y).coef_, abs=1e-7)


def test_the_lasso_empties_at_its_cutoff_and_not_before(sample):
    *_, fit = sample
    assert not any(fit.slopes("lasso", fit.lasso_cutoff))
    assert any(fit.slopes("lasso", 0.999 * fit.lasso_cutoff))


@pytest.mark.parametrize("lam", [5, 50, 5000])
def test_the_closed_forms_agree_with_a_fit_on_one_predictor(sample, lam):
    z, y, _ = sample
    fit, work = PenalisedFit(y, {"x": -z[:, 0]}), Working()
    shrinkage.one_predictor(work, N - 1, float(-z[:, 0] @ y), {"ridge": lam, "lasso": lam}, 0.25)
    for method in ("ridge", "lasso"):
        assert fit.slopes(method, lam) == pytest.approx([work.outcomes[method]])
    assert fit.slopes("ridge", work.outcomes["needed"]) == pytest.approx([work.outcomes["b1"] / 4])


def test_a_constant_predictor_is_named():
    with pytest.raises(Degenerate, match='"b" is constant'):
        PenalisedFit([1, 2, 4], {"a": [1, 2, 3], "b": [7, 7, 7]})
