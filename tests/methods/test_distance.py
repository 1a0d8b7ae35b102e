import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.preprocessing import minmax_scale

from quizsmith.methods import distance
from quizsmith.working.sheet import Tie, Working

CORNER = "a,b\n0,0\n7,3\n6,4\n"


def csv(points):
    return "\n".join(["a,b,c", *(",".join(map(str, row)) for row in points)])


@pytest.mark.parametrize(("metric", "away"), [("euclidean", [7.62, 7.21]), ("manhattan", [10, 10])])
def test_differences_give_the_course_figures(solve, metric, away):
    matrix = solve("distance", CORNER, "--metric", metric)["matrix"]
    assert matrix[0][1:] == pytest.approx(away, abs=0.005)


@pytest.mark.parametrize("rows", [6, 210])
@pytest.mark.parametrize(
    ("options", "p", "scale"),
    [
        ("", 2, np.array),
        ("--metric manhattan --scale minmax", 1, minmax_scale),
        ("--metric minkowski --p 3 --scale z", 3, lambda points: zscore(points, ddof=1)),
        ("--metric minkowski --p 1.5 --scale z --sd population", 1.5, zscore),
        ("--metric minkowski --p 40", 40, np.array),
    ],
)
def test_the_matrix_agrees_with_scipy(solve, rows, options, p, scale):
    points = np.random.default_rng(rows).normal([1e6, 0, 5], [1, 300, 0.1], (rows, 3)).round(3)
    matrix = solve("distance", csv(points), *options.split())["matrix"]
    np.testing.assert_allclose(matrix, cdist(scale(points), scale(points), "minkowski", p=p), 1e-6)


@pytest.mark.parametrize("gap", [0.0004, 4_000_000])
def test_a_high_order_neither_overflows_nor_vanishes(solve, gap):
    text = csv([[0, 0, 0], [gap, gap / 2, 0]])
    matrix = solve("distance", text, "--metric", "minkowski", "--p", 1000)["matrix"]
    assert matrix[0][1] == pytest.approx(gap)


def test_a_column_far_from_zero_keeps_its_digits(solve):
    offsets = [1, 2, 5, 9]
    matrix = solve("distance", csv([[10**18 + x, 0, 0] for x in offsets]))["matrix"]
    assert matrix == [[abs(x - y) for x in offsets] for y in offsets]


def test_equal_distances_tie_exactly():
    assert distance.pairwise([[0, 0], [3, 4], [5, 0], [0, 0]])[0].tolist() == [0, 5, 5, 0]


def test_tied_neighbours_are_not_ranked():
    with pytest.raises(Tie, match="B and D"):
        distance.rank(Working(), "order", {"B": 4, "C": 2, "D": 4}, label="Order")


def test_a_large_matrix_shows_its_corner(run, data):
    assert "first 8 of 150 rows" in run("solve", "distance", data / "iris.csv").stdout


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CORNER, "--metric minkowski", "needs an order"),
        (CORNER, "--metric minkowski --p 0.5", "from 1 to"),
        (CORNER, "--metric minkowski --p nan", "from 1 to"),
        (CORNER, "--p 3", "needs --metric minkowski"),
        ("a,b\n1,5\n4,5\n", "--scale z", '"b" is constant'),
        ("a,b\n1,5\n", "", "at least 2 rows"),
        pytest.param("a,b\n" + "1,5\n" * 3001, "", "limit of 3,000", id="too long"),
    ],
)
def test_what_has_no_answer_is_refused(refusal, text, options, message):
    assert message in refusal("distance", text, *options.split())
