from itertools import permutations

import numpy as np
import pytest
from sklearn import metrics

COLUMNS = ("--actual", "y", "--score", "s")
TIED = [(1, 9), (1, 5), (0, 5), (0, 5), (1, 5), (0, 2)]


def csv(rows):
    return "y,s\n" + "".join(f"{int(y)},{s}\n" for y, s in rows)


@pytest.mark.parametrize(("n", "places", "groups"), [(53, 6, 10), (200, 1, 7), (20_000, 2, 100)])
def test_gains_lie_on_scikit_learns_roc_curve_redrawn_against_depth(solve, n, places, groups):
    rng = np.random.default_rng(n)
    scores = rng.random(n).round(places)
    actual = rng.random(n) < scores**2
    fpr, tpr, _ = metrics.roc_curve(actual, scores)
    rows = np.ceil(np.arange(1, groups + 1) * n / groups)
    gain = np.interp(rows, tpr * actual.sum() + fpr * (~actual).sum(), tpr)
    found = solve("gains", csv(zip(actual, scores, strict=True)), *COLUMNS, "--groups", str(groups))
    expected = {
        "rows": rows,
        "positives": gain * actual.sum(),
        "depth": rows / n,
        "gain": gain,
        "lift": gain * n / rows,
        "group_lift": np.diff(gain, prepend=0) * n / np.diff(rows, prepend=0),
    }
    assert found == {name: pytest.approx(list(values)) for name, values in expected.items()}


def test_tied_scores_give_the_mean_over_every_order_of_the_rows(solve, run):
    orders = [sorted(order, key=lambda row: -row[1]) for order in permutations(TIED)]
    mean = np.cumsum([[y for y, _ in order] for order in orders], axis=1).mean(axis=0)
    assert solve("gains", csv(TIED), *COLUMNS)["positives"] == pytest.approx(mean)
    assert (
        "3 of the cuts fall among" in run("solve", "gains", "-", *COLUMNS, input=csv(TIED)).stdout
    )


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("y,s\nno,0.9\nno,0.2\n", [], "no gains to find"),
        (csv(TIED), ["--groups", "7"], "more than the 6 rows"),
        (csv(TIED), ["--score", "y"], "both name"),
        ("y,s\ncat,0.9\ndog,0.2\n", [], "Say which class is positive"),
    ],
)
def test_a_doubtful_request_is_refused(refusal, text, options, words):
    assert words in refusal("gains", text, *COLUMNS, *options)
