import numpy as np
import pytest
from scipy import stats

from quizsmith import Degenerate, Working
from quizsmith.methods import group_means, line_fit


def test_a_line_and_its_fit_agree_with_scipy():
    x, y = np.random.default_rng(1).normal(size=(2, 12)).tolist()
    theirs, work = stats.linregress(x, y), Working()
    line = line_fit.fit_line(Working(), x, y)
    line_fit.goodness(work, y, line_fit.residual_sum(work, line, x, y), 1)
    assert line == pytest.approx((theirs.intercept, theirs.slope))
    assert work.outcomes["r2"] == pytest.approx(theirs.rvalue**2)


def test_a_constant_predictor_has_no_slope():
    with pytest.raises(Degenerate, match="divides by zero"):
        line_fit.fit_line(Working(), [2, 2, 2], [1, 2, 4])


def test_four_unequal_groups_give_the_f_of_a_one_way_anova():
    groups = {"a": [1, 4], "b": [3, 5, 9], "c": [8, 9, 13, 7], "d": [2, 2, 6]}
    everyone, work = np.concatenate(list(groups.values())), Working()
    group_means.one_way(work, groups, "b", "c", float(len(everyone) * everyone.var()))
    assert work.outcomes["F"] == pytest.approx(stats.f_oneway(*groups.values()).statistic)
