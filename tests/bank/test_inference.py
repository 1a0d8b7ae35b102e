import re

import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


def mistaken(part, words):
    return [mistake.answer for mistake in part.mistakes if words in mistake.name]


def assert_mistake(part, words, expected):
    for answer in mistaken(part, words):
        # Some parts ask for three significant figures.
        assert answer == pytest.approx(expected, abs=0.0051, rel=0.0051 if part.figures else 0)
    return bool(mistaken(part, words))


def assert_verdict(part, statistic, distribution, level):
    """The printed critical value is the right one, and the decision agrees with the p-value."""
    critical = float(re.search(r"is (\d+\.\d\d)\.", part.prompt)[1])
    assert critical == pytest.approx(distribution.isf(level), abs=0.0051)
    assert picked(part).startswith("Reject") == (distribution.sf(statistic) < level)


def test_the_standard_error_of_a_mean_falls_with_the_root_of_the_sample_size():
    shares = {"half": 2, "a third": 3, "a quarter": 4, "a fifth": 5}
    for question in draws("inference.standard-error"):
        (n, _, s), (error, needed) = numbers(question.prompt), question.parts
        assert_answer(error, s / n**0.5)
        assert assert_mistake(error, "not its square root", s / n)
        target = s / n**0.5 / shares[re.search(r"error to (.*) of this", needed.prompt)[1]]
        assert_answer(needed, (s / target) ** 2)


@pytest.mark.parametrize(
    "options", [{}, {"level": 80, "n": 100}, {"level": 90}, {"level": 99, "n": 10}], ids=str
)
def test_an_interval_and_what_it_says_follow_from_the_printed_fit(options):
    for question in draws_with("inference.confidence-interval", **options):
        ((_, (b, se, _)),), (lower, upper, reading) = tables(question.prompt), question.parts
        n = int(re.search(r"sample of\s+(\d+)", question.prompt)[1])
        critical, level = numbers(question.prompt)[-1], options.get("level", 95)
        assert n == options.get("n", n)
        assert all(f"{level}%" in text.prompt for text in (question, *question.parts))
        assert critical == pytest.approx(stats.t.ppf(0.5 + level / 200, n - 2), abs=0.0051)
        assert set(re.findall(r"t_\{(0\.\d+)\}", repr(question))) == {f"{0.5 + level / 200:g}"}
        assert_answer(lower, b - critical * se)
        assert_answer(upper, b + critical * se)
        assert assert_mistake(upper, "left out the critical value", b + se)
        is_significant = abs(b / se) > critical
        true = [
            rf"About {level}% of intervals|one sample in {100 // (100 - level)}\.",
            *(
                f" {other}% interval.*{'wider' if other > level else 'narrower'}"
                for other in (70, 80, 90, 95, 99, 99.9)
            ),
            "larger.*narrower|smaller.*wider",
            "is significantly" if is_significant else "is not significantly",
        ]
        assert picked(reading) == [c for c in reading.choices if re.search("|".join(true), c)]


@pytest.mark.parametrize("id", ["inference.t-test", "inference.t-claim"])
@pytest.mark.parametrize(
    "options", [{}, {"alpha": 0.01, "n": 10}, {"alpha": 0.1, "n": 100}], ids=str
)
def test_a_t_test_follows_from_the_printed_fit(id, options):
    for question in draws_with(id, **options):
        ((_, (b, rse, s_xx)),), (error, t, verdict) = tables(question.prompt), question.parts
        n = int(re.search(r"for\s+(\d+)", question.prompt)[1])
        claim, se = numbers(question.prompt)[-1], rse / s_xx**0.5
        assert (claim != 0) == (id == "inference.t-claim")
        assert_answer(error, se)
        assert_answer(t, (b - claim) / se)
        assert assert_mistake(error, "as for a mean", rse / n**0.5)
        alpha = options.get("alpha", 0.05)
        assert n == options.get("n", n)
        assert verdict.prompt.count(f" {alpha:.0%} ") == 1
        assert_verdict(verdict, abs(b - claim) / se, stats.t(n - 2), alpha / 2)


@pytest.mark.parametrize("id", ["inference.t-test", "inference.t-claim"])
@pytest.mark.parametrize("options", [{"alpha": 0.01, "n": 10}, {"alpha": 0.1, "n": 100}], ids=str)
def test_the_options_do_not_give_the_decision_away(id, options):
    verdicts = [picked(question.parts[-1]) for question in draws(id, 100, options)]
    assert 30 <= verdicts.count("Reject $H_0$") <= 70


def test_the_overall_f_agrees_with_the_one_from_r_squared():
    for question in draws("inference.f-overall"):
        ((_, (tss, rss)),), (df, f, verdict) = tables(question.prompt), question.parts
        names = re.search(r"regresses the.*? on (.*), with an", question.prompt, re.DOTALL)[1]
        n, p, r2 = numbers(question.prompt)[0], len(re.split(", | and ", names)), 1 - rss / tss
        expected = r2 / (1 - r2) * (n - p - 1) / p
        assert_answer(df, n - p - 1)
        assert_answer(f, expected)
        assert assert_mistake(f, "neither sum of squares", r2 / (1 - r2))
        assert_verdict(verdict, expected, stats.f(p, n - p - 1), 0.05)


def test_the_partial_f_tests_the_true_coefficients_of_the_dropped_predictors():
    for question in draws("inference.f-partial"):
        ((_, reduced, full),), (null, f, verdict) = tables(question.prompt), question.parts
        everything = set(full[1].split(", "))
        dropped = everything - set(reduced[1].split(", "))
        df = numbers(question.prompt)[0] - len(everything) - 1
        expected = (reduced[2] / full[2] - 1) * df / len(dropped)
        assert_answer(f, expected)
        assert assert_mistake(f, "did not divide by the number tested", expected * len(dropped))
        assert_verdict(verdict, expected, stats.f(len(dropped), df), 0.05)
        for text in null.choices:
            kind, name, end = re.search(r"(\w+) coefficient of (.*) (is 0|may take)", text).groups()
            is_true = kind == "true" and (name in dropped) == (end == "is 0")
            assert (text in picked(null)) == is_true


def test_corrections_for_many_tests_agree_with_statsmodels():
    for question in draws("inference.many-tests"):
        (((_, *names), (_, *p_values)),) = tables(question.prompt)
        adjusted, strict, discoveries, written = question.parts
        level = numbers(strict.prompt)[0] / 100
        rejected, corrected, *_ = multipletests(p_values, level, "bonferroni")
        assert_answer(
            adjusted, corrected[names.index(re.search(r" ([A-J])\.", adjusted.prompt)[1])]
        )
        assert_answer(strict, rejected.sum())
        assert_answer(discoveries, multipletests(p_values, level, "fdr_bh")[0].sum())
        is_costly = re.search("even one|a single", written.prompt)
        assert written.answer.startswith("Bonferroni" if is_costly else "Benjamini")
