import numpy as np
import pytest
from scipy.special import log_softmax
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB

TABLE = "a,b,size,y\nu,s,1.5,p\nu,s,2.5,p\nu,t,4,p\nv,r,7,q\nv,t,7,q\n"


@pytest.mark.parametrize("laplace", [0, 0.5, 1])
@pytest.mark.parametrize("prefix", ["", "level"])
def test_counts_agree_with_scikit_learn(solve, laplace, prefix):
    rng = np.random.default_rng(2)
    x, y = rng.integers(0, [2, 3, 4], (300, 3)), rng.integers(0, 3, 300)
    lines = (",".join(f"{prefix}{cell}" for cell in row) for row in np.c_[x, y])
    at = ",".join(f"{prefix.upper()}{cell}" for cell in (1, 2, 0))
    options = ["--laplace", laplace] if laplace else []
    found = solve("naive-bayes", "\n".join(["a,b,c,y", *lines]), "--y", "y", "--at", at, *options)
    fit = CategoricalNB(alpha=laplace or 1e-12).fit(x, y)
    assert found["posterior"] == pytest.approx(fit.predict_proba([[1, 2, 0]])[0])


def test_measurements_get_normal_densities_that_do_not_underflow(solve):
    text = "a,y\n1.5,p\n2.5,p\n4,p\n7,q\n8.5,q"
    found = solve("naive-bayes", text, "--y", "y", "--at", "90")
    groups = ([1.5, 2.5, 4], [7, 8.5])
    logs = [np.log(len(g)) + norm.logpdf(90, np.mean(g), np.std(g, ddof=1)) for g in groups]
    assert found["log_posterior"] == pytest.approx(log_softmax(logs))


def test_one_zero_count_rules_a_class_out(solve):
    found = solve("naive-bayes", TABLE, "--y", "y", "--x", "a,b", "--at", "u,t")
    assert (found["posterior"], found["log_posterior"]) == ([1, 0], [0, None])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            "--x a,b --at u,r",
            'class "p" has no row with b = "r"; class "q" has no row with a = "u"',
        ),
        ("--x a,b --at u,z", 'the level "z" never occurs in "b"'),
        ("--x a,b --at u,z --laplace 1", 'the level "z" never occurs in "b"'),
        ("--x size --at 3", '"size" does not vary in class "q"'),
        ("--x size --at 3 --numbers categories", 'the level "3" never occurs'),
        ("--x a --at u --laplace -1", "give a number from 0"),
        ("--x a --at u --laplace nan", "give a number from 0"),
    ],
)
def test_what_has_no_posterior_is_named(refusal, options, words):
    assert words in " ".join(refusal("naive-bayes", TABLE, "--y", "y", *options.split()).split())


def test_a_point_too_far_to_place_is_not_called_a_tie(refusal):
    text = "a,y\n1.5,p\n2.5,p\n4.5,q\n5.5,q"
    assert "too far" in refusal("naive-bayes", text, "--y", "y", "--at", "1e20")
