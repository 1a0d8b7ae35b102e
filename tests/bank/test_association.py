import re
from collections import Counter
from itertools import combinations

import pandas as pd
import pytest
from mlxtend.frequent_patterns import apriori, association_rules

from printed import assert_answer, draws, picked, tables


def itemsets(text):
    return [frozenset(re.split(r",\s", found)) for found in re.findall(r"\{(.*?)\}", text)]


def printed_baskets(question):
    ((_, *rows),) = tables(question.prompt)
    cells = [row[at].split(", ") for row in rows for at in (1, 3)]
    return pd.DataFrame([dict.fromkeys(cell, 1) for cell in cells]).notna()


@pytest.mark.filterwarnings("ignore:invalid value:RuntimeWarning:mlxtend")
@pytest.mark.parametrize("left", [1, 2])
def test_a_rules_measures_and_verdict_agree_with_mlxtend(left):
    verdicts = set()
    for question in draws("association.rule", 15, {"left": left}):
        baskets = printed_baskets(question)
        first, then = itemsets(question.prompt)
        frequent = apriori(baskets[[*first, *then]], 0.01, use_colnames=True)
        rules = association_rules(frequent, len(baskets), min_threshold=0)
        (rule,) = rules[(rules.antecedents == first) & (rules.consequents == then)].itertuples()
        *measures, written = question.parts
        assert len(first) == left
        for part, value in zip(measures, (rule.support, rule.confidence, rule.lift), strict=True):
            assert_answer(part, value)
        assert written.answer.startswith("Yes" if rule.lift > 1 else "No")
        verdicts.add(rule.lift > 1)
    assert verdicts == {True, False}


def test_a_level_of_apriori_agrees_with_mlxtend():
    for question in draws("association.apriori", 20):
        baskets = printed_baskets(question)
        found = set(apriori(baskets, 3 / len(baskets), use_colnames=True).itemsets)
        pairs = set(itemsets(question.prompt))
        joined, kept, frequent = question.parts
        assert pairs == {each for each in found if len(each) == 2}
        assert_answer(joined, sum(n * (n - 1) / 2 for n in Counter(map(min, pairs)).values()))
        assert set(itemsets(" ".join(picked(kept)))) == {
            frozenset(triple)
            for triple in combinations(baskets, 3)
            if set(map(frozenset, combinations(triple, 2))) <= pairs
        }
        assert set(itemsets(" ".join(picked(frequent)))) == {s for s in found if len(s) == 3}
