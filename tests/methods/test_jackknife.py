from functools import partial

import numpy as np
import pytest

STATISTICS = {
    "mean": np.mean,
    "median": np.median,
    "variance": partial(np.var, ddof=1),
    "sd": partial(np.std, ddof=1),
}


def column(values):
    return "\n".join(["x", *map(str, values)])


def recomputed(values, statistic):
    estimates = [STATISTICS[statistic](np.delete(values, row)) for row in range(len(values))]
    return np.std(estimates) * (len(values) - 1) ** 0.5


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize("n", [3, 4, 9, 60, 301])
def test_one_pass_agrees_with_leaving_out_each_row(solve, statistic, n):
    values = np.random.default_rng(n).exponential(20, n).round(1)
    results = solve("jackknife", column(values), "--x", "x", "--statistic", statistic)
    assert results["se"] == pytest.approx(recomputed(values, statistic), rel=1e-9)


@pytest.mark.parametrize("statistic", STATISTICS)
def test_values_far_from_zero_keep_their_digits(solve, statistic):
    values = np.random.default_rng(0).integers(0, 10**4, 400) / 10**4
    text = column(f"{10**9 + value:.4f}" for value in values)
    results = solve("jackknife", text, "--x", "x", "--statistic", statistic)
    assert results["se"] == pytest.approx(recomputed(values, statistic), rel=1e-9)


def test_a_median_among_ties_has_a_jackknife_error_of_zero(solve):
    assert solve("jackknife", column([1, 5, 5, 5, 9]), "--x", "x", "--statistic", "median") == {
        "se": 0
    }


@pytest.mark.parametrize(
    ("values", "statistic", "words"), [([4, 4, 4], "mean", "constant"), ([1, 5], "sd", "3 rows")]
)
def test_a_column_with_no_spread_to_measure_is_refused(refusal, values, statistic, words):
    assert words in refusal("jackknife", column(values), "--x", "x", "--statistic", statistic)
