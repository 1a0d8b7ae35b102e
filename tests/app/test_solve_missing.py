"""`solve(drop_missing=True)`."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from quizsmith.app.solve import solve
from quizsmith.record.question import TableStep
from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload

CARS = """mpg,hp,wt,kind,year
18,?,35,van,70
15,165,37,truck,
18,150,34,car,70
16,152,NA,car,71
17,140,31,truck,72
24,95,23,car,72
22,97,28,truck,73
27,88,21.5,truck,74
26,46,18,car,75
"""
GAPPED = Upload("cars.csv", CARS.encode())
COMPLETE = Upload("cars.csv", re.sub(r".*(\?|NA).*\n", "", CARS).encode())
KEPT = [2, 3, 5, 6, 7, 8, 9]


@pytest.mark.parametrize("gap", ["?", "NA", "", " ", "N/A", "#N/A", "."])
def test_a_fit_leaves_out_the_rows_that_statsmodels_does(gap):
    table = Upload("cars.csv", CARS.replace("?", gap).encode())
    done = solve("regress", table, y="mpg", x="kind,hp,wt", drop_missing=True)
    frame = pd.read_csv(io.StringIO(CARS), na_values="?").dropna(subset=["hp", "wt"])
    theirs = smf.ols("mpg ~ kind + hp + wt", frame).fit()
    assert done.results["coefficients"] == pytest.approx(theirs.params.tolist())
    assert done.results["rows_used"] == (frame.index + 1).tolist()
    assert done.results["rows_dropped"] == [1, 4]
    assert "rows 1 and 4." in to_json(done.steps)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("regress", {"y": "mpg", "x": "hp,wt"}),
        ("cv", {"y": "mpg", "x": "hp,wt", "folds": "loo"}),
        ("logistic", {"y": "kind", "x": "hp:wt", "positive": "car"}),
        ("standardize", {"columns": "hp,wt"}),
        ("errors", {"actual": "hp", "predicted": "wt"}),
        ("pca", {"columns": "hp,wt"}),
    ],
)
def test_the_working_keeps_the_users_row_numbers(method, options):
    done = solve(method, GAPPED, drop_missing=True, **options)
    assert done.results.items() >= solve(method, COMPLETE, **options).results.items()
    firsts = [[row[0] for row in step.rows] for step in done.steps if isinstance(step, TableStep)]
    assert list(map(str, KEPT)) in [column[: len(KEPT)] for column in firsts]


def test_neighbours_and_starts_are_the_users_rows():
    near = solve("knn", GAPPED, y="mpg", x="hp,wt", at="96,23", k=1, drop_missing=True)
    assert near.results["neighbors"] == [6]
    done = solve("kmeans", GAPPED, columns="hp,wt", start="9,2", drop_missing=True)
    assert done.results["clusters"] == [2, 2, 2, 1, 1, 1, 1]
    assert np.allclose(done.results["centers"][1], [455 / 3, 34])
    assert "Start from rows 9 and 2" in to_json(done.steps)
    with pytest.raises(InputError, match="row 4, which has a missing value"):
        solve("kmeans", GAPPED, columns="hp,wt", start="4,2", drop_missing=True)


def test_without_it_the_error_names_the_option():
    with pytest.raises(InputError, match=r'line 2, column "hp".*`drop_missing=True`'):
        solve("regress", GAPPED, y="mpg", x="hp")


def test_too_few_rows_left_names_the_column():
    with pytest.raises(InputError, match=r'at least 3 rows.*missing value in "b"'):
        solve("regress", Upload("t.csv", b"y,a,b\n1,5,\n4,2,NA\n2,7,\n"), y="y", drop_missing=True)


def test_a_blank_that_means_no_item_is_not_a_gap():
    table = Upload("t.csv", b"till,first,second\nx,tea,jam\ny,tea,\n,jam,\nz,bun,\n")
    done = solve("association", table, items="first,second", basket="till", drop_missing=True)
    assert (done.results["baskets"], done.results["rows_dropped"]) == (3, [3])


@pytest.mark.parametrize(
    "units", [",,kg", ",cm,", ",cm,kg", "Units,mg/dL,°C", "-,(furlongs),[kg]", ",%,-"]
)
@pytest.mark.parametrize("title", ["", "Spring survey\n"])
def test_a_row_of_units_is_not_a_row_of_data(title, units):
    text = f"{title}name,x,y\n{units}\na,1,2\nb,2,NA\nc,3,5\nd,4,9\n"
    done = solve("regress", Upload("a.csv", text.encode()), y="y", x="x", drop_missing=True)
    assert (done.results["rows_used"], done.results["rows_dropped"]) == ([1, 3, 4], [2])
    assert f"Skipped line {2 + bool(title)}" in to_json(done.steps)


@pytest.mark.parametrize("first", ["m,NA,NA", "m,,", "f,(1),", ",,$3"])
def test_a_first_row_with_gaps_is_not_taken_for_units(first):
    text = f"sex,x,y\n{first}\nf,1,2\nm,2,4\nf,3,5\n"
    done = solve("regress", Upload("a.csv", text.encode()), y="y", x="x", drop_missing=True)
    assert done.results["rows_dropped"] == [1]
