import re

import numpy as np
import pytest
from quizsmith.question_bank.kmeans.elbow import read_curve
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_samples

from printed import assert_answer, draws, numbers, picked, tables
from quizsmith import Working
from sized import WORDS, draws_with


def mistaken(part, words):
    return [mistake.answer for mistake in part.mistakes if words in mistake.name]


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("n", [5, 6, 8])
def test_a_round_assigns_to_the_nearest_centre_then_takes_means(n, k):
    for question in draws_with("kmeans.step", n=n, k=k):
        assert f"$k = {k}$" in question.prompt
        assert len(tables(question.prompt)[0]) == n + 1
        ((_, *body),) = tables(question.prompt)
        points = np.array([row[1:] for row in body])
        start = np.array(re.findall(r"\((\d+), (\d+)\)", question.prompt), dtype=float)
        apart = cdist(points, start)
        clusters = apart.argmin(axis=1)
        assert set(clusters) == set(range(k))
        assert (np.diff(np.sort(apart))[:, 0] > 0).all()
        members, first, second = question.parts
        assert picked(members) == [row[0] for row, j in zip(body, clusters, strict=True) if not j]
        assert_answer(first, points[clusters == 0, 0].mean())
        assert f"centre {k}?" in second.prompt
        assert_answer(second, points[clusters == k - 1, 1].mean())
        blocks = cdist(points, start, "cityblock")
        for words, slipped in (("farthest", apart.argmax(1)), ("Manhattan", blocks.argmin(1))):
            for wrong in mistaken(members, words):
                assert list(wrong) == list(np.flatnonzero(slipped == 0))
            for wrong in mistaken(second, words):
                assert wrong == pytest.approx(points[slipped == k - 1, 1].mean(), abs=0.0051)
        for wrong in mistaken(first, "old centre"):
            with_old = np.mean([*points[clusters == 0, 0], start[0, 0]])
            assert wrong == pytest.approx(with_old, abs=0.0051)
        drawn = [mark.points for mark in question.figures[0].marks]
        assert np.array_equal(drawn[0], points)
        assert np.array_equal(drawn[1], start)


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("n", [6, 7, 10])
def test_convergence_agrees_with_scikit_learn(n, k):
    for question in draws_with("kmeans.converge", n=n, k=k):
        assert f"$k = {k}$" in question.prompt
        assert f" {WORDS[n]} " in " ".join(question.prompt.split())
        ((values,),) = tables(question.prompt)
        assert len(values) == n
        points = np.array(values)[:, None]
        start = np.array(re.findall(r"at\s+(\d+)", question.prompt), dtype=float)[:, None]
        early, size, final = question.parts
        asked = int(numbers(early.prompt)[0]) - 1
        first = cdist(points, start).argmin(axis=1)
        fit = KMeans(k, init=start, n_init=1, tol=0).fit(points)
        assert_answer(early, points[first == asked].mean())
        assert_answer(size, (fit.labels_ == 0).sum())
        assert_answer(final, fit.cluster_centers_[1, 0])
        stopped = (first == 0).sum()
        assert mistaken(size, "stopped") == [stopped] * int(stopped != size.answer)


def test_sums_of_squares_agree_with_scikit_learn():
    for question in draws("kmeans.within-ss"):
        ((_, *body),) = tables(question.prompt)
        points = np.array([row[1:] for row in body])
        centres = points.reshape(2, 3, 2).mean(axis=1)
        fit = KMeans(2, init=centres, n_init=1).fit(points)
        total = numbers(question.prompt)[-1]
        first, within, explained = question.parts
        assert list(fit.labels_) == [0, 0, 0, 1, 1, 1]
        assert total == pytest.approx(6 * points.var(axis=0).sum())
        assert_answer(first, 3 * points[:3].var(axis=0).sum())
        assert_answer(within, fit.inertia_)
        assert_answer(explained, 100 * (1 - fit.inertia_ / total))
        for wrong in mistaken(first, "not their squares"):
            assert wrong == pytest.approx(cdist(points[:3], centres[:1]).sum(), abs=0.0051)


def test_the_elbow_is_where_the_curve_lies_farthest_below_its_chord():
    for question in draws("kmeans.elbow"):
        ((_, (_, *sums)),) = tables(question.prompt)
        elbow, fall, explained = question.parts
        assert sums[0] == 5 * (numbers(question.prompt)[0] - 1)
        assert sums == sorted(set(sums), reverse=True)
        assert [y for _, y in question.figures[0].marks[-1].points] == sums
        assert_answer(elbow, np.argmax(np.linspace(sums[0], sums[-1], 7) - sums) + 1)
        small = numbers(elbow.prompt)[-1]
        assert_answer(elbow, np.argmax(-np.diff(sums) < small) + 1)
        before, after = (sums[int(k) - 1] for k in numbers(fall.prompt)[:2])
        assert_answer(fall, 100 - 100 * after / before)
        assert_answer(explained, 100 - 100 * sums[int(numbers(explained.prompt)[0]) - 1] / sums[0])
        assert mistaken(elbow, "smallest") == [7]


def test_an_uneven_tail_is_not_taken_for_the_elbow():
    work = Working()
    read_curve(work, [420, 196, 170, 144, 123, 104, 102], 2, 3)
    assert work.named["elbow"].value == 2


def test_a_profile_is_read_against_the_overall_mean_and_sd():
    by_raw_gap = []
    for question in draws("kmeans.profile"):
        ((header, *body),) = tables(question.prompt)
        names = [heading.split(" (")[0].lower() for heading in header[2:]]
        *centres, mean, sd = np.array([row[2:] for row in body])
        sizes = [row[1] for row in body[:4]]
        scores = (centres - mean) / sd
        z, cause, described = question.parts
        assert np.average(centres, axis=0, weights=sizes) == pytest.approx(mean, abs=0.1)
        column = names.index(re.search(r"mean (.*) as a", z.prompt)[1].lower())
        score = scores[int(numbers(z.prompt)[0]) - 1, column]
        assert_answer(z, score)
        assert mistaken(z, "from the mean") == [-z.answer]
        assert picked(cause).lower() == names[abs(scores[sizes.index(1)]).argmax()]
        widest = abs(centres[sizes.index(1)] - mean).argmax()
        by_raw_gap.append(picked(cause).lower() == names[widest])
        high = described.prompt.lower().split("below")[0].replace("average", "")
        above = [name in high for name in names]
        (fits,) = np.flatnonzero(((scores > 0) == above).all(axis=1))
        assert picked(described) == f"Cluster {fits + 1}"
    assert np.mean(by_raw_gap) < 0.6


def test_a_silhouette_agrees_with_scikit_learn():
    for question in draws("kmeans.silhouette"):
        (((_, *names), (_, *values), (_, *clusters)),) = tables(question.prompt)
        points, clusters = np.array(values)[:, None], np.array(clusters)
        a, b, s, written = question.parts
        row = names.index(re.search(r"of (\w)\.", s.prompt)[1])
        assert_answer(s, silhouette_samples(points, clusters)[row])
        apart = cdist(points, points)[row]
        assert_answer(a, apart[clusters == 2].sum() / 2)
        assert_answer(b, min(apart[clusters == j].mean() for j in (1, 3)))
        fit = KMeans(3, init=points.reshape(3, 3, 1).mean(axis=1), n_init=1).fit(points)
        assert list(fit.labels_ + 1) == list(clusters)
        means = re.findall(r"0\.\d\d", written.prompt)
        assert means.count(max(means)) == 1
        assert numbers(written.marking[0]) == [2 + means.index(max(means))]
