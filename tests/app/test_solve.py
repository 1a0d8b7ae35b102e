import re

import pytest

from quizsmith.app.solve import solve
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload

TABLE = Upload("shop.csv", b'"spend, net",visits,y\n0,1,1\n2,0,5\n10,1,21\n12,3,25\n')


@pytest.mark.parametrize(
    ("method", "options", "name", "expected"),
    [
        ("kmeans", {"columns": ["spend, net"], "start": [1, 3]}, "centers", [[1], [11]]),
        ("kmeans", {"columns": "spend, net", "start": "1,3"}, "clusters", [1, 1, 2, 2]),
        ("knn", {"y": "y", "x": ["spend, net", "visits"], "at": [9, 1], "k": 1}, "prediction", 21),
        (
            "select",
            {"y": "visits", "x": ["spend, net"], "method": "BEST"},
            "models",
            [["spend, net"]],
        ),
    ],
)
def test_results_are_plain_values_and_lists_are_taken(method, options, name, expected):
    assert solve(method, TABLE, **options).results[name] == expected


def test_bisection_takes_an_expression_and_writes_a_pdf_in_silence(tmp_path, capsys):
    done = solve("bisect", "x^2 - 2", between=(1, 2), tol=1e-9, pdf=tmp_path / "root.pdf")
    assert done.results["root"] == pytest.approx(2**0.5, abs=1e-9)
    assert (tmp_path / "root.pdf").read_bytes().startswith(b"%PDF")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("method", "options", "said"),
    [
        ("kmean", {}, 'Did you mean "kmeans"?'),
        ("kmeans", {"colums": "y"}, 'Did you mean "columns"?'),
        ("kmeans", {}, "a number as `k=2`"),
        ("kmeans", {"k": 0}, "from 1 to 100"),
        ("kmeans", {"k": 2.5}, "Give a whole number."),
        ("kmeans", {"k": 2, "break_ties": "no"}, "True or False"),
        ("kmeans", {"k": 2, "columns": []}, "one value or more"),
        ("pca", {"scale": "log"}, "one of 'none', 'z', 'minmax'"),
        ("regress", {}, "`y=` is needed"),
        ("regress", {"y": ["y", "visits"]}, "Give one value."),
        ("bisect", {"between": 1}, "two values"),
    ],
)
def test_bad_arguments_are_refused_in_pythons_terms(method, options, said):
    with pytest.raises(InputError, match=re.escape(said)):
        solve(method, TABLE, **options)
