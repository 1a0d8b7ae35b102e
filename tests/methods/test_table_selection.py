from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm

CRITERIA = {
    "aic": lambda fit, full: fit.aic,
    "bic": lambda fit, full: fit.bic,
    "cp": lambda fit, full: fit.ssr / full.scale + 2 * fit.df_model,
    "adjr2": lambda fit, full: -fit.rsquared_adj,
}


def csv(columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [columns, *rows])


def simulated(n, p, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(p, n)) + rng.normal(size=n)
    return {"y": x[0] - x[1] + 0.3 * x[2] + rng.normal(size=n)} | {
        f"x{index}": column for index, column in enumerate(x)
    }


def ols(columns, names):
    parts = [np.ones(len(columns["y"]))]
    for column in (columns[name] for name in names):
        is_text = column.dtype.kind == "U"
        parts += (
            [1.0 * (column == level) for level in np.unique(column)[1:]] if is_text else [column]
        )
    return sm.OLS(columns["y"], np.array(parts).T).fit()


def options(columns, method, criterion="aic"):
    return (
        "--y",
        "y",
        "--x",
        ",".join(list(columns)[1:]),
        "--method",
        method,
        "--criterion",
        criterion,
    )


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("method", ["forward", "backward", "best"])
def test_searches_agree_with_statsmodels_and_count_dummies(solve, method, criterion):
    columns = simulated(40, 4, seed=len(criterion)) | {"site": np.resize(list("abcde"), 40)}
    columns["y"] += 0.9 * (columns["site"] == "c")
    names = list(columns)[1:]
    fits = {s: ols(columns, s) for size in range(1, 6) for s in combinations(names, size)}
    path = []
    for size in range(5, 0, -1) if method == "backward" else range(1, 6):
        tried = [some for some in fits if len(some) == size]
        if path and method != "best":
            tried = [some for some in tried if len(set(some) ^ set(path[-1])) == 1]
        path.append(min(tried, key=lambda some: fits[some].ssr))
    path.sort(key=len)
    results = solve("select", csv(columns), *options(columns, method, criterion))
    assert results["models"] == [list(some) for some in path]
    assert results["rss"] == pytest.approx([fits[some].ssr for some in path], rel=1e-10)
    chosen = min(path, key=lambda some: CRITERIA[criterion](fits[some], fits[path[-1]]))
    assert results["chosen"] == list(chosen)


def test_forward_goes_as_far_as_the_rows_allow(solve):
    columns = simulated(12, 30)
    results = solve("select", csv(columns), *options(columns, "forward"))
    assert [len(model) for model in results["models"]] == list(range(1, 11))
    expected = [ols(columns, model).ssr for model in results["models"]]
    assert results["rss"] == pytest.approx(expected, rel=1e-5)


def test_a_large_offset_costs_no_digits(solve):
    columns = {name: np.round(64 * column) for name, column in simulated(300, 4).items()}
    shifted = {name: column + 1e9 for name, column in columns.items()}
    results = solve("select", csv(shifted), *options(columns, "best"))
    expected = [ols(columns, model).ssr for model in results["models"]]
    assert results["rss"] == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("method", ["forward", "backward", "best"])
def test_the_smallest_exact_fit_is_chosen(solve, method):
    columns = {name: np.round(10 * column) for name, column in simulated(20, 4).items()}
    columns["y"] = 3 * columns["x1"] + columns["x3"]
    assert solve("select", csv(columns), *options(columns, method))["chosen"] == ["x1", "x3"]


def test_a_tie_goes_to_the_predictor_listed_first(solve):
    text = "y,a,b\n0,0,0\n1,0,1\n1,1,0\n3,1,1"
    assert solve("select", text, "--y", "y", "--x", "b,a")["models"][0] == ["b"]


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("signal", [0, 5])
def test_the_working_ends_with_a_warning_if_no_predictor_helps(run, tmp_path, signal, criterion):
    x = np.arange(8)
    # The pattern is symmetric, so it is uncorrelated with x.
    columns = {"y": np.array([1, 4, 2, 5, 5, 2, 4, 1]) + signal * x, "x": x}
    path = tmp_path / "table.csv"
    path.write_text(csv(columns))
    working = run("solve", "select", path, *options(columns, "forward", criterion)).stdout
    ending = "The chosen model uses x." if signal else "no predictor earns its place."
    assert " ".join(working.split()).endswith(ending)


SMALL = simulated(20, 3)


@pytest.mark.parametrize(
    ("columns", "method", "criterion", "words"),
    [
        (simulated(30, 16), "best", "aic", "limit of 15"),
        (simulated(8, 10), "backward", "aic", "Use forward selection"),
        (simulated(8, 10), "forward", "cp", "another criterion"),
        (SMALL | {"twin": 2 * SMALL["x0"]}, "forward", "aic", '"twin" is collinear with "x0"'),
        (SMALL | {"flat": np.ones(20)}, "best", "bic", '"flat" is constant'),
        (SMALL | {"y": np.ones(20)}, "forward", "aic", "constant"),
    ],
)
def test_what_cannot_be_done_is_explained(refusal, columns, method, criterion, words):
    message = refusal("select", csv(columns), *options(columns, method, criterion))
    assert words in " ".join(message.split())
