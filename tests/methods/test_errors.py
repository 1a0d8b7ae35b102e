import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error, mean_squared_error

COLUMNS = ("--actual", "y", "--predicted", "guess")


def as_csv(actual, predicted):
    return "y,guess\n" + "".join(f"{y},{g}\n" for y, g in zip(actual, predicted, strict=True))


@pytest.mark.parametrize(("n", "centre"), [(1, 0), (7, 50), (60, -3), (10_000, 0), (500, 1e9)])
def test_the_measures_agree_with_scikit_learn(solve, n, centre):
    actual, predicted = np.random.default_rng(n).normal(centre, 4, (2, n)).round(3)
    mse = mean_squared_error(actual, predicted)
    assert solve("errors", as_csv(actual, predicted), *COLUMNS) == pytest.approx(
        {"mse": mse, "rmse": mse**0.5, "mae": mean_absolute_error(actual, predicted)}
    )


def test_perfect_predictions_score_zero(solve):
    assert solve("errors", as_csv([3, 5], [3, 5]), *COLUMNS) == {"mse": 0, "rmse": 0, "mae": 0}


def test_errors_of_opposite_sign_do_not_cancel(solve):
    assert solve("errors", as_csv([3, 5], [5, 3]), *COLUMNS) == {"mse": 4, "rmse": 2, "mae": 2}


@pytest.mark.parametrize(
    ("text", "predicted", "message"),
    [
        ("y,guess\n1,2\n3,5\n", "Y", 'both name "y"'),
        ("y,guess\n1,2\n3,5\n", "gues", 'no column "gues"'),
        ("y,guess\n1,2\n3,NA\n4,4\n", "guess", 'line 3, column "guess": the value is missing'),
        ("y,guess\n1,2\n3,high\n4,4\n", "guess", '"high" is not a number'),
    ],
)
def test_unusable_columns_are_named(refusal, text, predicted, message):
    said = refusal("errors", text, "--actual", "y", "--predicted", predicted)
    assert message in " ".join(said.split())
