import numpy as np
import pytest
from sklearn.decomposition import PCA
from statsmodels.multivariate.factor_rotation import rotate_factors

from quizsmith.methods import components, factors


def as_csv(data):
    header = ",".join(f"v{j}" for j in range(data.shape[1]))
    return "\n".join([header, *(",".join(f"{x:.17f}" for x in row) for row in data)])


@pytest.mark.parametrize(("n", "p"), [(12, 3), (500, 8), (4, 7), (60, 45)])
@pytest.mark.parametrize("scale", ["none", "z"])
def test_pca_agrees_with_scikit_learn(solve, n, p, scale):
    rng = np.random.default_rng(n)
    data = rng.normal(size=(n, p)) @ rng.normal(size=(p, p)) + 50
    results = solve("pca", as_csv(data), "--scale", scale)
    data = data / data.std(axis=0, ddof=1) if scale == "z" else data
    fit = PCA(min(n - 1, p), svd_solver="full").fit(data)
    assert results["eigenvalues"] == pytest.approx(fit.explained_variance_)
    assert results["explained"] == pytest.approx(fit.explained_variance_ratio_)
    assert np.allclose(results["loadings"], fit.components_)
    assert np.allclose(results["scores"], fit.transform(data))


def test_small_components_survive_columns_of_very_different_sizes(solve):
    noise = np.random.default_rng(1).normal(size=(1000, 3))
    axes, _ = np.linalg.qr(noise - noise.mean(axis=0))
    results = solve("pca", as_csv(axes * [1e-6, 1e9, 1] * 999**0.5 + [0, 0, 1e6]))
    assert results["eigenvalues"] == pytest.approx([1e18, 1, 1e-12], rel=1e-6, abs=0)


def test_of_two_equal_loadings_the_first_is_positive(solve):
    loadings = solve("pca", "a,b\n1,9\n4,7\n2,8\n7,1", "--scale", "z")["loadings"]
    assert np.allclose(loadings, np.array([[1, -1], [1, 1]]) / 2**0.5)


@pytest.mark.parametrize(
    ("text", "caution"),
    [
        ("a,b,c,d\n1,5,6,2\n4,2,6,9\n2,8,10,1\n7,1,8,3\n3,3,6,8", '"a", "b" and "c" are collinear'),
        ("a,b\n1,0\n-1,0\n0,1\n0,-1", "not unique"),
        ("a,b,c\n1,5,2\n4,2,9", "no component after PC1"),
    ],
)
def test_the_working_says_when_components_are_not_well_defined(run, text, caution):
    shown = " ".join(run("solve", "pca", "-", input=text).stdout.split())
    assert caution in shown.replace("“", '"').replace("”", '"')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,5\n4,5\n2,5", '"b" is constant'),
        ("a\n1\n4\n2", "two or more columns"),
        ("a,b\n1,5e200\n4,2\n2,5", '"b"'),
    ],
)
def test_pca_names_what_it_cannot_use(refusal, text, cause):
    assert cause in refusal("pca", text)


@pytest.mark.parametrize(
    ("values", "kept"),
    [([3, 2.5, 0.5, 0.4, 0.3], 2), ([3, 2.4, 1.8, 1.2, 0.6], None), ([4, 1, 0.3, 0.3, 0.2], 1)],
)
def test_an_elbow_needs_a_cliff_and_then_flat_ground(values, kept):
    assert components.elbow(values) == kept


def test_two_factors_are_recovered_and_turned_as_statsmodels_turns_them():
    true = np.array([[0.8, 0.3], [0.9, 0.1], [0.7, 0.2], [0.1, 0.6], [0.3, 0.7], [0.2, 0.5]])
    correlations = true @ true.T
    np.fill_diagonal(correlations, 1)
    expected, _ = rotate_factors(true, "varimax")
    assert np.allclose(factors.two_factors(correlations), expected, atol=1e-3)
