from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from quizsmith.methods import similarity
from quizsmith.working.numbers import Degenerate
from quizsmith.working.sheet import Working


def baskets(*rows):
    return {
        str(n): dict(zip("abcde", map(int, row), strict=False)) for n, row in enumerate(rows, 1)
    }


def csv(rows):
    header = ",".join(f"x{n}" for n in range(len(rows[0])))
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("pair", "matching", "jaccard"),
    [("12", "0.6", "0.5"), ("13", "0.6", "1/3"), ("23", "0.2", "0")],
)
def test_three_baskets_have_their_known_coefficients(pair, matching, jaccard):
    known = baskets("10101", "11100", "00001")
    assert similarity.matching(Working(), known, *pair) == Fraction(matching)
    assert similarity.jaccard(Working(), known, *pair) == Fraction(jaccard)
    assert similarity.jaccard_distance(Working(), known, *pair) == 1 - Fraction(jaccard)
    assert similarity.mismatches(Working(), known, *pair) == 5 * (1 - Fraction(matching))


def test_jaccard_ignores_joint_absences():
    assert similarity.jaccard(Working(), baskets("11000", "10000"), "1", "2") == Fraction(1, 2)


def test_two_empty_baskets_have_no_coefficient():
    with pytest.raises(Degenerate, match="rows 1 and 2 have no items"):
        similarity.jaccard(Working(), baskets("000", "000"), "1", "2")


@pytest.mark.parametrize(
    ("measure", "metric", "levels"), [("jaccard", "jaccard", 2), ("matching", "hamming", 4)]
)
def test_the_matrix_agrees_with_scipy(solve, measure, metric, levels):
    rows = np.random.default_rng(1).integers(levels, size=(210, 20))
    matrix = solve("similarity", csv(rows), "--measure", measure)["matrix"]
    np.testing.assert_allclose(matrix, 1 - cdist(rows, rows, metric), atol=1e-12)


@pytest.mark.parametrize("measure", ["jaccard", "matching"])
def test_yes_and_no_compare_alike_however_spelt(solve, measure):
    text = "id,a,b\nP,Yes,no\nQ,1,FALSE\nR,y,true"
    matrix = solve("similarity", text, "--measure", measure)["matrix"]
    assert matrix == [[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]]


def test_equal_numbers_match_however_written(solve):
    assert solve("similarity", "id,a\nP,2\nQ,2.0\nR,3")["matrix"][0] == [1, 1, 0]


def test_one_empty_basket_is_like_itself_alone(solve):
    results = solve("similarity", "id,a,b\nP,0,0\nQ,1,0", "--measure", "jaccard")
    assert results["matrix"] == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,a,b\nP,1,0\nQ,0,0\nR,1,1\nS,0,0", "rows Q and S have no items"),
        ("id,a,b\nP,1,0\nQ,2,0", 'line 3, column "a"'),
        ("id,a,b\nP,1,0\nQ,,1", "the value is missing"),
        ("a,b\n" + "1,0\n" * 3001, "limit of 3,000"),
    ],
    ids=["two empty baskets", "a count", "a gap", "too many rows"],
)
def test_a_table_with_no_answer_is_refused(refusal, text, message):
    assert message in " ".join(refusal("similarity", text, "--measure", "jaccard").split())


def test_a_large_matrix_is_shown_by_its_corner(run, data):
    shown = run("solve", "similarity", data / "iris.csv").stdout
    assert "the first 8 of 150" in " ".join(shown.split())
