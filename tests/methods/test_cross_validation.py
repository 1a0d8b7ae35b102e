import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict


def csv(**columns):
    rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
    return "\n".join([",".join(columns), *rows])


def refitted_mse(x, y, k):
    return np.mean((y - cross_val_predict(LinearRegression(), x, y, cv=KFold(k))) ** 2)


@pytest.fixture
def sample():
    rng = np.random.default_rng(1)
    a, b, noise = rng.normal(size=(3, 23))
    return a, b, a - 2 * b + noise


@pytest.mark.parametrize(("folds", "k"), [(2, 2), (5, 5), (12, 12), (23, 23), ("loo", 23)])
def test_any_number_of_folds_agrees_with_refitting(solve, sample, folds, k):
    a, b, y = sample
    results = solve("cv", csv(a=a, b=b, y=y), "--y", "y", "--folds", folds)
    assert results["mse"] == pytest.approx(refitted_mse(np.c_[a, b], y, k), rel=1e-10)
    assert len(results["fold_mse"]) == k


def test_a_row_of_extreme_leverage_keeps_its_digits(solve, sample):
    a, _, y = sample
    a[7] = 1e8
    errors = [
        y[i] - np.polyval(np.polyfit(np.delete(a, i), np.delete(y, i), 1), a[i]) for i in range(23)
    ]
    mse = solve("cv", csv(a=a, y=y), "--y", "y", "--folds", "loo")["mse"]
    assert mse == pytest.approx(np.mean(np.square(errors)), rel=1e-8)


def test_ten_thousand_rows_far_from_zero_score_as_they_do_near_it(solve):
    rng = np.random.default_rng(2)
    x = rng.integers(0, 30, 10_000)
    y = (x - 10) ** 2 + rng.integers(-9, 9, 10_000)
    q = np.linalg.qr(np.vander(x, 3))[0]
    expected = np.mean(((y - q @ (q.T @ y)) / (1 - np.sum(q**2, axis=1))) ** 2)
    results = solve("cv", csv(x=x + 10**5, y=y), "--y", "y", "--x", "x,x^2", "--folds", 10_000)
    assert results["mse"] == pytest.approx(expected, rel=1e-8)


def test_a_perfect_fit_has_no_error(solve):
    text = csv(x=[0.1, 0.7, 0.3, 0.9], y=[0.3, 2.1, 0.9, 2.7])
    assert solve("cv", text, "--y", "y")["mse"] == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--y y --x x --folds 1", "from 2 to 6"),
        ("--y y --x x --folds 7", "from 2 to 6"),
        ("--y y --x x --folds half", 'not "half"'),
        ("--y y --x x,x^2,x^3 --folds 2", "leaves 3 of the 6 rows"),
        ("--y y --x rare --folds 3", 'without rows 5 to 6, "rare" is constant'),
        ("--y y --x rare --folds loo", 'without row 6, "rare" is constant'),
        ("--y flat --x x", '"flat" is constant'),
    ],
)
def test_a_validation_that_cannot_be_done_says_why(refusal, options, words):
    text = csv(x=[1, 4, 2, 8, 5, 7], y=[3, 1, 4, 1, 5, 9], rare=[0, 0, 0, 0, 0, 1], flat=[2] * 6)
    assert words in " ".join(refusal("cv", text, *options.split()).split())
