import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit

from quizsmith import Degenerate
from quizsmith.methods.logistic.fit import maximum_likelihood


def fit(y, *columns):
    named = {name: np.array(c, dtype=float) for name, c in zip("abcd", columns, strict=False)}
    return maximum_likelihood(list(map(bool, y)), named)


def reference(y, *columns):
    design = sm.add_constant(np.column_stack(columns))
    return sm.Logit(1.0 * np.array(y), design).fit(disp=0, tol=1e-12, maxiter=100)


def sample(n, slope=1):
    rng = np.random.default_rng(n)
    a, b = rng.normal(size=(2, n))
    return rng.random(n) < expit(0.3 + slope * (a - b / 2)), a, b


def test_the_command_agrees_with_statsmodels(solve):
    y, a, b = sample(300)
    rows = (f"{int(y[i])},{a[i]:.17g},{'uv'[int(b[i] > 0)]}\n" for i in range(300))
    results = solve("logistic", "y,a,g\n" + "".join(rows), "--y", "y", "--x", "a,a^2,g")
    expected = reference(y, a, a**2, b > 0)
    assert results["coefficients"] == pytest.approx(expected.params, rel=1e-8)
    assert results["std_errors"] == pytest.approx(expected.bse, rel=1e-8)
    assert results["z"] == pytest.approx(expected.tvalues)
    assert results["p"] == pytest.approx(expected.pvalues)
    assert results["probabilities"] == pytest.approx(expected.predict())
    assert results["deviance"] == pytest.approx(-2 * expected.llf)
    assert results["null_deviance"] == pytest.approx(-2 * expected.llnull)


def test_extreme_probabilities_are_not_separation():
    y, a, b = sample(10_000, slope=60)
    found, expected = fit(y, a, b), reference(y, a, b)
    assert np.abs(found.log_odds).max() > 200
    assert found.coefficients == pytest.approx(expected.params, rel=1e-8)
    assert found.std_errors == pytest.approx(expected.bse, rel=1e-8)


@pytest.mark.parametrize("wild", [1e3, 1e9, 1e15])
def test_a_wild_value_on_its_own_side_changes_nothing(wild):
    y, a, b = sample(200)
    found = fit([*y, True], [*a, wild], [*b, 0])
    assert found.coefficients == pytest.approx(reference(y, a, b).params, rel=1e-7)


@pytest.mark.parametrize("overlap", [1e-3, 1e-9])
def test_classes_that_barely_overlap_still_fit(overlap):
    y, a = np.array([0, 0, 1, 0, 1, 1]), np.array([-2, -1, -overlap, overlap, 1, 2])
    residuals = y - expit(fit(y, a).log_odds)
    assert abs(residuals @ a) < 1e-5 * overlap


def test_offsets_scales_and_near_collinearity_keep_their_digits():
    y, a, b = sample(10_000)
    expected = reference(y, a, b)
    moved = fit(y, a + 1e8, b * 1e-12)
    assert moved.coefficients[1:] == pytest.approx(expected.params[1:] * [1, 1e12], rel=1e-7)
    twins = fit(y, a, a + 1e-8 * b)
    assert twins.coefficients[2] == pytest.approx(1e8 * expected.params[2], rel=1e-6)
    assert twins.std_errors[2] == pytest.approx(1e8 * expected.bse[2], rel=1e-6)


def test_a_cubic_in_calendar_years_fits_as_the_centred_one_does():
    y, a, _ = sample(2000)
    years = np.round(4 * a)
    found = fit(y, *((years + 2000) ** power for power in (1, 2, 3)))
    expected = reference(y, years, years**2, years**3)
    assert found.coefficients[3] == pytest.approx(expected.params[3], rel=1e-6)
    assert found.std_errors[3] == pytest.approx(expected.bse[3], rel=1e-6)


@pytest.mark.parametrize(
    ("y", "columns", "words"),
    [
        ([0, 0, 1, 1], [[1, 2, 3, 4]], 'is complete separation: "a" is at most 2 in every neg'),
        ([1, 1, 0, 0], [[1, 2, 2, 4]], 'quasi-complete separation: "a" is at most 2 in every pos'),
        ([0, 0, 1, 1], [[0, 3, 1, 4], [3, 0, 4, 1]], 'is complete separation: .* "a" and "b"'),
        (
            [0, 0, 1, 1, 0, 1],
            [[0, 3, 1, 4, 2, 2], [3, 0, 4, 1, 2, 2]],
            'quasi-complete separation: .* "a" and "b"',
        ),
        ([0, 0, 1, 1], [[1, 2, 2, 3], [5, 0, 1, 0]], "is complete separation"),
        ([0, 1, 0, 1], [[1, 2, 3, 4], [2, 4, 6, 8]], '"b" is collinear with "a"'),
        ([0, 1, 0, 1], [[5, 5, 5, 5]], '"a" is constant'),
    ],
)
def test_data_with_no_estimates_is_named(y, columns, words):
    with pytest.raises(Degenerate, match=words):
        fit(y, *columns)


def test_a_baseline_level_of_one_class_is_quasi_complete_separation():
    y, a, _ = sample(10_000)
    level = np.arange(10_000) % 2 + 1
    level[np.flatnonzero(y)[:2]] = 0
    with pytest.raises(
        Degenerate, match=r'quasi-complete separation: a combination of "b" and "c"'
    ):
        fit(y, a, level == 1, level == 2)


def test_separation_is_judged_on_every_row_of_a_long_table():
    y, a, b = sample(5000)
    # Early on, "b" marks only positives, but a late row clears it. "c" less "a" always does.
    marks = np.zeros((2, 5000))
    marks[0, np.flatnonzero(y)[:5]] = marks[0, np.flatnonzero(~y)[-1]] = 1
    marks[1, np.flatnonzero(y)[-3:]] = 1
    with pytest.raises(Degenerate, match=r'separation: a combination of "a" and "c" tells'):
        fit(y, a, marks[0], a + marks[1], b)


def test_one_class_is_refused(refusal):
    assert "one class only" in refusal("logistic", "y,a\n1,3\n1,5\n1,4\n", "--y", "y")
