from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from quizsmith import Working
from quizsmith.methods.permutation import permutation_test

OPTIONS = ("--y", "y", "--group", "g")


def p_value(first, second):
    return float(permutation_test(Working(), "y", {"a": list(first), "b": list(second)}).p)


def listed_p_value(first, second):
    values, m = [*first, *second], len(first)
    centre = Fraction(m * sum(values), len(values))
    gaps = [abs(sum(chosen) - centre) for chosen in combinations(values, m)]
    return sum(gap >= gaps[0] for gap in gaps) / len(gaps)


def csv(first, second):
    return "\n".join(["y,g", *(f"{y},a" for y in first), *(f"{y},b" for y in second)])


@pytest.mark.parametrize("reach", [2, 3, 10, 1000, 10**9, 10**30])
def test_every_way_of_counting_agrees_with_listing_the_splits(reach):
    rng = np.random.default_rng(0)
    for _ in range(40):
        n = int(rng.integers(2, 12))
        values = [0, *(int(v * reach) for v in rng.random(n - 2)), reach - 1]
        values, m = [values[i] for i in rng.permutation(n)], int(rng.integers(1, n))
        assert p_value(values[:m], values[m:]) == listed_p_value(values[:m], values[m:])


@pytest.mark.parametrize(
    "written", [lambda v: v / 10, lambda v: v * 0.1, lambda v: v / 3, lambda v: 1e6 + v * 0.1]
)
def test_ties_survive_floating_point(written):
    rng = np.random.default_rng(1)
    for _ in range(20):
        first, second = rng.integers(0, 9, 4).tolist(), rng.integers(0, 9, 6).tolist()
        assert p_value(map(written, first), map(written, second)) == listed_p_value(first, second)


def test_unrounded_values_agree_with_scipy(solve):
    first, second = np.random.default_rng(2).normal(size=(2, 7))
    expected = stats.permutation_test((first, second), lambda a, b: a.mean() - b.mean())
    results = solve("permutation", csv(first, second), *OPTIONS)
    assert results == pytest.approx({"p": expected.pvalue, "difference": expected.statistic})


def test_on_a_hundred_ranks_it_is_the_exact_rank_sum_test(solve):
    ranks = np.random.default_rng(3).permutation(100)
    expected = stats.mannwhitneyu(ranks[:40], ranks[40:], method="exact").pvalue
    results = solve("permutation", csv(ranks[:40], ranks[40:]), *OPTIONS)
    assert results["p"] == pytest.approx(expected, rel=1e-10)


def test_on_ten_thousand_zeros_and_ones_it_is_fishers_test(solve):
    text = csv([1] * 540 + [0] * 4460, [1] * 480 + [0] * 4520)
    expected = stats.fisher_exact([[540, 4460], [480, 4520]]).pvalue
    assert solve("permutation", text, *OPTIONS)["p"] == pytest.approx(expected, rel=1e-9)


def test_equal_means_give_a_p_value_of_one():
    assert p_value([1, 5], [2, 3, 4]) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (csv(*np.random.default_rng(4).normal(size=(2, 30))), "up to 44 rows"),
        (csv([2, 2], [2, 2]), '"y" is constant'),
        (csv([1, 2, 4], []), 'has only "a"'),
        (csv([1, 2], [4]) + "\n7,c", "has 3, such as"),
    ],
    ids=["too many", "constant", "one group", "three groups"],
)
def test_a_test_that_cannot_be_done_says_why(refusal, text, words):
    assert words in " ".join(refusal("permutation", text, *OPTIONS).split())
