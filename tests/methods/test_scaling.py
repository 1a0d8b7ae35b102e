import numpy as np
import pytest
from scipy.stats import zscore

PEOPLE = "income,hours\n125678,2.5\n65901,10.1\n75550,5.8\n110250,9.0\n98005,7.6\n"


@pytest.mark.parametrize(
    ("method", "incomes", "hours"),
    [
        (
            "z",
            [1.2473, -1.1892, -0.7959, 0.6184, 0.1194],
            [-1.5071, 1.0382, -0.4019, 0.6698, 0.2010],
        ),
        ("minmax", [1, 0, 0.1614, 0.7419, 0.5371], [0, 1, 0.4342, 0.8553, 0.6711]),
    ],
)
def test_incomes_and_hours_scale_to_the_course_figures(solve, method, incomes, hours):
    values = solve("standardize", PEOPLE, "--method", method)["values"]
    assert np.transpose(values) == pytest.approx(np.array([incomes, hours]), abs=5e-5)


@pytest.mark.parametrize(("sd", "ddof"), [("sample", 1), ("population", 0)])
def test_a_long_column_far_from_zero_agrees_with_scipy(solve, sd, ddof):
    column = np.random.default_rng(1).normal(1e8, 1, 500).round(3)
    values = solve("standardize", "\n".join(["x", *map(str, column)]), "--sd", sd)["values"]
    assert np.ravel(values) == pytest.approx(zscore(column, ddof=ddof), abs=1e-6)


def test_the_working_names_each_table_and_scales_each_first_row(run, data):
    shown = run("solve", "standardize", data / "customers.csv", "--columns", "spend,visits").stdout
    for column in ("spend", "visits"):
        assert f"Deviations from the mean, {column}" in shown
        assert f"z-score, {column}, row A" in shown


@pytest.mark.parametrize("method", ["z", "minmax"])
def test_a_constant_column_is_named(refusal, method):
    assert '"b" is constant' in refusal("standardize", "a,b\n1,5\n4,5\n", "--method", method)
