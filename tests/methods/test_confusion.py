import numpy as np
import pytest
from sklearn import metrics

COLUMNS = ("--actual", "y", "--score", "s")
SMALL = "y,s\ncat,0.9\ncat,0.3\ndog,0.3\ndog,0.1\n"


@pytest.mark.parametrize("n", [60, 10_000])
def test_counts_and_rates_agree_with_scikit_learn_with_ties_and_scores_on_the_threshold(solve, n):
    rng = np.random.default_rng(n)
    scores = rng.integers(0, 11, n) / 10
    actual = rng.random(n) < scores
    text = "y,s\n" + "".join(f"{int(y)},{s}\n" for y, s in zip(actual, scores, strict=True))
    called = scores > 0.3
    tn, fp, fn, tp = metrics.confusion_matrix(actual, called).ravel()
    assert solve("confusion", text, *COLUMNS, "--threshold", "0.3") == pytest.approx(
        {
            **{"tp": tp, "fp": fp, "fn": fn, "tn": tn},
            "error_rate": metrics.zero_one_loss(actual, called),
            "sensitivity": metrics.recall_score(actual, called),
            "specificity": metrics.recall_score(actual, called, pos_label=False),
            "precision": metrics.precision_score(actual, called),
            "auc": metrics.roc_auc_score(actual, scores),
        }
    )


@pytest.mark.parametrize(
    ("text", "undefined", "reason"),
    [
        ("y,s\nyes,0.4\nno,0.2\nno,0.1\n", {"precision"}, "no row is predicted positive"),
        ("y,s\nyes,0.9\nyes,0.2\nyes,0.1\n", {"specificity", "auc"}, "no row is actually negative"),
        ("y,s\nno,0.9\nno,0.2\nno,0.1\n", {"sensitivity", "auc"}, "no row is actually positive"),
    ],
)
def test_an_undefined_rate_is_null_and_explained(solve, run, text, undefined, reason):
    results = solve("confusion", text, *COLUMNS)
    assert {name for name, value in results.items() if value is None} == undefined
    assert reason in run("solve", "confusion", "-", *COLUMNS, input=text).stdout


@pytest.mark.parametrize(
    ("classes", "positive", "count"),
    [("yes Y no 0", "yes", 2), ("F N N N", "F", 1), ("a b c A", "a", 2), ("1 0 0 0", "0", 3)],
)
def test_the_positive_class_is_found_however_it_is_spelt(solve, classes, positive, count):
    text = "y,s\n" + "".join(f"{y},0.9\n" for y in classes.split())
    assert solve("confusion", text, *COLUMNS, "--positive", positive)["tp"] == count


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (SMALL, [], "Say which class is positive"),
        (SMALL, ["--positive", "cta"], 'is never "cta"'),
        (SMALL, ["--positive", "cat", "--threshold", "nan"], "finite"),
        (SMALL, ["--positive", "cat", "--score", "y"], "both name"),
        (SMALL + "dog,7\n", ["--positive", "cat"], "Give a --threshold"),
        ("y,s\n" + "".join(f"{y},0.5\n" for y in range(12)), [], "12 different values"),
    ],
)
def test_a_doubtful_request_is_refused(refusal, text, options, words):
    assert words in refusal("confusion", text, *COLUMNS, *options)
