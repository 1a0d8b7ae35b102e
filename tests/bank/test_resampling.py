import math
import re

import numpy as np
import pytest
from scipy import stats

from printed import assert_answer, draws, numbers, picked, tables
from quizsmith import Exact, Working
from quizsmith.marking.judge import judge
from quizsmith.methods.resampling import percentile
from sized import draws_with


def mistaken(part, words):
    return [mistake.answer for mistake in part.mistakes if words in mistake.name]


def held_out(x, y, row):
    line = np.polyfit(np.delete(x, row), np.delete(y, row), 1)
    return y[row] - np.polyval(line, x[row])


def test_a_bootstrap_standard_error_is_the_sd_of_the_resampled_statistics():
    for question in draws("resampling.bootstrap"):
        ((_, *rows),), (one, error) = tables(question.prompt), question.parts
        resamples, sample = np.array(rows)[:, 1:], numbers(question.prompt)[:5]
        assert set(resamples.ravel()) <= set(sample)
        estimates = (np.median if "median" in one.prompt else np.mean)(resamples, axis=1)
        assert_answer(one, estimates[int(numbers(one.prompt)[0]) - 1])
        assert_answer(error, estimates.std(ddof=1))
        assert mistaken(error, "by B, not") == [pytest.approx(estimates.std(), abs=0.0051)]


@pytest.mark.parametrize(
    ("statistic", "of"), [("median", np.median), ("variance", lambda x: np.var(x, ddof=1))]
)
def test_a_jackknife_standard_error_is_that_of_the_mean_pseudo_value(statistic, of):
    for question in draws_with("resampling.jackknife", statistic=statistic):
        ((_, (_, *values)),), (one, error) = tables(question.prompt), question.parts
        n = len(values)
        left_out = np.array([of(np.delete(values, row)) for row in range(n)])
        assert_answer(one, left_out[int(numbers(one.prompt)[0]) - 1])
        assert_answer(error, stats.sem(n * of(values) - (n - 1) * left_out))


def test_the_jackknife_standard_error_of_a_mean_is_the_usual_one():
    for question in draws_with("resampling.jackknife", statistic="mean"):
        ((_, (_, *values)),), (one, error) = tables(question.prompt), question.parts
        rest = np.delete(values, int(numbers(one.prompt)[0]) - 1)
        assert_answer(one, rest.mean())
        assert_answer(error, stats.sem(values))
        assert mistaken(one, "by n, not") == [pytest.approx(rest.sum() / 6, abs=0.051)]


def test_the_one_se_rule_picks_the_simplest_model_under_the_cut_off():
    for question in draws("resampling.one-se"):
        ((settings, cv, se),) = np.array([[row[1:] for row in tables(question.prompt)[0]]])
        cutoff, model, _ = question.parts
        within = settings[cv <= (cv + se)[cv.argmin()]]
        simplest = within.max() if "ridge" in question.prompt else within.min()
        assert_answer(cutoff, (cv + se)[cv.argmin()])
        assert numbers(picked(model)) == [simplest]
        assert simplest != settings[cv.argmin()]
        assert [y for _, y in question.figures[0].marks[-1].points] == list(cv)


def test_the_one_se_choice_follows_through_from_any_cut_off():
    for question in draws("resampling.one-se", 8):
        ((settings, cv, _),) = np.array([[row[1:] for row in tables(question.prompt)[0]]])
        model = question.parts[1]
        letters = {numbers(text)[0]: "ABCDEFG"[i] for i, text in enumerate(model.choices)}
        simplest = max if "ridge" in question.prompt else min
        for cutoff in [*cv.tolist(), *(cv + 0.01).tolist()]:
            own = letters[simplest(settings[cv <= cutoff])]
            assert judge(question, model, own, {"a": cutoff}).outcome in ("right", "follow-through")
        # A cut-off that no model meets is for a person to judge.
        outcomes = {judge(question, model, one, {"a": 2.5}).outcome for one in letters.values()}
        assert outcomes == {"right", "doubtful"}


@pytest.mark.parametrize(("count", "level"), [(199, 80), (399, 95), (999, 90)])
def test_percentile_limits_agree_with_numpy(count, level):
    estimates = np.random.default_rng(count).gamma(3, size=count)
    work = Working()
    percentile.interval(work, sorted(estimates.tolist()), Exact(level, 100), 1)
    expected = np.percentile(estimates, [50 - level / 2, 50 + level / 2], method="weibull")
    assert [work.outcomes["lower"], work.outcomes["upper"]] == pytest.approx(expected)


def test_a_percentile_interval_is_read_from_the_printed_ranks():
    for question in draws("resampling.percentile-interval"):
        (((_, *ranks), (_, *values)),) = tables(question.prompt)
        lower, upper, verdict, _ = question.parts
        count, level = int(re.search(r"B = (\d+)", question.prompt)[1]), numbers(lower.prompt)[0]
        place = ranks.index((count + 1) * (100 - level) / 200)
        assert_answer(lower, values[place])
        assert_answer(upper, values[-1 - place])
        is_inside = lower.answer < numbers(verdict.prompt)[0] < upper.answer
        assert picked(verdict).startswith("Do not") == is_inside


def test_a_permutation_p_value_agrees_with_scipy():
    for question in draws("resampling.permutation"):
        ((_, *rows),), (difference, splits, p) = tables(question.prompt), question.parts
        groups = {row[0]: [cell for cell in row[1:] if cell != ""] for row in rows}
        first, second = (groups[name] for name in re.findall(r'"(\w+)"', difference.prompt))
        test = stats.permutation_test(
            (first, second), lambda a, b: abs(np.mean(a) - np.mean(b)), alternative="greater"
        )
        assert_answer(difference, np.mean(first) - np.mean(second))
        assert_answer(splits, len(test.null_distribution))
        assert ("Swapping" in question.prompt) == (len(first) == len(second))
        assert_answer(p, test.pvalue)
        assert ("not significant" in p.meaning) == (test.pvalue > 0.05)
        assert mistaken(splits, "each order") == [
            math.perm(len(first + second), min(len(first), len(second)))
        ]


@pytest.mark.parametrize("options", [{}, {"folds": 3}, {"folds": 10}], ids=str)
def test_k_fold_averages_the_folds_and_picks_the_smallest(options):
    for question in draws_with("resampling.k-fold", **options):
        ((_, *rows),), (size, score, best, facts) = tables(question.prompt), question.parts
        n, k = numbers(question.prompt)[0], len(rows[0]) - 2
        assert k == options.get("folds", k) == numbers(question.prompt)[4]
        scores = {row[0]: np.mean(row[1:-1]) for row in rows}
        asked = re.search(r"Model \w", score.prompt)[0]
        assert_answer(size, n * (k - 1) / k)
        assert_answer(score, scores[asked])
        assert picked(best) == min(scores, key=scores.get)
        assert mistaken(size, "size of the held-out fold") == [n / k]
        assert rows[0][-1] >= rows[1][-1] >= rows[2][-1]
        false = "afresh|One fit|same however|single fold|best-scoring|several|fewer training"
        assert picked(facts) == [text for text in facts.choices if not re.search(false, text)]


@pytest.mark.parametrize("options", [{}, {"n": 7}], ids=str)
def test_leave_one_out_uses_lines_that_were_really_fitted_without_each_row(options):
    for question in draws_with("resampling.leave-one-out", **options):
        ((_, *rows),), (one, mse) = tables(question.prompt), question.parts
        x, y = np.array([row[1:3] for row in rows]).T
        assert len(rows) == options.get("n", 4)
        errors = []
        for row, (*_, line) in enumerate(rows):
            b0, sign, b1 = re.search(r"= (\S+) ([+-]) ([\d.]*)x", line).groups()
            errors.append(y[row] - float(b0) - float(sign + (b1 or "1")) * x[row])
            assert errors[row] == pytest.approx(held_out(x, y, row), abs=0.051 + 0.005 * x[row])
        error = errors[int(numbers(one.prompt)[0]) - 1]
        assert_answer(one, error)
        assert_answer(mse, np.mean(np.square(errors)))
        assert mistaken(one, "observed value from") == [pytest.approx(-error, abs=0.0051)]


@pytest.mark.parametrize("options", [{}, {"n": 4}, {"n": 8}], ids=str)
def test_the_leverage_shortcut_agrees_with_refitting(options):
    for question in draws_with("resampling.leverage", **options):
        ((_, *rows),), (one, mse) = tables(question.prompt), question.parts
        _, x, y, e, h = np.array(rows).T
        errors, row = e / (1 - h), int(numbers(one.prompt)[0]) - 1
        assert errors == pytest.approx(
            [held_out(x, y, i) for i in range(options.get("n", 5))], rel=0.04, abs=0.3
        )
        assert_answer(one, errors[row])
        assert_answer(mse, np.mean(errors**2))
        assert mistaken(one, "as it stands") == [pytest.approx(e[row])]
