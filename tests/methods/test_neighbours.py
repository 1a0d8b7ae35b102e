import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

SCALERS = {"none": FunctionTransformer, "z": StandardScaler, "minmax": MinMaxScaler}


@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize(("metric", "p"), [("euclidean", 2), ("manhattan", 1), ("minkowski", 3)])
@pytest.mark.parametrize("rows", [30, 500])
def test_neighbours_agree_with_scikit_learn(solve, scale, metric, p, rows):
    rng = np.random.default_rng(3)
    x, y = (rng.normal(size=(rows, 2)) * [1, 20]).round(5), rng.integers(0, 2, rows)
    text = "\n".join(["a,b,y", *(f"{a},{b},{c}" for (a, b), c in zip(x, y, strict=True))])
    options = f"--y y --at 0.3,-4 --k 7 --scale {scale} --metric {metric} --p {p}".split()
    scaler = SCALERS[scale]().fit(x)
    x, at = scaler.transform(x), scaler.transform([[0.3, -4]])
    voter = KNeighborsClassifier(7, p=p).fit(x, y)
    voted, averaged = solve("knn", text, *options, "--classify"), solve("knn", text, *options)
    assert voted["neighbors"] == list(voter.kneighbors(at)[1][0] + 1)
    assert voted["prediction"] == str(voter.predict(at)[0])
    assert voted["shares"] == pytest.approx(voter.predict_proba(at)[0])
    expected = KNeighborsRegressor(7, p=p).fit(x, y).predict(at)[0]
    assert averaged["prediction"] == pytest.approx(expected)


TABLE = "a,flat,y\n0.3,1,p\n0.1,1,q\n0.6,1,q\n0.9,1,p\n"


def test_a_tie_among_the_neighbours_goes_in_row_order(solve):
    found = solve("knn", TABLE, "--y", "y", "--x", "a", "--at", "0.2", "--k", "3")
    assert (found["neighbors"], found["prediction"]) == ([1, 2, 3], "q")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--x a --at 0.2 --k 1", "rows 1 and 2 tie for neighbour 1"),
        ("--x a --at 0.2 --k 1 --scale z", "rows 1 and 2 tie for neighbour 1"),
        ("--x a --at 0.2 --k 2", '"p" and "q" have 1 vote each'),
        ("--x a,flat --at 0,1 --k 1 --scale z", '"flat" is constant'),
        ("--x a --at 0 --k 5", "from 1 to 4"),
        ("--x a --at 0 --k 0", "from 1 to 4"),
    ],
)
def test_what_has_no_one_answer_is_named(refusal, options, words):
    assert words in " ".join(refusal("knn", TABLE, "--y", "y", *options.split()).split())


def test_rounding_in_a_long_table_does_not_hide_a_tie(refusal):
    far = (f"{1_000_010 + row}.5,p" for row in range(300))
    text = "\n".join(["a,y", "1000000.3,p", "1000000.1,q", *far])
    assert "rows 1 and 2 tie" in refusal("knn", text, "--y", "y", "--at", "1000000.2", "--k", "1")
