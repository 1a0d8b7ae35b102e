import re
from statistics import mean

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


@pytest.mark.parametrize("options", [{}, {"trees": 5}, {"trees": 11}], ids=str)
def test_the_vote_and_the_mean_are_both_right_and_often_differ(options):
    agreements = set()
    for question in draws_with("ensembles.vote", **options):
        ((_, (_, *chances)),) = tables(question.prompt)
        first = re.search("“(.+)”", question.prompt)[1]
        votes, by_vote, average, by_mean = question.parts
        count = sum(chance > 0.5 for chance in chances)
        assert 0.5 not in chances
        assert len(chances) == options.get("trees", len(chances)) == numbers(question.prompt)[0]
        assert_answer(votes, count)
        assert (picked(by_vote) == first) == (count > len(chances) / 2)
        assert_answer(average, mean(chances))
        assert (picked(by_mean) == first) == (mean(chances) > 0.5)
        for slip in (m for m in average.mistakes if "share of the votes" in m.name):
            assert slip.answer == pytest.approx(count / len(chances), abs=0.00051)
        agreements.add(picked(by_vote) == picked(by_mean))
    assert agreements == {True, False}


def test_out_of_bag_uses_only_the_trees_that_never_saw_the_row():
    for question in draws("ensembles.out-of-bag"):
        ((header, *body),) = tables(question.prompt)
        trees, prediction, expected = question.parts
        out = [row for row in body if header[2][-1] not in row[1]]
        assert picked(trees) == [row[0] for row in out]
        assert_answer(prediction, mean(row[2] for row in out))
        forest, n = numbers(expected.prompt)[:2]
        assert {len(row[1].split(",")) for row in body} == {n}
        assert len({row[1] for row in body}) == len(body)
        assert_answer(expected, forest * binom.pmf(0, n, 1 / n))
        for slip in (m for m in prediction.mistakes if "averaged all" in m.name):
            assert slip.answer == pytest.approx(mean(row[2] for row in body), abs=0.051)


def test_a_boosting_step_agrees_with_scikit_learn():
    for question in draws("ensembles.boosting-step"):
        (((_, *names), (_, *xs), (_, *ys)),) = tables(question.prompt)
        start, threshold, rate = numbers(question.prompt)[:3]
        output, updated, residual = question.parts
        row = names.index(re.search(r"\b[P-U]\b", output.prompt)[0])
        fit = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=rate)
        (prediction,) = fit.fit([[x] for x in xs], ys).predict([[xs[row]]])
        stump = fit.estimators_[0, 0]
        assert (start, threshold) == (mean(ys), stump.tree_.threshold[0])
        (leaf,) = stump.predict([[xs[row]]])
        assert_answer(output, leaf)
        assert_answer(updated, prediction)
        assert_answer(residual, ys[row] - prediction)
        for slip in (m for m in residual.mistakes if "from the new prediction" in m.name):
            assert slip.answer == pytest.approx(prediction - ys[row], abs=0.0051)
        for slip in (m for m in updated.mistakes if "left out the learning rate" in m.name):
            assert slip.answer == pytest.approx(start + leaf, abs=0.0051)


class PrintedStump(ClassifierMixin, BaseEstimator):
    """Predicts its one column, and notes the weights of the latest round."""

    def fit(self, x, y, sample_weight):
        self.classes_, PrintedStump.last_weights = np.unique(y), sample_weight.copy()
        return self

    def predict(self, x):
        return x[:, 0]


@pytest.mark.parametrize(("alpha", "share"), [("half", 0.5), ("whole", 1)])
def test_a_round_of_adaboost_agrees_with_scikit_learn(alpha, share):
    for question in draws_with("ensembles.adaboost", alpha=alpha):
        (((_, *names), (_, *weights), *classes),) = tables(question.prompt)
        actual, predicted = (np.array([cell == "yes" for cell in row[1:]], int) for row in classes)
        fit = AdaBoostClassifier(PrintedStump(), n_estimators=2)
        fit.fit(predicted[:, None], actual, sample_weight=weights)
        error, say, *new, _ = question.parts
        assert sum(weights) == pytest.approx(1)
        assert (r"\frac{1}{2}" in question.prompt) == (alpha == "half")
        assert_answer(error, fit.estimator_errors_[0])
        assert_answer(say, share * fit.estimator_weights_[0])
        for part in new:
            row = names.index(re.search(r"\b[P-U]\b", part.prompt)[0])
            assert_answer(part, PrintedStump.last_weights[row])
