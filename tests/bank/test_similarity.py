import re
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial import distance
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import KNeighborsRegressor

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


def records(question):
    ((header, *rows),) = tables(question.prompt)
    return {name[-1]: [row[i] for row in rows] for i, name in enumerate(header) if i}


def differences(first, second):
    return sum(a != b for a, b in zip(first, second, strict=True))


def overlap(first, second):
    return len(first & second) / len(first | second)


def assert_mistake(part, name, expected):
    (mistake,) = [m for m in part.mistakes if name in m.name]
    assert mistake.answer == pytest.approx(expected, abs=0.005 + 1e-9)


@pytest.mark.parametrize("dimensions", [None, 5, 9])
def test_matching_is_the_share_of_attributes_that_agree(dimensions):
    for question in draws_with("similarity.matching", dimensions=dimensions):
        assert dimensions in (None, len(records(question)["P"]))
        own = records(question)
        p = len(own["P"])
        shares = {
            f"{a} and {b}": 1 - differences(own[a], own[b]) / p for a, b in combinations(own, 2)
        }
        first, second, pair = question.parts
        assert_answer(first, shares["P and Q"])
        assert_answer(second, shares["P and R"])
        assert 0.5 not in (first.answer, second.answer)
        assert shares[picked(pair)] > sorted(shares.values())[1]
        assert_mistake(first, "values in both records", shares["P and Q"] / 2)


@pytest.mark.parametrize("dimensions", [None, 5, 9])
def test_the_nearest_record_has_the_fewest_mismatches(dimensions):
    for question in draws_with("similarity.mismatch", dimensions=dimensions):
        assert dimensions in (None, len(records(question)["P"]))
        own = records(question)
        counts = {label: differences(own["X"], own[label]) for label in "PQR"}
        count, nearest, reverse = question.parts
        p, coefficient = numbers(reverse.prompt)
        assert_answer(count, counts["P"])
        assert counts[picked(nearest)] < sorted(counts.values())[1]
        assert_answer(reverse, p - p * coefficient)
        assert_mistake(reverse, "counted the matches", p * coefficient)


def test_jaccard_is_the_intersection_over_the_union():
    for question in draws("similarity.jaccard"):
        ((_, *rows),) = tables(question.prompt)
        p, q, r = (set(items) - {""} for items in zip(*rows, strict=True))
        coefficient, gap, change = question.parts
        assert_answer(coefficient, overlap(p, q))
        assert_answer(gap, 1 - overlap(p, r))
        assert_mistake(coefficient, "kept joint", len(p & q) / numbers(question.prompt)[0])
        assert_mistake(coefficient, "gave the distance", 1 - overlap(p, q))
        new = set(re.findall(r"also \w+ (\w+)\.", change.prompt))
        rise = overlap(q | new, r | new if "both Q" in change.prompt else r) - overlap(q, r)
        assert picked(change) == (
            "It rises" if rise > 0 else "It falls" if rise < 0 else "It stays the same"
        )


def test_both_coefficients_agree_with_scipy_and_sometimes_not_with_each_other():
    verdicts = set()
    for question in draws("similarity.matching-vs-jaccard"):
        ((_, *rows),) = tables(question.prompt)
        own = {label: [bool(cell) for cell in cells] for label, *cells in rows}
        hamming = {label: distance.hamming(own["P"], own[label]) for label in "QR"}
        jaccard = {label: distance.jaccard(own["P"], own[label]) for label in "QR"}
        first, second, nearer, suits = question.parts
        assert_answer(first, 1 - hamming["Q"])
        assert_answer(second, 1 - jaccard["Q"])
        assert hamming["Q"] != hamming["R"]
        assert jaccard["Q"] != jaccard["R"]
        picks = min(hamming, key=hamming.get), min(jaccard, key=jaccard.get)
        assert picked(nearer) == "{} by matching, {} by Jaccard".format(*picks)
        assert (picked(suits) == "Jaccard") == ("entries are 0" in suits.prompt)
        assert_mistake(second, "joint absences as matches", 1 - hamming["Q"])
        assert picks[0] != picks[1] or abs(jaccard["Q"] - jaccard["R"]) < 0.151
        verdicts.add(picks)
    assert len(verdicts) == 4


def direction(before, after):
    return "stays" if after == pytest.approx(before) else "rises" if after > before else "falls"


def test_cosine_agrees_with_scipy():
    for question in draws("similarity.cosine"):
        (((_, *words), *body),) = tables(question.prompt)
        p, q, r = (np.array(row[1:]) for row in body)
        dot, cosine, nearest, written = question.parts
        assert_answer(dot, p @ q)
        assert_answer(cosine, 1 - distance.cosine(p, q))
        assert picked(nearest) == ("Q" if distance.cosine(p, q) < distance.cosine(p, r) else "R")
        named = np.array([bool(re.search(f'["“]{word}', written.prompt)) for word in words])
        changed = q * ~named if "deleted" in written.prompt else q + 5 * named
        if "double" in written.prompt:
            changed = 2 * q
        effect = direction(1 - distance.cosine(p, q), 1 - distance.cosine(p, changed))
        assert written.answer.startswith(f"It {effect}")


def idfs(total, holders):
    """scikit-learn adds 1 to a natural logarithm."""
    uses = np.arange(total)[:, None] < np.array(holders)
    return (TfidfTransformer(smooth_idf=False).fit(uses).idf_ - 1) / np.log(10)


def test_tf_idf_agrees_with_scikit_learn():
    for question in draws("similarity.tf-idf"):
        ((_, *body),) = tables(question.prompt)
        words, counts, holders = zip(*body, strict=True)
        total = numbers(question.prompt)[0]
        idf, weight, heaviest, change = question.parts
        (asked,) = (place for place, word in enumerate(words) if word in idf.prompt)
        found = idfs(total, holders)
        assert_answer(idf, found[asked])
        assert_answer(weight, (counts * found)[asked])
        assert picked(heaviest) == words[np.argmax(counts * found)]
        added, users = 50 * ("added" in change.prompt), 50 * ("all of" in change.prompt)
        after = idfs(total + added, np.add(holders, users))
        assert direction(found[asked], after[asked]) in picked(change)


def test_a_recommendation_agrees_with_weighted_nearest_neighbours():
    for question in draws("similarity.recommend"):
        (table,) = tables(question.prompt)
        users = [user for user in list(zip(*table, strict=True))[1:] if user[3] != "none"]
        names, similarities, means, given = map(np.array, zip(*users, strict=True))
        model = KNeighborsRegressor(3, weights=lambda away: 1 - away)
        model.fit(1 - similarities[:, None], np.column_stack([given, given - means]))
        ((rating, above_usual),) = model.predict([[0]])
        neighbours, plain, centred = question.parts
        assert set(picked(neighbours)) == set(names[model.kneighbors([[0]])[1][0]])
        assert_answer(plain, rating)
        assert_answer(centred, numbers(question.prompt)[2] + above_usual)


def test_wrong_neighbours_carry_through_to_ratings_on_the_scale():
    for question in draws("similarity.recommend"):
        slips = question.parts[0].mistakes
        carried = [numbers(later.shown)[0] for slip in slips for later in slip.then]
        assert carried
        assert all(1 <= rating <= 5 for rating in carried)


def test_the_larger_dot_product_is_no_guide_to_the_larger_cosine():
    agrees = []
    for question in draws("similarity.cosine"):
        ((_, *body),) = tables(question.prompt)
        p, q, r = (np.array(row[1:]) for row in body)
        agrees.append(picked(question.parts[2]) == ("Q" if p @ q > p @ r else "R"))
    assert 0.25 < np.mean(agrees) < 0.75
