import re

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist, squareform

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


def companions(names, clusters, name):
    own = clusters[names.index(name)]
    return sorted(n for n, j in zip(names, clusters, strict=True) if j == own and n != name)


def test_each_linkage_summarises_the_distances_across_the_clusters():
    for question in draws("hierarchical.linkage"):
        ((_, *body),) = tables(question.prompt)
        points = np.array([row[1:] for row in body])
        across = cdist(points[:2], points[2:])
        for part, summary in zip(question.parts, (np.min, np.max, np.mean), strict=True):
            assert_answer(part, summary(across))
        for method in ("single", "complete", "average"):
            clusters = fcluster(linkage(points, method), 2, "maxclust")
            assert companions("PQRST", clusters, "P") == ["Q"]
        gap = np.linalg.norm(points[:2].mean(axis=0) - points[2:].mean(axis=0))
        for mistake in question.parts[2].mistakes:
            if "centres" in mistake.name:
                assert mistake.answer == pytest.approx(gap, abs=0.0051)


@pytest.mark.parametrize("method", [None, "single", "complete", "average"])
def test_the_merges_agree_with_scipy(method):
    for question in draws_with("hierarchical.merge-order", linkage=method):
        assert method is None or f"with {method} linkage" in question.prompt
        ((_, *body),) = tables(question.prompt)
        apart = [body[i][j + 1] for j in range(4) for i in range(j, 4)]
        tree = linkage(apart, re.search(r"with (\w+) linkage", question.prompt)[1])
        third, with_p, last = question.parts
        assert_answer(third, tree[2, 2])
        assert_answer(last, tree[3, 2])
        assert picked(with_p) == companions("PQRST", fcluster(tree, 2, "maxclust"), "P")
        assert not question.figures
        for mistake in last.mistakes:
            for other in re.findall(r"used (\w+) linkage", mistake.name):
                assert mistake.answer == pytest.approx(linkage(apart, other)[3, 2], abs=0.0051)


@pytest.mark.parametrize("k", [None, 3, 4, 5])
def test_a_dendrogram_is_read_as_it_is_drawn(k):
    for question in draws_with("hierarchical.dendrogram", k=k):
        assert k in (None, numbers(question.parts[2].prompt)[0])
        (figure,) = question.figures
        names = [name for _, name in figure.x.ticks]
        below = {(x, 0): [leaf] for leaf, (x, _) in enumerate(figure.x.ticks)}
        meet = np.zeros((8, 8))
        for mark in figure.marks:
            left, (_, height), _, right = mark.points
            assert height in figure.y.grid
            meet[np.ix_(below[left], below[right])] = height
            below[(left[0] + right[0]) / 2, height] = below[left] + below[right]
        meet += meet.T
        tree = linkage(squareform(meet))
        meeting, count, members = question.parts
        first, second = map(names.index, re.findall(r"\b[P-W]\b", meeting.prompt))
        assert_answer(meeting, meet[first, second])
        level = numbers(count.prompt)[0]
        assert level not in meet
        assert_answer(count, fcluster(tree, level, "distance").max())
        clusters = fcluster(tree, numbers(members.prompt)[0], "maxclust")
        (name,) = re.findall(r"\b[P-W]\b", members.prompt)
        assert picked(members) == companions(names, clusters, name)
        for mistake in count.mistakes:
            if "below the cut" in mistake.name:
                assert mistake.answer == (tree[:, 2] < level).sum()


def test_wards_merge_agrees_with_scipy():
    for question in draws("hierarchical.ward"):
        ((_, *body),) = tables(question.prompt)
        # Members that all sit at their centre merge as any with that centre would.
        members = {name: np.tile(centre, (int(size), 1)) for name, size, *centre in body}
        rise, pair, after, _ = question.parts
        both = np.vstack([members["P"], members["Q"]])
        assert_answer(rise, len(both) * both.var(axis=0).sum())
        tree = linkage(np.vstack(list(members.values())), "ward")
        names = np.array([name for name, rows in members.items() for _ in rows])
        clusters = fcluster(tree, 2, "maxclust")
        assert picked(pair) in [" and ".join(sorted(set(names[clusters == j]))) for j in (1, 2)]
        before = float(re.search(r"W = (\d+)", question.prompt)[1])
        assert_answer(after, before + tree[-2, 2] ** 2 / 2)
