import math
import re

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB

from printed import assert_answer, draws, numbers, picked, tables


def quoted(text):
    return re.findall(r"“(.+?)”", text)


def test_posterior_follows_bayes_rule():
    for question in draws("discriminant.posterior"):
        ((_, *body),) = tables(question.prompt)
        joint = {name: prior * chance for name, prior, chance in body}
        total, posterior, chosen = question.parts
        (asked,) = quoted(posterior.prompt)
        assert sum(row[1] for row in body) == pytest.approx(1)
        assert_answer(total, sum(joint.values()))
        assert_answer(posterior, joint[asked] / sum(joint.values()))
        assert picked(chosen) == max(joint, key=joint.get)
        (slip,) = (m for m in posterior.mistakes if "did not divide" in m.name)
        assert slip.answer == pytest.approx(joint[asked], abs=0.00051)


def log_odds(x, means, priors, sd):
    first, second = norm.logpdf(x, means, sd) + np.log(priors)
    return second - first


def test_the_lda_boundary_is_where_the_weighted_densities_cross():
    for question in draws("discriminant.lda-boundary"):
        ((_, *body),) = tables(question.prompt)
        _, names, means, priors = zip(*body, strict=True)
        sd = int(re.search(r"sigma = (\d+)", question.prompt)[1])
        equal, actual, chosen = question.parts
        assert_answer(equal, round(brentq(log_odds, *means, args=(means, [1, 1], sd)), 6))
        assert_answer(actual, brentq(log_odds, *means, args=(means, priors, sd)))
        assert (
            picked(chosen) == names[int(log_odds(numbers(chosen.prompt)[0], means, priors, sd) > 0)]
        )
        (slip,) = (m for m in actual.mistakes if "commoner" in m.name)
        swapped = brentq(log_odds, *means, args=(means, priors[::-1], sd))
        assert slip.answer == pytest.approx(swapped, abs=0.0051)


def test_naive_bayes_agrees_with_scikit_learn():
    for question in draws("discriminant.naive-bayes"):
        ((header, *body, totals),) = tables(question.prompt)
        classes, groups = header[2:], [body[:3], body[3:]]
        levels = [[row[1] for row in group] for group in groups]
        rows = [
            np.concatenate([np.repeat(range(len(g)), [int(row[k]) for row in g]) for k in (2, 3)])
            for g in groups
        ]
        x, y = np.array(rows).T, np.repeat([0, 1], list(map(int, totals[2:])))
        case = [[own.index(at) for own, at in zip(levels, quoted(question.prompt), strict=True)]]
        weight, posterior, smoothed, _ = question.parts
        asked = classes.index(quoted(weight.prompt)[0])
        fit = CategoricalNB(alpha=1e-12).fit(x, y)
        assert_answer(weight, math.exp(fit.predict_joint_log_proba(case)[0, asked]))
        assert_answer(posterior, fit.predict_proba(case)[0, asked])
        level, group = quoted(smoothed.prompt)
        logs = CategoricalNB(alpha=1).fit(x, y).feature_log_prob_[0]
        assert_answer(smoothed, math.exp(logs[classes.index(group), levels[0].index(level)]))
        unsmoothed = math.exp(
            fit.feature_log_prob_[0][classes.index(group), levels[0].index(level)]
        )
        assert smoothed.answer - unsmoothed > 0.015
        flat = CategoricalNB(alpha=1e-12, fit_prior=False).fit(x, y).predict_proba(case)[0, asked]
        for slip in (m for m in posterior.mistakes if "left out the priors" in m.name):
            assert slip.answer == pytest.approx(flat, abs=0.0051)
