import re
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from quizsmith.methods import distance
from quizsmith.methods.hierarchical import table as table_hierarchical
from quizsmith.methods.kmeans import table as table_kmeans
from quizsmith.working.numbers import Degenerate
from quizsmith.working.sheet import Tie, Working

LINKAGES = ("single", "complete", "average")


def csv(rows):
    rows = np.reshape(rows, (len(rows), -1)).tolist()
    lines = [f"r{i}," + ",".join(map(repr, row)) for i, row in enumerate(rows, start=1)]
    return "\n".join(["name," + ",".join("abcd"[: len(rows[0])]), *lines])


@pytest.fixture
def working(run, tmp_path):
    def text(method, rows, *options):
        (tmp_path / "rows.csv").write_text(csv(rows))
        done = run("solve", method, tmp_path / "rows.csv", *options)
        assert done.exit_code == 0, done.stderr
        return " ".join(done.stdout.split())

    return text


@pytest.mark.parametrize(
    ("n", "k", "offset"), [(9, 2, 0), (30, 9, 0), (60, 3, 1e9), (3000, 5, 1e9)]
)
def test_kmeans_agrees_with_scikit_learn(solve, n, k, offset):
    points = np.random.default_rng(n).normal(size=(n, 3)) + offset
    found = solve("kmeans", csv(points), "--start", ",".join(map(str, range(1, k + 1))))
    fit = KMeans(k, init=points[:k] - offset, n_init=1, tol=0).fit(points - offset)
    assert found["clusters"] == list(fit.labels_ + 1)
    assert np.array(found["centers"]) - offset == pytest.approx(fit.cluster_centers_, abs=1e-6)
    assert found["within_ss"] == pytest.approx(fit.inertia_)


def test_kmeans_finds_clear_groups_without_a_start(solve):
    groups = np.arange(90) // 30
    points = np.random.default_rng(0).normal(size=(90, 2)) + 20 * groups[:, None]
    assert solve("kmeans", csv(points), "--k", 3)["clusters"] == list(groups + 1)


@pytest.mark.parametrize("method", [*LINKAGES, "ward"])
@pytest.mark.parametrize(("n", "offset"), [(2, 0), (8, 0), (400, 1e9)])
def test_hclust_agrees_with_scipy(solve, method, n, offset):
    points = np.random.default_rng(n).normal(size=(n, 3)) + offset
    found = solve("hclust", csv(points), "--linkage", method, "--k", 2)
    tree = linkage(points, method)
    assert found["heights"] == pytest.approx(tree[:, 2])
    assert adjusted_rand_score(found["clusters"], fcluster(tree, 2, "maxclust")) == 1


@pytest.mark.parametrize("method", LINKAGES)
@pytest.mark.parametrize("n", [7, 50])
def test_the_heights_in_the_working_are_those_of_the_results(method, n):
    rows = np.random.default_rng(n).normal(size=(n, 2)).tolist()
    work = Working()
    labels, metric = list(map(str, range(n))), distance.BY_MANHATTAN
    table_hierarchical.cluster(work, labels, rows, method, metric, k=None, break_ties=False)
    shown = [value for name, value in work.outcomes.items() if name.startswith("height")]
    assert shown == pytest.approx(linkage(rows, method, "cityblock")[-len(shown) :, 2])


def every_list_of_heights(apart, clusters, summary):
    if len(clusters) == 1:
        return {()}
    gaps = {(a, b): round(summary(apart[np.ix_(a, b)]), 9) for a, b in combinations(clusters, 2)}
    return {
        (gap, *rest)
        for pair, gap in gaps.items()
        if gap == min(gaps.values())
        for rest in every_list_of_heights(
            apart, [sum(pair, ()), *(c for c in clusters if c not in pair)], summary
        )
    }


@pytest.mark.parametrize(("method", "summary"), [("complete", np.max), ("average", np.mean)])
def test_hclust_refuses_just_the_ties_that_change_the_heights(method, summary):
    rng = np.random.default_rng(1)
    for _ in range(120):
        points = rng.integers(0, 4, (6, 2))
        apart = abs(points[:, None] - points).sum(axis=2)
        possible = every_list_of_heights(apart, [(row,) for row in range(6)], summary)
        arguments = (Working(), "abcdef", points.tolist(), method, distance.BY_MANHATTAN)
        try:
            heights, _ = table_hierarchical.cluster(*arguments, k=None, break_ties=False)
        except Tie:
            assert len(possible) > 1
        else:
            assert possible == {tuple(heights.round(9))}


def every_ending(values, centres, before=None):
    nearest = [
        [j for j, c in enumerate(centres) if abs(x - c) == min(abs(x - d) for d in centres)]
        for x in values
    ]
    endings = set()
    for clusters in product(*nearest):
        groups = [[x for x, c in zip(values, clusters, strict=True) if c == j] for j in range(3)]
        if clusters == before or not all(groups):
            endings.add(clusters if all(groups) else None)
        else:
            endings |= every_ending(values, [Fraction(sum(g), len(g)) for g in groups], clusters)
    return endings


def test_kmeans_refuses_just_the_ties_that_change_the_clusters():
    rng = np.random.default_rng(2)
    for _ in range(200):
        values = rng.permutation(16)[:8].tolist()
        endings = every_ending(values, values[:3])
        data = table_kmeans.Data("abcdefgh", ["x"], [[value] for value in values])
        try:
            found = table_kmeans.cluster(Working(), data, [0, 1, 2], break_ties=False)
        except Degenerate:
            assert len(endings) > 1 or None in endings
        else:
            assert endings == {tuple(j - 1 for j in found["clusters"])}


@pytest.mark.parametrize(
    ("method", "rows", "options", "words"),
    [
        ("kmeans", [0, 2, 1, 10, 11], "--start 1,2", "Every other choice ends in the same"),
        ("kmeans", [0, 2, 1], "--start 1,2 --break-ties", "Another rule may give other"),
        ("kmeans", [0, 2, 7], "--start 1,2", "Update centre 2"),
        ("hclust", [0, 1, 2, 4], "--linkage single", "Merges 1 and 2 tie at height 1"),
        ("hclust", [5, 5, 5, 9], "--linkage average", "Merges 1 and 2 tie at height 0"),
        ("hclust", [0, 1, 10, 11], "--linkage complete", "changes no height"),
        ("hclust", [0, 1, 2], "--linkage complete", "gives the same results"),
        ("hclust", [0, 1, 2, 3.5], "--break-ties", "another may give other results"),
        ("hclust", [0, 1, 5, 12, 30], "", "Distances after merge 2"),
        ("hclust", [3, 3, 3], "", "tie at height 0"),
    ],
)
def test_the_working_says(working, method, rows, options, words):
    assert words in working(method, rows, *options.split())


@pytest.mark.parametrize(
    ("method", "rows", "options", "words"),
    [
        ("kmeans", [1, 5, 1], "--start 1,3", "rows 1 and 3 have the same values"),
        (
            "kmeans",
            [0.1, 0.3, 0.2],
            "--start 1,2",
            "round 1, row r3 is equally near centres 1 and 2",
        ),
        (
            "kmeans",
            [-9, 0, 19, *[-5, 9] * 3, *[10] * 8],
            "--start 1,2,3",
            "cluster 2 loses all its",
        ),
        ("kmeans", [1, 5, 1], "--k 3", "need 3 different rows, and there are 2"),
        ("kmeans", [1, 5, 9], "--start 1,1", "row 1 twice"),
        ("kmeans", [1, 5, 9], "--start 0,2", '"0" is not a row number from 1 to 3'),
        ("kmeans", [1, 5, 9], "--start 1,2 --k 3", "--k is 3"),
        ("kmeans", [1, 5, 9], "", "--start 1,2"),
        ("hclust", [0, 1, 2, 3.5], "", "row r2 is equally near those of rows r1 and r3"),
        ("hclust", [0, 1, 2], "--k 2", "changes the clusters"),
        ("hclust", [0, 1, 10, 11], "--k 3", "no cut leaves exactly 3 clusters"),
        ("hclust", [0, 1, 5], "--k 4", "3 rows cannot make"),
    ],
)
def test_a_refusal_says(refusal, method, rows, options, words):
    assert words in " ".join(refusal(method, csv(rows), *options.split()).split())


@pytest.mark.parametrize("n", [6, 30])
def test_wards_working_reaches_scipys_last_height(working, n):
    points = np.random.default_rng(n).normal(size=(n, 2))
    last = working("hclust", points, "--linkage", "ward").split(f"Merge {n - 1}:")[1]
    height = float(re.search(r"Height\D+([\d.]+\d)", last)[1])
    assert height == pytest.approx(linkage(points, "ward")[-1, 2], rel=1e-3)


def test_ward_needs_euclidean_distance(run, tmp_path):
    (tmp_path / "rows.csv").write_text(csv([1, 5, 7]))
    done = run("solve", "hclust", tmp_path / "rows.csv", "--linkage=ward", "--metric=manhattan")
    assert "--linkage ward needs Euclidean distance" in done.stderr
