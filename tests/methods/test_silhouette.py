import numpy as np
import pytest
from sklearn.metrics import silhouette_samples, silhouette_score

from quizsmith.app.solve import solve
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload


def upload(points, clusters):
    lines = [f"{x},{y},{j}" for (x, y), j in zip(points, clusters, strict=True)]
    return Upload("rows.csv", "\n".join(["x,y,segment", *lines]).encode())


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("n", [9, 300])
def test_silhouettes_agree_with_scikit_learn_even_for_a_lone_row(n, metric):
    points = np.random.default_rng(n).normal(size=(n, 2))
    clusters = np.array([10, *(np.arange(n - 1) % 3)])
    found = solve("silhouette", upload(points, clusters), cluster="segment", metric=metric).results
    theirs = silhouette_samples(points, clusters, metric=metric)
    assert found["silhouettes"] == pytest.approx(theirs)
    assert found["mean"] == pytest.approx(theirs.mean())
    assert list(found["cluster_means"]) == ["0", "1", "2", "10"]
    assert found["cluster_means"]["1"] == pytest.approx(theirs[clusters == 1].mean())


def test_equal_rows_score_zero():
    found = solve("silhouette", upload([(1, 1)] * 4, "aabb"), cluster="segment").results
    assert found["silhouettes"] == [0] * 4


def test_k_scores_the_clusters_that_kmeans_finds():
    points = np.random.default_rng(0).normal(size=(40, 2)) * [1, 50]
    table, how = upload(points, "a" * 40), {"k": 3, "scale": "z"}
    clusters = solve("kmeans", table, **how).results["clusters"]
    theirs = silhouette_score(points / points.std(axis=0), clusters)
    assert solve("silhouette", table, **how).results["mean"] == pytest.approx(theirs)


@pytest.mark.parametrize(
    ("clusters", "options", "said"),
    [
        ("aaaa", {"cluster": "segment"}, "in one cluster"),
        ("abcd", {"cluster": "segment"}, "alone in its cluster"),
        ("aabb", {}, "give either"),
        ("aabb", {"cluster": "segment", "k": 2}, "give either"),
        ("1122", {"cluster": "segment", "columns": "x,segment"}, "cannot also be a variable"),
    ],
)
def test_clusters_that_have_no_silhouette_are_refused(clusters, options, said):
    with pytest.raises(InputError, match=said):
        solve("silhouette", upload([(1, 2), (5, 3), (2, 2), (9, 1)], clusters), **options)
