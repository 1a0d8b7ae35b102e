import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

RNG = np.random.default_rng(6)
FRAME = pd.DataFrame(
    {
        "id": [f"r{row}" for row in range(40)],
        "y": RNG.normal(size=40).round(3),
        "a": RNG.normal(size=40).round(3),
        "b": RNG.normal(size=40).round(3),
        "g": ["west", "east", "north", "east"] * 10,
        "h": ["yes"] * 20 + ["no"] * 20,
    }
)
TEXT = FRAME.to_csv(index=False)


@pytest.mark.parametrize(
    ("terms", "formula"),
    [
        ("a, A^2 ,a ^ 5", "a + I(a**2) + I(a**5)"),
        ("a:b,a^2:b", "a:b + I(a**2 * b)"),
        ("g,a,a:g", "g + a + a:g"),
        ("a:g", "a:g"),
        ("g,h,g:h", "g + h + g:h"),
    ],
)
def test_terms_make_the_columns_that_a_formula_does(solve, terms, formula):
    results = solve("regress", TEXT, "--y", "y", "--x", terms)
    assert results["coefficients"] == pytest.approx(
        list(smf.ols(f"y ~ {formula}", FRAME).fit().params)
    )


def test_without_terms_every_column_but_the_id_is_used(solve):
    assert solve("regress", TEXT, "--y", "y") == solve(
        "regress", TEXT, "--y", "y", "--x", "a,b,g,h"
    )


def test_a_column_whose_name_looks_like_a_term_is_that_column(solve):
    renamed = TEXT.replace("id,y,a,b", "id,y,m^2,h:mm")
    results = solve("regress", renamed, "--y", "y", "--x", "m^2,h:mm")
    assert results == solve("regress", TEXT, "--y", "y", "--x", "a,b")


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("id", '"id" has 40 levels in 40 rows'),
        ("a,y", "is the response"),
        ("a:b,b:a", "given twice"),
        ("a,a^1", "given twice"),
        ("a:a", "repeats a column"),
        ("g^2", "holds text"),
        ("a^0", "whole number"),
        ("a^1.5", "whole number"),
        ("a^-1", "whole number"),
        ("a^99999", "too large"),
        ("a*b", "not a column or a term"),
        ("a:", "a column is missing"),
        ("", "a column is missing"),
        ("zz", "no column"),
        ("g:h", "collinear"),
    ],
)
def test_a_bad_term_is_refused(refusal, terms, message):
    assert message in " ".join(refusal("regress", TEXT, "--y", "y", "--x", terms).split())


def test_a_text_column_with_one_level_is_refused(refusal):
    assert "every row" in refusal("regress", "y,g\n1,u\n3,u\n2,u\n", "--y", "y", "--x", "g")
