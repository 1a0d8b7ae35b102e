import numpy as np
import pandas as pd
import pytest
from quizsmith.question_bank.preparation.outliers import sample
from sklearn.impute import SimpleImputer

from printed import assert_answer, draws, numbers, picked, tables
from quizsmith import Draw

QUARTILE_METHODS = ["linear", "weibull", "hazen", "inverted_cdf", "median_unbiased", "midpoint"]


def test_dropping_and_filling_agree_with_scikit_learn():
    for question in draws("preparation.missing", 20):
        ((cells,),) = tables(question.prompt)
        column = pd.DataFrame([np.nan if cell == "NA" else cell for cell in cells])
        mean, sd, filled_sd, filled_mean, _ = question.parts
        assert_answer(mean, column[0].mean())
        assert_answer(sd, column[0].std())
        assert_answer(filled_sd, SimpleImputer().fit_transform(column).std(ddof=1))
        assert_answer(filled_mean, SimpleImputer(strategy="median").fit_transform(column).mean())


@pytest.mark.parametrize("k", [3, 4])
@pytest.mark.parametrize("right", [True, False])
def test_bins_agree_with_pandas_whichever_side_holds_an_edge(k, right):
    def bins(values):
        return pd.cut(values, k, labels=False, right=right), pd.qcut(values, k, labels=False)

    for question in draws("preparation.binning", 20, {"bins": k}):
        values = np.array(tables(question.prompt)[0][0])
        width, count, smoothed, corrected = question.parts
        wide, even = bins(values)
        assert_answer(width, np.ptp(values) / k)
        assert_answer(count, sum(wide + 1 == numbers(count.prompt)[0]))
        assert_answer(smoothed, values[even == even[values == numbers(smoothed.prompt)[0]]].mean())
        old, new = numbers(corrected.prompt)
        after = bins(np.where(values == old, new, values))
        moves = [any((a != b)[values != old]) for a, b in zip((wide, even), after, strict=True)]
        outcomes = ["Neither", "Equal frequency only", "Equal width only", "Both"]
        assert picked(corrected) == outcomes[2 * moves[0] + moves[1]]


def test_the_box_is_the_same_by_every_convention_for_quartiles():
    for seed in range(40):
        values, box = sample(Draw(seed))
        for method in QUARTILE_METHODS:
            found = np.percentile(values, [25, 75], method=method)
            assert list(found) == [box.q1, box.q3]
        assert (len(values), np.median(values)) == (31, box.median)


def test_outliers_follow_from_the_printed_box_and_extremes():
    for question in draws("preparation.outliers"):
        _, mean, sd, *extremes, _ = numbers(question.prompt)
        q1, q3, _ = numbers(question.figures[0].description)
        iqr, upper, count, z, flagged = question.parts
        beyond = abs(np.array(extremes) - (q1 + q3) / 2) - 2 * (q3 - q1)
        assert_answer(iqr, q3 - q1)
        assert_answer(upper, 2.5 * q3 - 1.5 * q1)
        assert_answer(count, sum(beyond > 0))
        assert_answer(z, (extremes[-1] - mean) / sd)
        assert picked(flagged) == ("Yes" if extremes[-1] > mean + 3 * sd else "No")
        assert all(beyond != 0), "a value lies on a fence"
        assert max(beyond[1:3]) < 0, "a value that is not printed may be an outlier"
