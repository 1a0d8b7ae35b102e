import numpy as np
import pytest
from scipy.special import log_softmax
from scipy.stats import multivariate_normal

OPTIONS = ("--y", "y", "--x", "a,b,c")


def sample(rows):
    rng = np.random.default_rng(1)
    classes = rng.choice(3, rows, p=[0.5, 0.3, 0.2])
    points = rng.normal(size=(rows, 3)) @ rng.normal(size=(3, 3)) * (1 + classes[:, None] / 2)
    return points + classes[:, None], classes


def as_text(points, classes):
    lines = (
        f"{a!r},{b!r},{c!r},k{k}" for (a, b, c), k in zip(points.tolist(), classes, strict=True)
    )
    return "\n".join(["a,b,c,y", *lines])


def log_posteriors(points, classes, at, kind):
    groups = [points[classes == k] for k in range(3)]
    pooled = sum((len(g) - 1) * np.cov(g.T) for g in groups) / (len(points) - 3)
    return log_softmax(
        [
            np.log(len(g))
            + multivariate_normal.logpdf(at, g.mean(0), pooled if kind == "lda" else np.cov(g.T))
            for g in groups
        ]
    )


@pytest.mark.parametrize("kind", ["lda", "qda"])
@pytest.mark.parametrize("rows", [40, 2000])
@pytest.mark.parametrize("at", [(1, 0.5, 2), (900, -700, 400)])
def test_posteriors_agree_with_scipy_however_tiny(solve, kind, rows, at):
    points, classes = sample(rows)
    typed = ",".join(map(str, at))
    found = solve("discriminant", as_text(points, classes), *OPTIONS, "--at", typed, "--kind", kind)
    expected = log_posteriors(points, classes, at, kind)
    assert found["log_posterior"] == pytest.approx(expected)
    assert found["posterior"] == pytest.approx(np.exp(expected), rel=1e-6, abs=0)
    assert found["prediction"] == f"k{expected.argmax()}"


@pytest.mark.parametrize("kind", ["lda", "qda"])
def test_offsets_units_and_near_collinearity_change_nothing(solve, kind):
    points, classes = sample(1000)
    mixing = np.array([[1, 1e-9, 1], [0, 1e-9, 0], [0, 0, 1e-6]])
    offset = np.array([0, 1e-3, 0])
    typed = ",".join(map(repr, ((1, 0.5, 2) @ mixing + offset).tolist()))
    text = as_text(points @ mixing + offset, classes)
    found = solve("discriminant", text, *OPTIONS, "--at", typed, "--kind", kind)
    assert found["log_posterior"] == pytest.approx(
        log_posteriors(points, classes, (1, 0.5, 2), kind)
    )


def test_equal_posteriors_give_no_prediction(solve):
    found = solve("discriminant", "a,y\n1,p*\n3,p*\n5,q\n7,q", "--y", "y", "--at", "4")
    assert (found["classes"], found["prediction"]) == (["p*", "q"], None)
    assert found["posterior"] == pytest.approx([0.5, 0.5])


TABLE = """a,b,sum,flat,free,y
1,4,5,1,3,p
3,1,4,1,8,p
2,7,9,1,1,p
6,2,8,1,1,p
9,5,14,2,4,p
5,2,7,4,9,q
8,8,16,4,2,q
4,9,13,4,5,q
"""


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--x a,free,b,sum --at 1,2,3,4", '"a", "b" and "sum" are collinear'),
        ("--x a,flat --at 1,2 --kind qda", 'class "q" is singular: "flat" does not vary'),
        ("--x a,b,free --at 1,2,3 --kind qda", "needs at least 4 rows, and has 3"),
        ("--x a,b --at 1", "--at has 1 value, but needs 2"),
        ("--x a,b --at 1,nan", '"nan" cannot be read as a number'),
        ("--x a,y --at 1,2", "is the response"),
    ],
)
def test_what_cannot_be_fitted_is_named(refusal, options, words):
    assert words in " ".join(refusal("discriminant", TABLE, "--y", "y", *options.split()).split())


def test_a_measurement_is_not_taken_for_classes(refusal):
    assert "too many" in refusal("discriminant", TABLE, "--y", "sum", "--x", "a", "--at", "1")


@pytest.mark.parametrize(
    "words",
    ["discriminant --at 1,2", "naive-bayes --at 1,2", "cv", "logistic", "regress", "select"],
)
def test_a_table_of_too_many_values_is_refused(solve, refusal, monkeypatch, words):
    method, *options = words.split()
    text = "y,a,b\n" + "".join(f"{i % 2},{i * i % 7}.5,{i * i % 11}.5\n" for i in range(20))
    monkeypatch.setattr("quizsmith.tables.table.MOST_VALUES", 40)
    assert solve(method, text, "--y", "y", *options)
    monkeypatch.setattr("quizsmith.tables.table.MOST_VALUES", 39)
    message = " ".join(refusal(method, text, "--y", "y", *options).split())
    assert "20 rows of 2 predictors" in message
    assert "a sample of 19 rows" in message
