import re
from itertools import combinations
from math import comb, log

import pytest

from printed import assert_answer, draws, numbers, picked, tables


def model(text):
    return frozenset(text.split(" + ")) - {"intercept only"}


def printed_rss(question):
    ((_, *rows),) = tables(question.prompt)
    return {model(row[at]): row[at + 1] for row in rows for at in (0, 3)}


def entry_order(rss):
    order, names = [], max(rss, key=len)
    while left := names - set(order):
        order.append(min((rss[frozenset([*order, name])], name) for name in left)[1])
    return order


def mistake(part, words):
    return next((wrong for wrong in part.mistakes if words in wrong.name), None)


@pytest.mark.parametrize("name", ["forward", "backward", "best-subset"])
def test_rss_never_ties_and_falls_as_predictors_are_added(name):
    for question in draws(f"selection.{name}", 15):
        rss = printed_rss(question)
        assert len(set(rss.values())) == 16
        assert all(rss[small] > rss[large] for small in rss for large in rss if small < large)


def test_forward_adds_the_predictor_that_lowers_rss_most():
    for question in draws("selection.forward"):
        rss, (order, r2) = printed_rss(question), question.parts
        expected = entry_order(rss)
        assert picked(order) == expected
        assert_answer(r2, 1 - rss[frozenset(expected[:2])] / rss[frozenset()])
        alone = sorted(expected, key=lambda name: rss[frozenset([name])])
        if alone != expected:
            assert [order.choices[i] for i in mistake(order, "alone").answer] == alone


def test_backward_removes_the_predictor_that_is_missed_least():
    for question in draws("selection.backward"):
        rss, (order, rise, written) = printed_rss(question), question.parts
        kept = full = max(rss, key=len)
        expected = []
        while kept:
            expected.append(min((rss[kept - {name}], name) for name in kept)[1])
            kept -= {expected[-1]}
        assert picked(order) == expected
        assert_answer(rise, 100 * (rss[frozenset(expected[2:])] / rss[full] - 1))
        alone = rss[frozenset(expected[:1])]
        assert f"Alone, {expected[0]} " in written.answer
        assert numbers(written.answer) == [rss[frozenset()], alone]
        assert alone < 0.9 * rss[frozenset()]


def test_forward_selection_misses_the_best_pair():
    for question in draws("selection.best-subset"):
        rss, (pair, greedy) = printed_rss(question), question.parts
        best = min(map(frozenset, combinations(pair.choices, 2)), key=rss.get)
        assert set(picked(pair)) == best
        assert_answer(greedy, rss[frozenset(entry_order(rss)[:2])])
        assert mistake(greedy, "never tries").answer == rss[best] < greedy.answer


def test_mixed_selection_follows_its_printed_rule():
    first_stays = set()
    for question in draws("selection.mixed"):
        ((header, *rows),) = tables(question.prompt)
        rss = {model(row[0]): row[1] for row in rows}
        p = {
            (model(row[0]), name): 0 if cell == "< 0.001" else cell
            for row in rows
            for name, cell in zip(header[2:], row[2:], strict=True)
        }
        kept, moves = frozenset(), 0
        while True:
            _, new = min((rss[kept | {name}], name) for name in set(header[2:]) - kept)
            if p[kept | {new}, new] > 0.05:
                break
            kept, moves = kept | {new}, moves + 1
            while (worst := max((p[kept, name], name) for name in kept))[0] > 0.05:
                kept, moves = kept - {worst[1]}, moves + 1
        assert set(picked(question.parts[0])) == kept
        assert_answer(question.parts[1], moves)
        assert moves > len(kept), "nothing is removed"
        full = frozenset(header[2:])
        assert kept != {name for name in full if p[full, name] < 0.05}
        first_stays.add(min((m for m in rss if len(m) == 1), key=rss.get) <= kept)
    assert first_stays == {True, False}


def test_models_are_counted():
    for question in draws("selection.count-models"):
        (p,), (every, of_size, stepwise) = numbers(question.prompt), question.parts
        p, k = int(p), int(numbers(of_size.prompt)[0])
        assert_answer(every, sum(comb(p, size) for size in range(p + 1)))
        assert_answer(of_size, len(list(combinations(range(p), k))))
        assert_answer(stepwise, 1 + sum(range(p + 1)))


def printed_score(prompt, rss, p):
    n = numbers(prompt)[0]
    if variance := re.search(r"\^2 = (\d+)", prompt):
        return (rss + 2 * p * int(variance[1])) / n
    if tss := re.search(r"\(TSS\) is (\d+)", prompt):
        return 1 - rss / int(tss[1]) * (n - 1) / (n - p - 1)
    return n * log(rss / n) + (p + 1) * (log(n) if "BIC" in prompt else 2)


def test_each_criterion_is_worked_as_printed():
    for question in draws("selection.criteria", 60):
        ((_, *rows),), (score, choice) = tables(question.prompt), question.parts
        scores = {m: printed_score(question.prompt, rss, len(model(x))) for m, x, rss in rows}
        assert_answer(score, scores[re.search(r"\$M_\d\$", score.prompt)[0]])
        best = max if "adjusted" in choice.prompt else min
        assert picked(choice) == best(scores, key=scores.get) != rows[-1][0]
