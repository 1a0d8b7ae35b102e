import re

import numpy as np
import pytest
from quizsmith.question_bank.classification._stakes import STAKES
from sklearn import metrics

from printed import assert_answer, draws, numbers, picked, tables


def positive_class(question):
    return re.search(r"as\s+(\S+)\s+\(the\s+positive\s+class\)", question.prompt)[1]


def slip(part, words):
    return next(mistake.answer for mistake in part.mistakes if words in mistake.name)


def test_confusion_agrees_with_scikit_learn_either_way_round():
    layouts = set()
    for question in draws("classification.confusion"):
        ((header, *rows),) = tables(question.prompt)
        actual, called = [], []
        for row in rows:
            for title, count in zip(header[1:], row[1:], strict=True):
                cell = dict(text.split() for text in (title, row[0]))
                actual += [cell["Actually"] == positive_class(question)] * int(count)
                called += [cell["Called"] == positive_class(question)] * int(count)
        layouts.add(header[1].split()[0])
        error, sensitivity, specificity, precision = question.parts
        assert_answer(error, metrics.zero_one_loss(actual, called))
        assert_answer(sensitivity, metrics.recall_score(actual, called))
        assert_answer(specificity, metrics.recall_score(actual, called, pos_label=False))
        assert_answer(precision, metrics.precision_score(actual, called))
        assert slip(sensitivity, "predicted positives") == precision.answer
    assert layouts == {"Actually", "Called"}


def test_threshold_agrees_with_counting_and_no_score_is_on_a_threshold():
    for question in draws("classification.threshold"):
        ((_, first, second),) = tables(question.prompt)
        assert first[0].lower() == positive_class(question)
        positives, negatives = np.array(numbers(first[1])), np.array(numbers(second[1]))
        sensitivity, specificity, cheapest = question.parts
        assert_answer(sensitivity, np.mean(positives > numbers(sensitivity.prompt)[0]))
        assert_answer(specificity, np.mean(negatives < numbers(specificity.prompt)[0]))
        miss, alarm = numbers(cheapest.prompt)
        costs = {
            cut: miss * sum(positives < cut) + alarm * sum(negatives > cut)
            for cut in map(float, cheapest.choices)
        }
        assert not set(costs) & {*positives, *negatives}
        assert [c for c in costs if costs[c] == min(costs.values())] == [float(picked(cheapest))]


def test_roc_agrees_with_the_figure():
    for question in draws("classification.roc"):
        (figure,) = question.figures
        points = {label.text: label.at for label in figure.labels}
        curve = next(mark.points for mark in figure.marks if mark.style == "solid")
        assert list(curve) == [(0, 0), *sorted(points.values()), (1, 1)]
        specificity, missed, area, end = question.parts
        first, second = (
            points[re.search(r"at ([PQR])", p.prompt)[1]] for p in (specificity, missed)
        )
        assert_answer(specificity, 1 - first[0])
        assert_answer(missed, numbers(question.prompt)[0] * (1 - second[1]))
        assert_answer(area, metrics.auc(*zip(*curve, strict=True)))
        assert picked(end) == (min if "highest" in end.prompt else max)(points, key=points.get)


def test_unbalanced_agrees_with_scikit_learn_and_either_rule_may_win():
    wins = set()
    for question in draws("classification.unbalanced"):
        n, positives, flagged, right = map(int, numbers(question.prompt)[1:])
        rows = np.arange(n)
        actual = rows < positives
        called = (rows < right) | (rows >= n - (flagged - right))
        never = np.zeros(n, dtype=bool)
        accuracy, majority, balanced, rate = question.parts
        assert_answer(accuracy, metrics.accuracy_score(actual, called))
        assert_answer(majority, metrics.accuracy_score(actual, never))
        assert_answer(balanced, metrics.balanced_accuracy_score(actual, called))
        assert balanced.answer > 0.5
        assert ("better" in majority.meaning) == (accuracy.answer > majority.answer)
        wins.add(accuracy.answer > majority.answer)
        expected = {"sensitivity?": "0", "specificity?": "1", "precision?": "undefined"}
        assert picked(rate) == f"It is {expected[rate.prompt.split()[-1]]}"
    assert wins == {True, False}


def test_the_indicator_line_leaves_zero_to_one_and_crosses_the_threshold():
    for question in draws("classification.indicator-regression"):
        b0, b1 = numbers(re.sub(r"([-+]) ", r"\1", question.prompt.split("$$")[1]))
        fitted, crossing, _ = question.parts
        x = numbers(fitted.prompt)[0]
        assert_answer(fitted, b0 + b1 * x)
        assert not 0 <= fitted.answer <= 1
        assert_answer(crossing, np.roots([b1, b0 - numbers(question.prompt)[-1]])[0])
        assert slip(fitted, "left out the intercept") == pytest.approx(b1 * x)


def test_f1_agrees_with_scikit_learn_and_the_story_settles_which_rate_matters():
    favoured = set()
    for question in draws("classification.f1"):
        ((_, (_, tp, fn), (_, fp, tn)),) = tables(question.prompt)
        actual, called, weights = [1, 1, 0, 0], [1, 0, 1, 0], [tp, fn, fp, tn]
        expected = metrics.precision_recall_fscore_support(
            actual, called, average="binary", sample_weight=weights
        )
        *rates, written = question.parts
        for part, value in zip(rates, expected[:3], strict=True):
            assert_answer(part, value)
        story = " ".join(question.prompt.split())
        misses_matter = any(stakes.misses_matter in story for stakes in STAKES.values())
        assert written.answer.startswith("Recall" if misses_matter else "Precision")
        favoured.add(misses_matter)
    assert favoured == {True, False}


def test_expected_costs_agree_with_a_weighted_confusion_matrix():
    for question in draws("classification.costs"):
        ((_, *rows),) = tables(question.prompt)
        percent, miss, alarm = numbers(question.prompt)[:3]
        shares, prices = np.array([[100 - percent], [percent]]) / 100, [[0, alarm], [miss, 0]]
        costs = {
            cut: (shares * [[spec, 1 - spec], [1 - sens, sens]] * prices).sum()
            for cut, sens, spec in rows
        }
        cost, cheapest, even = question.parts
        assert_answer(cost, costs[numbers(cost.prompt)[0]])
        assert float(picked(cheapest)) == min(costs, key=costs.get)
        assert_answer(even, np.linalg.solve([[miss, -alarm], [1, 1]], [0, 1])[0])


def ranked(gains, n, positives):
    """The classes of a test set, in an order that has these gains at each fifth."""
    counts = np.diff(np.array([0, *gains, 1]) * positives)
    assert counts == pytest.approx(counts.round())
    return np.concatenate([np.arange(n // 5) < count for count in counts.round()])


def test_gains_and_lifts_agree_with_counting_down_a_ranked_test_set():
    for question in draws("classification.gains"):
        n, positives = map(int, numbers(question.prompt))
        for figure in question.figures:
            assert all(float(label.text) == label.at[1] for label in figure.labels)
        gains, lifts = (sorted(label.at for label in figure.labels) for figure in question.figures)
        a = ranked([gain / 100 for _, gain in gains], n, positives)
        b = ranked([lift * depth / 100 for depth, lift in lifts], n, positives)
        top, group, found, better = question.parts
        assert_answer(top, a[: n * int(numbers(top.prompt)[0]) // 100].mean() / a.mean())
        end, start = (n * int(percent) // 100 for percent in numbers(group.prompt)[:2])
        assert_answer(group, a[start:end].mean() / a.mean())
        taken = int(numbers(found.prompt)[0])
        assert_answer(found, b[:taken].sum())
        assert a[:taken].sum() != found.answer
        assert picked(better) == ("Model A" if a[:taken].sum() > found.answer else "Model B")
